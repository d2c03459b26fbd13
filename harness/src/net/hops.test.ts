import { expect, test } from 'vitest';
import { CATALOGUE } from '../setup/catalogue.ts';
import { createHopReader } from './hops.ts';

test("a recording keeps the schemas and older profiles that a business's profile leads to", () => {
  const get = (url) => ({ method: 'GET', url: `https://shop.example${url}`, headers: {} });
  const ucp = {
    supported_versions: { '2026-04-08': 'https://shop.example/april.json' },
    capabilities: { 'example.shop.gifts': [{ schema: 'https://shop.example/gifts.json' }] },
  };
  const reader = createHopReader(CATALOGUE);
  reader.learn(get('/.well-known/ucp'), { status: 200, headers: {}, body: JSON.stringify({ ucp }) });
  reader.learn(get('/gifts.json'), { status: 302, headers: { location: '/moved.json' }, body: '' });
  const paths = ['/april.json', '/gifts.json', '/moved.json', '/logo.json'];
  expect(paths.map((path) => reader.hopOf(get(path))?.operation)).toEqual(['profile', 'schema', 'schema', undefined]);
});
