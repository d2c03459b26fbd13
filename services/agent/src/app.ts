import {
  type Binding,
  CARD_PATH,
  LEGACY_VERSION,
  OLD_CARD_PATH,
  requestedVersion,
} from '@seamline/protocols/a2a/names';
import { bodyLimit } from '@seamline/protocols/body-limit';
import { MAX_BODY_BYTES } from '@seamline/protocols/http';
import { PROFILE_HEADERS, platformProfile } from '@seamline/protocols/ucp/profile';
import { type Context, Hono } from 'hono';
import { serve } from './bindings.ts';
import { digest } from './caller.ts';
import { createCards, JWKS_PATH, PATHS } from './card.ts';
import { PLATFORM_PROFILE_PATH } from './clerk.ts';
import { createMethods } from './methods.ts';
import type { AgentOptions } from './options.ts';

export { JWKS_PATH };

const CACHEABLE = { 'cache-control': 'public, max-age=300' };

/** An A2A agent that sells for a UCP business. */
export function createAgentApp(options: AgentOptions): Hono {
  const cards = createCards(options);
  const methods = createMethods(options, cards);

  const started = new Date(options.clock()).toUTCString();

  async function card(c: Context, legacy: boolean): Promise<Response> {
    const document = await cards('public', legacy);
    const headers = {
      ...CACHEABLE,
      etag: `"${digest(document).slice(0, 32)}"`,
      vary: 'A2A-Version',
      'last-modified': started,
    };
    const fresh = c.req.header('if-none-match')?.includes(headers.etag);
    return fresh ? c.body(null, 304, headers) : c.json(document, 200, headers);
  }

  async function call(c: Context, binding: Binding): Promise<Response> {
    const request = { method: c.req.method, url: c.req.url, headers: c.req.header(), body: await c.req.text() };
    return serve(binding, request, methods, options);
  }

  const app = new Hono();
  app.get(CARD_PATH, (c) => {
    const asked = c.req.header('a2a-version');
    return card(c, Boolean(asked) && requestedVersion(asked) === LEGACY_VERSION);
  });
  app.get(OLD_CARD_PATH, (c) => card(c, true));
  app.get(JWKS_PATH, (c) => c.json({ keys: options.key.published }, 200, CACHEABLE));
  app.get(PLATFORM_PROFILE_PATH, (c) =>
    c.body(JSON.stringify(platformProfile(options.capabilities)), 200, PROFILE_HEADERS),
  );
  const limit = bodyLimit({ maxSize: MAX_BODY_BYTES });
  // Clients that treat the interface's URL as a base, such as the A2A TCK, add a slash.
  app.on('POST', [PATHS.JSONRPC, `${PATHS.JSONRPC}/`], limit, (c) => call(c, 'JSONRPC'));
  app.all(`${PATHS['HTTP+JSON']}/*`, limit, (c) => call(c, 'HTTP+JSON'));
  return app;
}
