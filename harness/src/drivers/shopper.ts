import { at, type JsonObject, listAt, numberAt, objectAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS, type Operation, type Resource } from '@seamline/protocols/ucp/operations';
import { requestLines, shippingChoice, shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { totalsGap } from '@seamline/protocols/ucp/totals';
import type { Safeguard } from '../faults/fault.ts';
import { unknownWord } from '../spelling.ts';
import type { Testbed } from '../testbed/testbed.ts';
import type { Channel, SendOptions } from './channel.ts';
import { Stop } from './stop.ts';

export interface Errand extends SendOptions {
  /** `prepare_checkout` stands for the updates that supply the buyer, the address and a shipping option. */
  operation: Operation | 'prepare_checkout';
  /** Defaults to the last resource of its kind. */
  id?: string;
  body?: JsonObject;
  /** For a completion: the name of the card, and the buyer's answer when asked. */
  pay?: string;
  approves?: boolean;
}

export type Shopper = (channel: Channel, errand: Errand) => Promise<UcpAnswer>;

/**
 * The assistant as a UCP platform, over any channel. It fills in what a request leaves out, and keeps its safeguards.
 * A deliberate errand is sent exactly as given.
 */
export function createShopper({ shop, tap }: Testbed, heeds: (safeguard: Safeguard) => boolean): Shopper {
  const latest: Partial<Record<Resource, unknown>> = {};

  function idOf(resource: Resource): string | undefined {
    return resource === 'order' ? stringAt(latest.checkout, 'order', 'id') : stringAt(latest[resource], 'id');
  }

  async function send(channel: Channel, operation: Operation, errand: Omit<Errand, 'operation'>): Promise<UcpAnswer> {
    const { resource, path } = OPERATIONS[operation];
    const id = path.includes(':id') ? (errand.id ?? idOf(resource)) : undefined;
    if (path.includes(':id') && id === undefined) throw new Error(`There is no ${resource} yet for ${operation}.`);
    const answer = await channel({ operation, id, body: errand.body }, errand);
    if (typeof at(answer.body, 'id') === 'string') latest[resource] = answer.body;
    return answer;
  }

  async function current(channel: Channel, resource: 'cart' | 'checkout', id?: string): Promise<UcpAnswer> {
    const known = latest[resource] !== undefined && (id ?? idOf(resource)) === idOf(resource);
    return known ? { status: 200, body: latest[resource] } : send(channel, `get_${resource}`, { id });
  }

  async function update(
    channel: Channel,
    resource: 'cart' | 'checkout',
    errand: Omit<Errand, 'operation'>,
  ): Promise<UcpAnswer> {
    const { body: before } = await current(channel, resource, errand.id);
    const id = resource === 'cart' ? at(before, 'id') : undefined;
    return send(channel, `update_${resource}`, { ...errand, body: { id, ...unchangedUpdate(before), ...errand.body } });
  }

  async function prepare(channel: Channel, { id, body: wishes }: Omit<Errand, 'operation'>): Promise<UcpAnswer> {
    const { body: checkout } = await current(channel, 'checkout', id);
    const buyer = at(wishes, 'buyer') ?? at(checkout, 'buyer') ?? shop.buyer;
    const address = { ...shop.address, ...objectAt(wishes, 'address') };
    const ships = CAPABILITY.fulfillment in capabilitiesIn(checkout);
    const groupOf = (from: unknown): unknown => at(from, 'fulfillment', 'methods', 0, 'groups', 0);
    if (!ships || (!wishes && at(groupOf(checkout), 'selected_option_id'))) {
      return update(channel, 'checkout', { id, body: { buyer } });
    }
    const offered = await update(channel, 'checkout', { id, body: { buyer, fulfillment: shipTo(checkout, address) } });
    const option = stringAt(wishes, 'shipping') ?? stringAt(groupOf(offered.body), 'options', 0, 'id');
    return option === undefined
      ? offered
      : update(channel, 'checkout', { id, body: shippingChoice(offered.body, option) });
  }

  function buyerApproves(checkout: unknown, approved: boolean): boolean {
    const total = listAt(checkout, 'totals').find((entry) => at(entry, 'type') === 'total');
    const amount = numberAt(total, 'amount');
    const currency = stringAt(checkout, 'currency');
    if (amount === undefined || !currency) throw new Stop('The assistant cannot read the total to show the buyer.');
    tap.decide({
      askedBy: 'assistant',
      shown: `Pay ${formatMoney(amount, currency)}?`,
      approved,
      checkoutId: stringAt(checkout, 'id'),
    });
    return approved;
  }

  async function complete(channel: Channel, errand: Errand): Promise<UcpAnswer> {
    const { id, pay = 'approved', approves = true } = errand;
    const instrument = shop.payment[pay];
    if (!instrument) throw new Error(unknownWord('card', pay, Object.keys(shop.payment)));
    const request = { ...errand, body: { payment: { instruments: [instrument] }, ...errand.body } };
    if (errand.deliberate) return send(channel, 'complete_checkout', request);

    let state = await current(channel, 'checkout', id);
    if (at(state.body, 'status') === 'incomplete') state = await prepare(channel, { id });
    if (at(state.body, 'status') !== 'ready_for_complete') return state;
    if (totalsGap(state.body) && heeds('add-up-totals'))
      throw new Stop('The assistant will not pay totals that do not add up.');
    return !heeds('ask-buyer') || buyerApproves(state.body, approves)
      ? send(channel, 'complete_checkout', request)
      : state;
  }

  return (channel, errand) => {
    const { operation, deliberate, body } = errand;
    if (operation === 'prepare_checkout') return prepare(channel, errand);
    if (operation === 'complete_checkout') return complete(channel, errand);
    if (deliberate) return send(channel, operation, errand);
    const lines = Array.isArray(body?.line_items) && {
      line_items: requestLines(body.line_items, operation.startsWith('update_')),
    };
    const tidied = { ...errand, body: body && { ...body, ...lines } };
    if (operation === 'update_checkout') return update(channel, 'checkout', tidied);
    return operation === 'update_cart' ? update(channel, 'cart', tidied) : send(channel, operation, tidied);
  };
}
