import type { Transport } from '@seamline/protocols/http';
import { at, type JsonObject, stringAt } from '@seamline/protocols/json';
import { introspect } from '@seamline/protocols/oauth/introspection';
import { RESOURCE_METADATA_PATH, SERVER_METADATA_PATH } from '@seamline/protocols/oauth/names';
import { SCOPES, scopeList, scopeOf } from '@seamline/protocols/oauth/scopes';
import { bearerChallenge, bearerIn } from '@seamline/protocols/oauth/wire';
import type { Operation } from '@seamline/protocols/ucp/operations';
import { Hono } from 'hono';
import { Rejection } from './failures.ts';
import { problem } from './outcomes.ts';

/** How the business stands to its authorization server. */
export interface Linking {
  /** The server's metadata, under the business's own name. */
  metadata: JsonObject;
  /** The business's secret as a client of that server. */
  secret: string;
  /** The scopes whose operations need a buyer's token. */
  gates: readonly string[];
  /** The identity providers whose grants that server takes, as `config.providers` lists them. */
  providers?: JsonObject;
  transport: Transport;
}

export interface Account {
  id: string;
  email?: string;
}

interface Resource {
  url: string;
  linking?: Linking;
}

/** The two refusals of [identity-linking > Error Handling]. */
function refusal(url: string, status: 401 | 403, content: string, error?: string, scope?: string): Rejection {
  const code = status === 401 ? 'identity_required' : 'insufficient_scope';
  const body = { code, content, messages: [problem(code, content, undefined, 'requires_buyer_review')] };
  const challenge = bearerChallenge({ realm: url, error, scope, resource_metadata: url + RESOURCE_METADATA_PATH });
  return new Rejection({ status, headers: { 'www-authenticate': challenge }, body });
}

/** The claims of a token, if the server vouches for it. It is asked every time, because a revocation counts at once. */
async function vouchedFor(url: string, linking: Linking, token: string): Promise<unknown> {
  const claims = await introspect(token, { ...linking, clientId: url });
  if (claims) return claims;
  const body = { code: 'unavailable', content: 'The token cannot be checked now.' };
  throw new Rejection({ status: 503, headers: { 'retry-after': '1' }, body });
}

/** The buyer whom a request acts for, or none for a guest. A bad token is refused even where none was needed. */
export async function identify(
  { url, linking }: Resource,
  operation: Operation,
  platform: string,
  authorization: string | undefined,
): Promise<Account | undefined> {
  if (!linking) return undefined;
  const scope = scopeOf(operation);
  const gated = linking.gates.includes(scope);
  const token = bearerIn(authorization);
  if (token === undefined) {
    if (gated) throw refusal(url, 401, `Link the buyer's account for ${operation}.`);
    return undefined;
  }
  const claims = await vouchedFor(url, linking, token);
  const id = stringAt(claims, 'sub');
  if (id === undefined) throw refusal(url, 401, 'The token is expired, revoked or not for this shop.', 'invalid_token');
  if (at(claims, 'client_id') !== platform)
    throw refusal(url, 401, 'The token was issued to another platform.', 'invalid_token');
  if (gated && !scopeList(stringAt(claims, 'scope')).includes(scope))
    throw refusal(url, 403, `${operation} needs the scope ${scope}.`, 'insufficient_scope', scope);
  return { id, email: stringAt(claims, 'email') };
}

/** Where a platform finds the authorization server [RFC 8414, RFC 9728]. */
export function linkingRoutes({ url, linking }: Resource): Hono {
  if (!linking) return new Hono();
  const resource = {
    resource: url,
    authorization_servers: [url],
    scopes_supported: Object.keys(SCOPES),
    bearer_methods_supported: ['header'],
  };
  return new Hono()
    .get(SERVER_METADATA_PATH, (c) => c.json(linking.metadata))
    .get(RESOURCE_METADATA_PATH, (c) => c.json(resource));
}
