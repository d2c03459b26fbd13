import { expect, test } from 'vitest';
import { discoverServer } from './client.ts';

const SHOP = 'https://shop.example';
const RESOURCE = `${SHOP}/.well-known/oauth-protected-resource`;
const OPENID = `${SHOP}/.well-known/openid-configuration`;

function discovered(documents) {
  return discoverServer(SHOP, async ({ url }) => ({
    status: url in documents ? 200 : 404,
    headers: {},
    body: JSON.stringify(documents[url] ?? {}),
  }));
}

test("the server that the resource names goes before an OpenID configuration at the shop's domain", async () => {
  const issuer = 'https://login.example/shop';
  const server = await discovered({
    [RESOURCE]: { authorization_servers: [issuer] },
    [OPENID]: { issuer: SHOP },
    'https://login.example/.well-known/oauth-authorization-server/shop': { issuer },
  });
  expect(server.issuer).toBe(issuer);
});

test("without resource metadata the issuer is the shop's domain", async () => {
  expect(await discovered({ [OPENID]: { issuer: SHOP } })).toEqual({ issuer: SHOP });
});

test.each([
  ['https://login.example', 'https://login.example publishes no authorization server metadata.'],
  ['http://login.example', `${SHOP} names http://login.example as its authorization server, which is no HTTPS URL.`],
])('nothing stands in for %s, once the resource has named it', async (issuer, message) => {
  const documents = { [RESOURCE]: { authorization_servers: [issuer] }, [OPENID]: { issuer: SHOP } };
  await expect(discovered(documents)).rejects.toThrow(message);
});
