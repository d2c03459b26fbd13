import { expect, test } from 'vitest';
import { findCard, findProfile } from './documents.ts';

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

test('a redirect to the home page is told with where it leads', async () => {
  const send = async ({ url }) =>
    url === `${ORIGIN}/`
      ? { status: 200, headers: {}, body: '<h1>Welcome</h1>' }
      : { status: 302, headers: { location: '/' }, body: '' };
  const [{ why }] = await findProfile(ORIGIN, send);
  expect(why).toBe(`redirects to ${ORIGIN}/, which answered HTML, not a UCP profile`);
});

test.each([
  [['accept'], `Put the credentials for ${ORIGIN} under "headers" in the config`],
  [
    ['accept', 'X-API-Key'],
    `It refused the credentials that were sent in x-api-key. See that they are valid for ${ORIGIN}`,
  ],
])('a 401 after sending %j asks for credentials only if there were none', async (sentHeaders, advice) => {
  const [{ why }] = await findProfile(ORIGIN, async () => ({ status: 401, headers: {}, body: '', sentHeaders }));
  expect(why).toBe(`answered 401. ${advice}`);
});
