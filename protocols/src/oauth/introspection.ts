import { isSuccess, type Transport } from '../http.ts';
import { type JsonObject, objectAt, parseJson, stringAt } from '../json.ts';
import { jwtParts, postForm } from './wire.ts';

/** A confidential client's way to its authorization server. */
export interface Introspection {
  metadata: JsonObject;
  clientId: string;
  secret: string;
  transport: Transport;
}

/**
 * Asks the server about a token [RFC 7662], and gives nothing if it cannot be asked. The server may leave out claims,
 * which the token then supplies. They count only if `active` is true.
 */
export async function introspect(token: string, server: Introspection): Promise<JsonObject | undefined> {
  const authorization = `Basic ${btoa([server.clientId, server.secret].map(encodeURIComponent).join(':'))}`;
  const endpoint = stringAt(server.metadata, 'introspection_endpoint') ?? '';
  const answer = await server.transport(postForm(endpoint, { token }, { authorization })).catch(() => undefined);
  if (!isSuccess(answer?.status)) return undefined;
  const said = objectAt(parseJson(answer?.body));
  return said.active === true ? { ...jwtParts(token)?.claims, ...said } : { active: false };
}
