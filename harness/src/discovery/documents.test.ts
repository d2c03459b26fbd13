import { expect, test } from 'vitest';
import { findCard } from './documents.ts';

const ORIGIN = 'https://agents.example';
const ROOT_CARD = '/.well-known/agent-card.json';

function serving(...paths) {
  return async ({ url }) => ({
    status: paths.includes(new URL(url).pathname) ? 200 : 404,
    headers: {},
    body: '{"skills": []}',
  });
}

test.each([
  ['/cards/shop', '/cards/shop'],
  ['/cards/shop.json', '/cards/shop.json'],
  ['/api/.well-known/shop/agent-card', '/api/.well-known/shop/agent-card.json'],
  ['/api/.well-known/shop/', '/api/.well-known/shop/agent-card.json'],
  ['/api/a2a/shop', '/api/.well-known/shop/agent-card.json'],
  ['/shop/', '/shop/.well-known/agent-card.json'],
  ['/shop', '/shop/.well-known/agent.json'],
  ['/rpc', ROOT_CARD],
])("%s leads to the card at %s, before that of the host's main agent", async (typed, path) => {
  expect((await findCard(ORIGIN + typed, serving(path, ROOT_CARD))).url).toBe(ORIGIN + path);
});

test('where there is no card, the standard place is named', async () => {
  const url = `${ORIGIN}/shop${ROOT_CARD}`;
  expect(await findCard(`${ORIGIN}/shop`, serving())).toEqual([{ url, why: 'answered 404', shows: 'absent' }]);
});
