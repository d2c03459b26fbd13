import { generateKeyPair, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import * as z from 'zod';
import { digestOf } from './safeguards.ts';
import type { Profile } from './shapes.ts';

const KID = 'example-1';
const CAPABILITIES = /\.(checkout|fulfillment|catalog\.search|identity_linking)$/;
const SIGNED_HEADERS = ['ucp-agent', 'idempotency-key', 'content-digest', 'content-type'];

/** The assistant as a UCP platform: a profile that the business can fetch, and the key in it. */
export interface Platform {
  profileUrl: string;
  release: string;
  /** The value of `UCP-Agent`. */
  agentHeader: string;
  signed(method: string, url: URL, headers: Record<string, string>, body: string): Record<string, string>;
}

/** It speaks the business's release, and takes the entries for what it can do from the business's own profile. */
function profileFor({ ucp }: Profile, key: object): object {
  const capabilities = Object.entries(ucp.capabilities)
    .filter(([name]) => CAPABILITIES.test(name))
    .map(([name, entries]) => [name, entries.map(({ config: _, ...entry }) => entry)]);
  const services = Object.entries(ucp.services).map(([name, entries]) => [
    name,
    entries.filter(({ transport }) => ['rest', 'a2a'].includes(transport)).map(({ endpoint: _, ...entry }) => entry),
  ]);
  return {
    ucp: {
      version: ucp.version,
      services: Object.fromEntries(services),
      capabilities: Object.fromEntries(capabilities),
      payment_handlers: {},
    },
    keys: [key],
    signing_keys: [key],
  };
}

export async function startPlatform(business: Profile): Promise<Platform> {
  // Exporting a key of `generateKeyPairSync` as a JWK can deadlock Node 20.
  const { publicKey, privateKey } = await promisify(generateKeyPair)('ec', { namedCurve: 'P-256' });
  const profile = JSON.stringify(
    profileFor(business, { ...publicKey.export({ format: 'jwk' }), kid: KID, use: 'sig', alg: 'ES256' }),
  );
  const server = createServer((_, response) => {
    response.writeHead(200, {
      'content-type': 'application/json',
      'cache-control': 'public, max-age=300',
      connection: 'close',
    });
    response.end(profile);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const profileUrl = `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}/profile.json`;
  const agentHeader = `profile="${profileUrl}"`;

  return {
    profileUrl,
    release: business.ucp.version,
    agentHeader,
    signed(method, url, given, body) {
      const headers: Record<string, string> = { ...given, 'ucp-agent': agentHeader, 'content-digest': digestOf(body) };
      const components = [
        ['@method', method],
        ['@authority', url.host],
        ['@path', url.pathname],
        ...SIGNED_HEADERS.filter((name) => name in headers).map((name) => [name, headers[name]]),
      ];
      const input = `(${components.map(([name]) => `"${name}"`).join(' ')});keyid="${KID}"`;
      const base = [...components, ['@signature-params', input]]
        .map(([name, value]) => `"${name}": ${value}`)
        .join('\n');
      const signature = sign('sha256', Buffer.from(base), { key: privateKey, dsaEncoding: 'ieee-p1363' });
      return { ...headers, 'signature-input': `sig1=${input}`, signature: `sig1=:${signature.toString('base64')}:` };
    },
  };
}
