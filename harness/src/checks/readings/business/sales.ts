import type { Trace } from '../../../core/trace/trace.ts';
import { resourceIdOf } from '../ucp/calls.ts';
import { type BusinessCall, callsOf } from './calls.ts';
import { heldOf, probedCheckouts } from './drafts.ts';
import { statusOf } from './parts.ts';

/** A try at buying the scarce item, and how it ended. */
interface Sale {
  call: BusinessCall;
  item: string;
  stock: number;
  /** How many the earlier orders hold. */
  sold: number;
  /** How many this checkout holds. */
  wanted: number;
  ordered: boolean;
}

/**
 * Each order and each refused completion of a probe's checkouts with the item of `shop.scarce`. Other traffic is left
 * out, since a shop may restock while it lasts.
 */
export function* scarceSales(trace: Trace): Iterable<Sale> {
  if (!trace.terms?.scarce) return;
  const { item, stock } = trace.terms.scarce;
  // A refusal may show no checkout, so each counts as it was last shown.
  const open = new Map(probedCheckouts(trace).map((call) => [resourceIdOf(call), call.resource]));
  let sold = 0;
  for (const call of callsOf('checkout')(trace)) {
    const id = resourceIdOf(call);
    const status = call.resource && statusOf(call.resource);
    const ordered = status === 'completed';
    const refused = call.operation === 'complete_checkout' && status !== 'complete_in_progress';
    const wanted = open.has(id) ? heldOf(call.resource ?? open.get(id), item) : 0;
    if (wanted === 0 || !(ordered || refused)) continue;
    yield { call, item, stock, sold, wanted, ordered };
    if (!ordered) continue;
    sold += wanted;
    open.delete(id);
  }
}
