import { JWKS_PATH } from '@seamline/agent';
import type { Trace } from '../core/trace/trace.ts';
import type { Credentials, Parties, Traffic } from './parts.ts';

/** The trace of an outside client. One that verifies no card fetches no keys, and is judged by those of our agent. */
export function outsideTrace({ trace, urls, keys, target }: Parties & Traffic & Credentials): Trace {
  const seen = trace();
  if (target?.agent) return seen;
  return { ...seen, published: new Map(seen.published).set(urls.agent + JWKS_PATH, { keys: keys.agent.published }) };
}
