import { at, type JsonObject, objectAt, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS, type Operation, type Resource } from '@seamline/protocols/ucp/operations';
import { requestLines, shippingChoice, shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { UsageError } from '../errors.ts';
import { unknownWord } from '../spelling.ts';
import type { Testbed } from '../testbed/testbed.ts';
import type { Channel, SendOptions } from './channel.ts';
import type { MandateSlip } from './mandates.ts';
import type { Payer } from './payer.ts';

export interface Errand extends SendOptions {
  /** `prepare_checkout` stands for the updates that supply the buyer, the address and a shipping option. */
  operation: Operation | 'prepare_checkout';
  /** Defaults to the last resource of its kind. */
  id?: string;
  body?: JsonObject;
  /** For a completion: the name of the card, and the buyer's answer when asked. */
  pay?: string;
  approves?: boolean;
  mandate?: MandateSlip;
}

export type Shopper = (channel: Channel, errand: Errand) => Promise<UcpAnswer>;

/**
 * The assistant as a UCP platform, over any channel. It fills in what a request leaves out, and pays if the payer agrees.
 * A deliberate errand is sent exactly as given.
 */
export function createShopper({ shop }: Testbed, payer: Payer): Shopper {
  const latest: Partial<Record<Resource, unknown>> = {};
  /** The checkout before the latest. */
  let previous: unknown;

  function idOf(resource: Resource): string | undefined {
    return resource === 'order' ? stringAt(latest.checkout, 'order', 'id') : stringAt(latest[resource], 'id');
  }

  async function send(channel: Channel, operation: Operation, errand: Omit<Errand, 'operation'>): Promise<UcpAnswer> {
    const { resource, path } = OPERATIONS[operation];
    const id = path.includes(':id') ? (errand.id ?? idOf(resource)) : undefined;
    if (path.includes(':id') && id === undefined) throw new Error(`There is no ${resource} yet for ${operation}.`);
    const answer = await channel({ operation, id, body: errand.body }, errand);
    const answered = stringAt(answer.body, 'id');
    if (answered === undefined) return answer;
    if (resource === 'checkout' && answered !== idOf(resource)) previous = latest.checkout;
    latest[resource] = answer.body;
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
    const buyer = at(wishes, 'buyer') ?? {
      ...(!at(checkout, 'buyer', 'email') && shop.buyer),
      ...objectAt(checkout, 'buyer'),
    };
    const address = { ...shop.address, ...objectAt(wishes, 'address') };
    // The schema lets an answer list no capability, and then fulfillment is worth a try.
    const active = Object.keys(capabilitiesIn(checkout));
    const ships = active.length === 0 || active.includes(CAPABILITY.fulfillment);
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

  async function complete(channel: Channel, errand: Errand): Promise<UcpAnswer> {
    const { id, pay = 'approved', approves, mandate, deliberate } = errand;
    const instrument = shop.payment[pay];
    if (!instrument) throw new UsageError(unknownWord('card', pay, Object.keys(shop.payment)));
    const submit = (proof?: JsonObject): Promise<UcpAnswer> =>
      send(channel, 'complete_checkout', {
        ...errand,
        body: { payment: { instruments: [instrument] }, ...proof, ...errand.body },
      });
    if (deliberate && !mandate) return submit();

    let state = await current(channel, 'checkout', id);
    if (at(state.body, 'status') === 'incomplete') state = await prepare(channel, { id });
    if (at(state.body, 'status') !== 'ready_for_complete') return state;
    const payment = { checkout: state.body, instrument, approves, mandate, previous };
    return deliberate || (await payer.mayPay(payment)) ? submit(await payer.mandates(payment)) : state;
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
