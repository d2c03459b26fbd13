import { createHash } from 'node:crypto';
import { A2aError } from '@seamline/protocols/a2a/errors';
import { requestedExtensions } from '@seamline/protocols/a2a/names';
import type { HttpHeaders } from '@seamline/protocols/http';
import { type Introspection, introspect } from '@seamline/protocols/oauth/introspection';
import { bearerIn } from '@seamline/protocols/oauth/wire';
import { extensionUri } from '@seamline/protocols/ucp/a2a-binding';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import type { AgentOptions } from './options.ts';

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
  const claims = await introspect(token, server);
  if (!claims) throw new A2aError('Internal', 'The token cannot be checked now.');
  return claims.active ? [claims.sub, claims.client_id] : undefined;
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
