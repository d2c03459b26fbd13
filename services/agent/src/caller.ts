import { createHash } from 'node:crypto';
import { requestedExtensions } from '@seamline/protocols/a2a/names';
import type { HttpHeaders } from '@seamline/protocols/http';
import { UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import type { AgentOptions } from './options.ts';

export const ANONYMOUS = 'anonymous';

export interface Caller {
  /** Whose tasks, contexts and replays these are. It comes from the credential alone (§13.1). */
  id: string;
  /** Whether the agent could verify the credential itself. Either way it is passed on to the business. */
  verified: boolean;
  authorization?: string;
  /** The profile in `UCP-Agent`. */
  platform?: string;
  ucpActive: boolean;
}

export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

export async function callerOf(headers: HttpHeaders, { identify }: AgentOptions): Promise<Caller> {
  const authorization = headers.authorization || undefined;
  const subject = authorization && (await identify?.(authorization));
  return {
    id: authorization ? digest(subject ? { subject } : { authorization }) : ANONYMOUS,
    verified: Boolean(subject),
    authorization,
    platform: profileUrlIn(headers['ucp-agent']),
    ucpActive: requestedExtensions(headers).includes(UCP_EXTENSION_URI),
  };
}
