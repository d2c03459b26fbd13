import { bodyLimit } from '@seamline/protocols/body-limit';
import { SERVER_METADATA_PATH } from '@seamline/protocols/oauth/names';
import { type Parameters, parametersIn } from '@seamline/protocols/oauth/wire';
import { generateSigningKey, type SigningKey } from '@seamline/protocols/signatures/keys';
import { type Context, Hono } from 'hono';
import { authorizationRoutes } from './authorization.ts';
import { type FurtherGrant, jwtBearer, tokenExchange } from './chaining.ts';
import { authenticate } from './clients.ts';
import { OAuthError } from './errors.ts';
import { openGrants } from './grants.ts';
import { ownMetadata, PATHS } from './metadata.ts';
import type { IdentityOptions } from './options.ts';

const MAX_FORM_BYTES = 64 * 1024;

function tokenIn({ token }: Parameters): string {
  if (!token) throw new OAuthError('invalid_request', 'token is missing.');
  return token;
}

function tooLarge(): never {
  throw new OAuthError('invalid_request', `A form holds at most ${MAX_FORM_BYTES} bytes.`);
}

function serverFor(options: IdentityOptions, key: SigningKey, further?: FurtherGrant): Hono {
  const grants = openGrants(options, key);

  async function submitted(c: Context): Promise<[clientId: string, form: Parameters]> {
    const form = parametersIn(await c.req.text());
    return [authenticate(options, c.req.header('authorization'), form.client_id), form];
  }

  const app = new Hono();
  app.get(SERVER_METADATA_PATH, (c) => c.json(ownMetadata(options.url, further?.type)));
  app.get(PATHS.keys, (c) => c.json({ keys: [key.jwk] }));
  app.use(bodyLimit({ maxSize: MAX_FORM_BYTES, onError: tooLarge }), (c, next) => {
    c.header('cache-control', 'no-store');
    return next();
  });
  app.route('/', authorizationRoutes(options, grants));
  app.post(PATHS.token, async (c) => {
    const [clientId, form] = await submitted(c);
    const chained = further?.type === form.grant_type && further?.exchange(grants, clientId, form);
    return c.json(await (chained || grants.exchange(clientId, form)));
  });
  app.post(PATHS.revoke, async (c) => {
    const [clientId, form] = await submitted(c);
    grants.revoke(clientId, tokenIn(form));
    return c.body(null);
  });
  app.post(PATHS.introspect, async (c) => {
    const [clientId, form] = await submitted(c);
    if (!options.secrets.has(clientId)) throw new OAuthError('invalid_client', 'A public client may not introspect.');
    return c.json(grants.introspect(clientId, tokenIn(form)));
  });
  app.onError((error, c) => {
    if (!(error instanceof OAuthError)) return c.json({ error: 'server_error' }, 500);
    const body = { error: error.code, error_description: error.message };
    // A client that tried the header is challenged [RFC 6749 §5.2].
    return error.code === 'invalid_client' && c.req.header('authorization')
      ? c.json(body, 401, { 'www-authenticate': `Basic realm="${options.url}"` })
      : c.json(body, 400);
  });
  return app;
}

/** The merchant's OAuth 2.0 authorization server. The provider is a second one below it, with keys and tokens of its own. */
export function createIdentityApp(options: IdentityOptions): Hono {
  if (!options.withProvider) return serverFor(options, generateSigningKey());
  const provider = { issuer: options.url + PATHS.provider, key: generateSigningKey() };
  const own = { ...options, url: provider.issuer, businessUrl: provider.issuer, shopName: 'Example Login' };
  const exchange = tokenExchange(options, provider);
  return serverFor(options, generateSigningKey(), jwtBearer(options, provider))
    .get(SERVER_METADATA_PATH + PATHS.provider, (c) => c.json(ownMetadata(provider.issuer, exchange.type)))
    .route(PATHS.provider, serverFor(own, provider.key, exchange));
}
