import { at, listAt, objectAt } from '@seamline/protocols/json';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { Embedding } from '@seamline/protocols/ucp/embedded';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { requestLines, shippingChoice, shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import * as z from 'zod';

const list = z.array(z.unknown());

export const EMBEDDED_ACTION = z.discriminatedUnion('action', [
  z.object({ action: z.literal('read') }),
  z.object({ action: z.literal('count'), line: z.string(), quantity: z.int().min(0) }),
  z.object({ action: z.literal('contact'), email: z.string() }),
  z.object({
    action: z.literal('deliver'),
    email: z.string(),
    street_address: z.string(),
    address_country: z.string(),
  }),
  z.object({ action: z.literal('ship'), option: z.string() }),
  // The host's answers, each of which replaces what the checkout had.
  z.object({ action: z.literal('methods'), methods: list }),
  z.object({ action: z.literal('instruments'), instruments: list }),
  z.object({ action: z.literal('pay'), total: z.int(), instruments: list.optional() }),
]);

/** What a button of the frame asks of the shop. */
export type EmbeddedAction = z.infer<typeof EMBEDDED_ACTION>;

function changeFor(asked: Exclude<EmbeddedAction, { action: 'read' | 'pay' }>, state: unknown): object {
  const withEmail = (email: string): object => ({ buyer: { ...objectAt(state, 'buyer'), email } });
  switch (asked.action) {
    case 'count': {
      const lines = requestLines(listAt(state, 'line_items'), true).map((line) =>
        line.id === asked.line ? { ...line, quantity: asked.quantity } : line,
      );
      return { line_items: lines.filter(({ quantity }) => quantity !== 0) };
    }
    case 'contact':
      return withEmail(asked.email);
    case 'deliver': {
      const { action: _, email, ...address } = asked;
      return { ...withEmail(email), fulfillment: shipTo(state, address) };
    }
    case 'ship':
      return shippingChoice(state, asked.option);
    case 'methods':
      return { fulfillment: unchangedUpdate({ fulfillment: { methods: asked.methods } }).fulfillment };
    case 'instruments':
      return { payment: { instruments: asked.instruments } };
  }
}

/** The call to the business that an action comes to, if any. The shop pays with `card` unless the host gave one. */
export function requestFor(
  asked: EmbeddedAction,
  resource: Embedding['resource'],
  state: unknown,
  card: unknown,
): UcpRequest | undefined {
  if (asked.action === 'read') return undefined;
  if (asked.action !== 'pay') {
    const kept = resource === 'cart' ? { id: at(state, 'id') } : { payment: at(state, 'payment') };
    return {
      operation: `update_${resource}`,
      body: { ...kept, ...unchangedUpdate(state), ...changeFor(asked, state) },
    };
  }
  // A total that has changed since the buyer saw it is shown, and not paid.
  if (resource === 'cart' || amountIn(state) !== asked.total) return undefined;
  return { operation: 'complete_checkout', body: { payment: { instruments: asked.instruments ?? [card] } } };
}
