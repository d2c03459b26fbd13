import { signCard } from '@seamline/protocols/a2a/card-signature';
import { CARD_PATH, EXTENSION_HEADERS, requestedExtensions } from '@seamline/protocols/a2a/names';
import { MAX_BODY_BYTES } from '@seamline/protocols/http';
import { UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { cardOf, RPC_PATH } from './card.ts';
import { createClerk } from './clerk.ts';
import { jsonRpcHandler } from './json-rpc.ts';
import type { AgentOptions } from './options.ts';

const JWKS_PATH = '/.well-known/jwks.json';
const CACHEABLE = { 'cache-control': 'public, max-age=300' };

/** An A2A agent that sells for a UCP business. */
export function createAgentApp(options: AgentOptions): Hono {
  const card = cardOf(options);
  const handle = jsonRpcHandler(card, createClerk(options));
  let signedCard: Promise<object> | undefined;

  const app = new Hono();
  app.get(CARD_PATH, async (c) => {
    signedCard ??= signCard(card, options.key, options.url + JWKS_PATH);
    return c.json(await signedCard, 200, CACHEABLE);
  });
  app.get(JWKS_PATH, (c) => c.json({ keys: [options.key.jwk] }, 200, CACHEABLE));
  app.post(RPC_PATH, bodyLimit({ maxSize: MAX_BODY_BYTES }), async (c) => {
    const headers = c.req.header();
    if (requestedExtensions(headers).includes(UCP_EXTENSION_URI)) {
      for (const name of EXTENSION_HEADERS) c.header(name, UCP_EXTENSION_URI);
    }
    return c.json(await handle(await c.req.text(), headers));
  });
  return app;
}
