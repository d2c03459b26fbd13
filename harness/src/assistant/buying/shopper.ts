import { at, type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { OPERATIONS, type Operation, type Resource } from '@seamline/protocols/ucp/operations';
import { confirmedConsent } from '@seamline/protocols/ucp/releases/2026-08-25/wire';
import { edit } from '@seamline/protocols/ucp/releases/edit';
import { requestLines, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { UsageError } from '../../core/errors.ts';
import { unknownWord } from '../../core/spelling.ts';
import type { Parties } from '../../testbed/parts.ts';
import type { Answer, Channel, SendOptions } from '../channels/channel.ts';
import { chosenOptions, errorPaths, type Goal, itemsIn } from '../goal.ts';
import type { MandateSlip } from './mandates.ts';
import { firstUpdate, type Given, needsPreparing, nextUpdate } from './next-update.ts';
import type { Payer } from './payer.ts';

export interface CheckoutRequest extends SendOptions {
  /** `prepare_checkout` stands for the updates that supply whatever the checkout needs in order to be ready. */
  operation: Operation | 'prepare_checkout';
  /** Defaults to the last resource of its kind. */
  id?: string;
  body?: JsonObject;
  /** For a completion: the name of the card, and the buyer's answer when asked. */
  pay?: string;
  approves?: boolean;
  mandate?: MandateSlip;
}

export interface Shopper {
  (channel: Channel, wanted: CheckoutRequest): Promise<UcpAnswer>;
  /** Takes note of a checkout that came by another way. Later requests go on with it. */
  adopt(checkout: unknown): void;
}

type Details = Omit<CheckoutRequest, 'operation'>;

/** A completion brings an instrument, and so may mend an error about payment, but no other. */
function isWorthCompleting(checkout: unknown): boolean {
  const status = at(checkout, 'status');
  if (status !== 'incomplete') return status === 'ready_for_complete';
  return !needsBuyer(checkout) && errorPaths(checkout).every(([member = 'payment']) => member === 'payment');
}

/** The answer to a completion shows that no order was placed, and asks for something other than another payment. */
function asksForMore(checkout: unknown): boolean {
  const open = ['incomplete', 'ready_for_complete'].includes(stringAt(checkout, 'status') ?? '');
  const members = errorPaths(checkout).map(([member = 'payment']) => member);
  return open && !at(checkout, 'order') && !needsBuyer(checkout) && members.length > 0 && !members.includes('payment');
}

/** Whether only the buyer can go on, on the shop's own pages. */
export function needsBuyer(checkout: unknown): boolean {
  const severities = listAt(checkout, 'messages').flatMap((message) => stringAt(message, 'severity') ?? []);
  return at(checkout, 'status') === 'requires_escalation' || severities.some((one) => one.startsWith('requires_'));
}

/**
 * The assistant as a UCP platform, over any channel. It fills in what a request leaves out, supplies what a checkout
 * asks for, and pays if the payer agrees. A deliberate request is sent exactly as given.
 */
export function createShopper({ shop }: Pick<Parties, 'shop'>, payer: Payer): Shopper {
  const latest: Partial<Record<Resource, unknown>> = {};
  /** The checkout before the latest. */
  let previous: unknown;
  /** By checkout: what each later update has to repeat, since no answer shows it in the form of a request. */
  const repeated = new Map<unknown, JsonObject>();
  /** By checkout: the delivery option that a step has named. */
  const namedOptions = new Map<unknown, string | undefined>();
  let goal: Goal = {
    items: [],
    buyer: shop.buyer,
    address: shop.address,
    instrument: shop.payment.approved,
    consent: shop.consent,
  };

  function idOf(resource: Resource): string | undefined {
    return resource === 'order' ? stringAt(latest.checkout, 'order', 'id') : stringAt(latest[resource], 'id');
  }

  function note(resource: Resource, document: unknown): void {
    const id = stringAt(document, 'id');
    if (id === undefined) return;
    if (resource === 'checkout' && id !== idOf(resource)) previous = latest.checkout;
    latest[resource] = document;
    const titles = new Map(itemsIn(document).map((item) => [item.id, item.title]));
    goal = { ...goal, items: goal.items.map((item) => ({ ...item, title: item.title ?? titles.get(item.id) })) };
  }

  /** A business need not show the context that it was sent. An update without it would withdraw the buyer's claims. */
  function keepContext(sent: JsonObject | undefined, checkout: unknown): void {
    const id = stringAt(checkout, 'id');
    if (id === undefined) return;
    const { context: _, ...rest } = repeated.get(id) ?? {};
    const unshown = sent?.context !== undefined && !at(checkout, 'context');
    repeated.set(id, { ...rest, ...(unshown && { context: sent.context }) });
  }

  async function send(channel: Channel, operation: Operation, wanted: Details): Promise<UcpAnswer> {
    const { resource, path } = OPERATIONS[operation];
    const id = path.includes(':id') ? (wanted.id ?? idOf(resource)) : undefined;
    if (path.includes(':id') && id === undefined) throw new Error(`There is no ${resource} yet for ${operation}.`);
    const option = goal.option ?? chosenOptions(wanted.body)[0];
    const answer = await channel({ operation, id, body: wanted.body }, { ...wanted, goal: { ...goal, option } });
    note(resource, answer.body);
    if (/^(create|update)_checkout$/.test(operation) && !wanted.deliberate) keepContext(wanted.body, answer.body);
    return answer;
  }

  async function current(channel: Channel, resource: 'cart' | 'checkout', id?: string): Promise<UcpAnswer> {
    const known = latest[resource] !== undefined && (id ?? idOf(resource)) === idOf(resource);
    return known ? { status: 200, body: latest[resource] } : send(channel, `get_${resource}`, { id });
  }

  async function update(channel: Channel, resource: 'cart' | 'checkout', wanted: Details): Promise<UcpAnswer> {
    const { body: before } = await current(channel, resource, wanted.id);
    const id = at(before, 'id');
    const body = { id: resource === 'cart' ? id : undefined, ...unchangedUpdate(before), ...repeated.get(id) };
    const confirmed = edit({ ...body, ...wanted.body }, ['buyer', 'consent'], (answers) =>
      confirmedConsent(at(before, 'buyer', 'consent'), answers),
    );
    return send(channel, `update_${resource}`, { ...wanted, body: objectAt(confirmed) });
  }

  /** Supplies one thing after another, for as long as the checkout takes them and the buyer has any left. */
  async function supply(channel: Channel, first: UcpAnswer, given: Given[]): Promise<UcpAnswer> {
    const id = stringAt(first.body, 'id');
    for (let answer = first; ; ) {
      const next = stringAt(answer.body, 'id') && nextUpdate(answer.body, goal, given);
      if (!next) return answer;
      const [kept, added] = [repeated.get(id)?.context, next.members.context];
      const merged = (kept ?? added) !== undefined && { context: { ...objectAt(kept), ...objectAt(added) } };
      const body: JsonObject = { ...next.members, ...merged };
      const updated = await update(channel, 'checkout', { id, body });
      const taken = stringAt(updated.body, 'id') !== undefined;
      given.push({ ...next, found: answer.body, left: taken ? updated.body : answer.body });
      // A shop may refuse what it has not asked for, and still sell.
      if (!taken) {
        if (next.guessed) continue;
        return updated;
      }
      const { payment, signals, context } = { ...repeated.get(id), ...body };
      repeated.set(id, { payment, signals, ...(context !== undefined && { context }) });
      answer = updated;
    }
  }

  async function prepare(channel: Channel, { id, body: wishes }: Details, given: Given[]): Promise<UcpAnswer> {
    const { body: checkout } = await current(channel, 'checkout', id);
    if (wishes) namedOptions.set(at(checkout, 'id'), stringAt(wishes, 'shipping'));
    const known = {
      ...(!at(checkout, 'buyer', 'email') && shop.buyer),
      ...objectAt(unchangedUpdate(checkout), 'buyer'),
    };
    goal = {
      ...goal,
      buyer: objectAt(at(wishes, 'buyer') ?? known),
      address: { ...shop.address, ...objectAt(wishes, 'address') },
      option: namedOptions.get(at(checkout, 'id')),
    };
    const body = firstUpdate(checkout, goal, wishes !== undefined);
    return supply(channel, await update(channel, 'checkout', { id, body }), given);
  }

  async function complete(channel: Channel, wanted: CheckoutRequest): Promise<Answer> {
    const { id, pay = 'approved', approves, mandate, deliberate } = wanted;
    const instrument = shop.payment[pay];
    if (!instrument) throw new UsageError(unknownWord('card', pay, Object.keys(shop.payment)));
    goal = { ...goal, instrument };
    const submit = (members?: JsonObject): Promise<UcpAnswer> =>
      send(channel, 'complete_checkout', {
        ...wanted,
        body: { payment: { instruments: [instrument] }, ...members, ...wanted.body },
      });
    if (deliberate && !mandate) return submit();
    const given: Given[] = [];
    let state = await current(channel, 'checkout', id);
    if (needsPreparing(state.body)) state = await prepare(channel, { id }, given);
    if (!isWorthCompleting(state.body)) return { ...state, unsent: true };
    const payment = { checkout: state.body, instrument, approves, mandate, previous };
    if (!deliberate && !(await payer.mayPay(payment))) return state;
    goal = { ...goal, approved: true };
    // A step that writes its own completion means that very one, and may have fixed its idempotency key.
    const isOwn = [mandate, wanted.body, wanted.headers, wanted.signature].some(Boolean);
    try {
      const unready = at(state.body, 'status') === 'incomplete';
      let checkout = unready ? (await supply(channel, state, given)).body : state.body;
      for (;;) {
        const repriced = amountIn(checkout) !== undefined && amountIn(checkout) !== amountIn(payment.checkout);
        if (repriced) payment.checkout = checkout;
        if (repriced && !deliberate && !(await payer.mayPay(payment))) return state;
        const signals = repeated.get(at(state.body, 'id'))?.signals;
        const answer = await submit({
          ...(signals !== undefined && { signals }),
          ...(await payer.mandates({ ...payment, checkout })),
        });
        if (isOwn || !asksForMore(answer.body) || !nextUpdate(answer.body, goal, given)) return answer;
        state = await supply(channel, answer, given);
        if (!isWorthCompleting(state.body)) return state;
        checkout = state.body;
      }
    } finally {
      goal = { ...goal, approved: false };
    }
  }

  function shopper(channel: Channel, wanted: CheckoutRequest): Promise<UcpAnswer> {
    const { operation, deliberate, body } = wanted;
    if (operation === 'prepare_checkout') return prepare(channel, wanted, []);
    if (operation === 'complete_checkout') return complete(channel, wanted);
    if (deliberate) return send(channel, operation, wanted);
    const lines = Array.isArray(body?.line_items) && {
      line_items: requestLines(body.line_items, operation.startsWith('update_')),
    };
    if (lines) goal = { ...goal, items: itemsIn(body, goal.items) };
    const tidied = { ...wanted, body: body && { ...body, ...lines } };
    if (operation === 'update_checkout') return update(channel, 'checkout', tidied);
    return operation === 'update_cart' ? update(channel, 'cart', tidied) : send(channel, operation, tidied);
  }

  return Object.assign(shopper, { adopt: (checkout: unknown) => note('checkout', checkout) });
}
