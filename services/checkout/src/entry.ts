import type { HttpRequest } from '@seamline/protocols/http';
import { OPERATIONS, type UcpRequest } from '@seamline/protocols/ucp/operations';
import type { Business } from './business.ts';
import { callerDirectory } from './callers.ts';
import { idempotencyStore } from './idempotency.ts';
import { underMandates } from './mandates.ts';
import type { Outcome } from './operations.ts';

/** A request as a binding has read it. */
export interface Inbound extends UcpRequest {
  /** As it was sent. Credentials and signatures are here on every transport. */
  http: HttpRequest;
  profileUrl?: string;
  idempotencyKey?: string;
  /** What a repeat under the same key has to match. */
  parameters: string;
}

/** Resolves to a business outcome, and rejects with a `TransportError` if the business did not act. */
export type Entry = (inbound: Inbound) => Promise<Outcome>;

/** The one way into the business, behind every binding: who is calling, is it a repeat, and then the operation. */
export function entryTo(business: Business): Entry {
  const callerOf = callerDirectory(business);
  const perform = underMandates(business);
  const once = idempotencyStore(business.clock);

  return async (inbound) => {
    const { operation, id, idempotencyKey, parameters } = inbound;
    const caller = await callerOf(inbound);
    // As text, so that a replay does not show what happened to the resource later.
    const act = async (): Promise<string> => JSON.stringify(await perform(caller, inbound));
    const key = `${caller.profileUrl} ${caller.account?.id} ${operation} ${idempotencyKey}`;
    const repeatable = OPERATIONS[operation].writes && idempotencyKey;
    return JSON.parse(await (repeatable ? once(key, `${id} ${parameters}`, act) : act()));
  };
}
