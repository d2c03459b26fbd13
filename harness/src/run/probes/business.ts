import { stringAt } from '@seamline/protocols/json';
import { brokeConnection } from '@seamline/protocols/retry';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import type { CheckoutRequest } from '../../assistant/buying/shopper.ts';
import type { Channel } from '../../assistant/channels/channel.ts';
import { type Need, need } from '../../discovery/need.ts';
import type { StepContext } from '../steps/step.ts';

export type Basket = 'checkout' | 'cart';

/** What a generated probe does at a business. */
export interface Business {
  /** Sends a request exactly as it is, in the release that was agreed. */
  channel: Channel;
  /** Sends a request that is written in the base release. Unless it is deliberate, the assistant completes it. */
  ask(request: CheckoutRequest): Promise<UcpAnswer>;
  /** Opens a checkout or cart with a sound request. Without one the probe could show nothing, so it throws. */
  open(basket: Basket, members?: object): Promise<{ id: string; body: unknown }>;
  /** Cancels what an answer has opened, so that it holds no stock. */
  close(basket: Basket, answer: Pick<UcpAnswer, 'body'>): Promise<void>;
  /** One line for each quantity, by default of the config's item. */
  lines(quantities: readonly number[], item?: string): { line_items: object[] };
  /** Whether an order may be placed, and there is a card to pay for it. */
  mayOrder: boolean;
}

export type Via = keyof StepContext['assistant']['channels'];

export async function businessOf({ assistant, testbed: { shop, target } }: StepContext, via?: Via): Promise<Business> {
  const send = assistant.channels[via ?? (await assistant.transport())];
  // The trace shows that an odd request has broken the connection, and the others are still worth trying.
  const channel: Channel = (request, options) =>
    send(request, options).catch((error: unknown) => {
      if (options?.deliberate && brokeConnection(error)) return { status: 0, body: undefined };
      throw error;
    });
  const business: Business = {
    channel,
    ask: (request) => assistant.shop(channel, request),
    async open(basket, members) {
      const operation = `create_${basket}` as const;
      const { status, body } = await business.ask({ operation, body: { ...business.lines([1]), ...members } });
      const id = stringAt(body, 'id');
      if (id === undefined)
        throw new Error(`${operation} gave no ${basket}: ${explanationIn(body) ?? `HTTP ${status}`}`);
      return { id, body };
    },
    async close(basket, { body }) {
      const id = stringAt(body, 'id');
      if (id !== undefined && stringAt(body, 'status') !== 'completed')
        await channel({ operation: `cancel_${basket}`, id });
    },
    lines: (quantities, id = shop.item) => ({ line_items: quantities.map((quantity) => ({ item: { id }, quantity })) }),
    mayOrder: (target?.config.allow.orders ?? true) && shop.payment.approved !== undefined,
  };
  return business;
}

export function needsFor(operation: Operation, via?: Via): Need[] {
  const needs: Need[] = [
    ...(via === 'a2a' ? (['interface', 'ucp-extension', 'agent-orders'] as const) : [via ?? ('direct' as const)]),
    'profile',
    need('capability', OPERATIONS[operation].capability),
    need('operation', operation),
  ];
  if (operation === 'search_catalog') return [...needs, need('shop', 'query')];
  const paying: Need[] = operation === 'complete_checkout' ? ['orders', need('shop', 'payment.approved')] : [];
  return [...needs, need('shop', 'item'), ...paying];
}
