import { createHash } from 'node:crypto';
import { A2aError } from '@seamline/protocols/a2a/errors';
import { requestedExtensions } from '@seamline/protocols/a2a/names';
import { type HttpHeaders, isSuccess } from '@seamline/protocols/http';
import { at, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { bearerIn, jwtParts, postForm } from '@seamline/protocols/oauth/wire';
import { extensionUri } from '@seamline/protocols/ucp/a2a-binding';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import type { AgentOptions, Introspection } from './options.ts';

export const ANONYMOUS = 'anonymous';

export interface Caller {
  /** Whose tasks, contexts and replays these are. It comes from the credential alone (§13.1). */
  id: string;
  /** The credential is known to be bad, and so counts as none. */
  rejected: boolean;
  /** Passed on to the business. */
  authorization?: string;
  /** The profile in `UCP-Agent`. */
  platform?: string;
  /** The release whose UCP extension the request activates. */
  release?: Release;
}

export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** The buyer and the platform that a token was issued to, unless it is no longer good [RFC 7662]. */
async function holderOf(authorization: string, server: Introspection): Promise<unknown> {
  const token = bearerIn(authorization);
  if (token === undefined) return undefined;
  const basic = `Basic ${btoa([server.clientId, server.secret].map(encodeURIComponent).join(':'))}`;
  const endpoint = stringAt(server.metadata, 'introspection_endpoint') ?? '';
  const { status, body } = await server.transport(postForm(endpoint, { token }, { authorization: basic }));
  if (!isSuccess(status)) throw new A2aError('Internal', 'The token cannot be checked now.');
  const said = parseJson(body);
  const claims = { ...jwtParts(token)?.claims, ...objectAt(said) };
  return at(said, 'active') === true ? [claims.sub, claims.client_id] : undefined;
}

export async function callerOf(headers: HttpHeaders, { introspection }: AgentOptions): Promise<Caller> {
  const authorization = headers.authorization || undefined;
  const holder = authorization && introspection ? await holderOf(authorization, introspection) : authorization;
  return {
    id: holder ? digest(holder) : ANONYMOUS,
    rejected: authorization !== undefined && !holder,
    authorization,
    platform: profileUrlIn(headers['ucp-agent']),
    release: SERVED_RELEASES.find(({ version }) => requestedExtensions(headers).includes(extensionUri(version))),
  };
}
