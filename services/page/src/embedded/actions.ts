import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { APPROVAL } from '../approval.ts';
import { detailsChange, optionChange, replacement, storeChange } from '../changes.ts';
import { ALL_FIELDS } from '../fields.ts';

const list = z.array(z.unknown());

export const EMBEDDED_ACTION = z.discriminatedUnion('action', [
  z.object({ action: z.literal('read') }),
  z.object({ action: z.literal('count'), line: z.string(), quantity: z.int().min(0) }),
  z.object({ action: z.literal('details'), details: z.partialRecord(z.enum(ALL_FIELDS), z.string().trim().max(200)) }),
  z.object({ action: z.literal('ship'), option: z.string() }),
  z.object({ action: z.literal('store'), store: z.string() }),
  // The host's answers, each of which replaces what the checkout had.
  z.object({ action: z.literal('methods'), methods: list }),
  z.object({ action: z.literal('instruments'), instruments: list }),
  z.object({ action: z.literal('pay'), approval: APPROVAL, instruments: list.optional() }),
]);

/** What a button of the frame asks of the shop. */
export type EmbeddedAction = z.infer<typeof EMBEDDED_ACTION>;
type Change = Exclude<EmbeddedAction, { action: 'read' | 'pay' }>;

function changeFor(asked: Change, state: Checkout): object {
  switch (asked.action) {
    case 'count': {
      const lines = state.line_items.map((line) =>
        line.id === asked.line ? { ...line, quantity: asked.quantity } : line,
      );
      return { line_items: lines.filter(({ quantity }) => quantity !== 0) };
    }
    case 'details':
      return detailsChange(state, asked.details);
    case 'ship':
      return optionChange(state, asked.option);
    case 'store':
      return storeChange(state, asked.store);
    case 'methods':
      return { fulfillment: { methods: asked.methods } };
    case 'instruments':
      return { payment: { instruments: asked.instruments } };
  }
}

export function updateFor(asked: Change, resource: 'cart' | 'checkout', state: Checkout): UcpRequest {
  const id = resource === 'cart' ? state.id : undefined;
  return { operation: `update_${resource}`, body: { id, ...replacement(state, changeFor(asked, state)) } };
}

/** The shop pays with the `card` that it showed, unless the host gave one. */
export function completionFor({ instruments }: { instruments?: unknown[] }, card: Instrument | undefined): UcpRequest {
  return { operation: 'complete_checkout', body: { payment: { instruments: instruments ?? [card] } } };
}
