import { at, type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import type { Operation } from '@seamline/protocols/ucp/operations';
import { shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { type Given, nextUpdate } from '../../assistant/buying/next-update.ts';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import { methodsOf } from '../../assistant/goal.ts';
import type { StepContext } from '../steps/step.ts';
import { type Business, businessOf } from './business.ts';

/** What a probe tells a checkout. It differs from a sound purchase only in what it states. */
export interface Draft {
  /** Replace those of the update. One that is `undefined` is left out. */
  members?: JsonObject;
  address?: JsonObject;
  /** The delivery option to ask for, or `false` for none. The default is the first on offer. */
  option?: string | false;
}

/** A business, with the ways to try a purchase that is wrong on purpose. */
export interface Drafting extends Business {
  offers(capability: string): boolean;
  /** Sends a request that is wrong on purpose, and gives the body of the answer. */
  dare(operation: Operation, id?: string, body?: JsonObject): Promise<unknown>;
  /** Updates a checkout, and makes the choices that it then offers. It supplies nothing that the draft leaves out. */
  fill(checkout: unknown, draft?: Draft): Promise<unknown>;
  /** Completes a checkout as it stands, where that is allowed, and gives it as it was last shown. */
  pay(checkout: unknown, body?: JsonObject): Promise<unknown>;
}

/** These would make up for a detail of the buyer or the address that was left out. */
const MAKING_UP = ['contact', 'recipient'];

export async function draftingOf(context: StepContext): Promise<Drafting> {
  const business = await businessOf(context);
  const { shop } = context.testbed;
  const { profile } = await context.assistant.discovery.agreement();
  const offers = (capability: string): boolean => at(capabilitiesIn(profile), capability) !== undefined;
  const dare: Drafting['dare'] = async (operation, id, body) =>
    (await business.ask({ operation, id, body, deliberate: true })).body;

  async function fill(checkout: unknown, { members, address = shop.address, option }: Draft = {}): Promise<unknown> {
    const id = stringAt(checkout, 'id');
    if (id === undefined) return checkout;
    const groups = option === undefined ? at(methodsOf(unchangedUpdate(checkout)), 0, 'groups') : undefined;
    const methods = listAt(shipTo(checkout, address), 'methods').map((one) => ({ ...objectAt(one), groups }));
    const fulfillment = offers(CAPABILITY.fulfillment) ? { methods } : undefined;
    let body: JsonObject = { ...unchangedUpdate(checkout), buyer: shop.buyer, fulfillment, ...members };
    const goal = { items: [], buyer: {}, address, option: option || undefined, instrument: shop.payment.approved };
    const given: Given[] = [];
    for (let shown = checkout; ; ) {
      const answer = await dare('update_checkout', id, body);
      if (stringAt(answer, 'id') === undefined) return shown;
      shown = answer;
      // A business that has kept the delivery would have it sent back.
      const next = methodsOf(body).length > 0 || !fulfillment ? nextUpdate(shown, goal, given) : undefined;
      if (!next || MAKING_UP.includes(next.name) || (next.name === 'option' && option === false)) return shown;
      given.push({ ...next, found: shown, left: shown });
      const { line_items, fulfillment: delivery = body.fulfillment } = unchangedUpdate(shown);
      body = { ...body, line_items, fulfillment: next.members.fulfillment ?? delivery };
      if (!next.members.fulfillment) body = { ...body, ...next.members };
    }
  }

  async function pay(checkout: unknown, body?: JsonObject): Promise<unknown> {
    const id = stringAt(checkout, 'id');
    if (id === undefined || !business.mayOrder) return checkout;
    const first = await business.ask({ operation: 'complete_checkout', id, body, deliberate: true });
    const { body: last } = await awaitOutcome(context, business.channel, first);
    return stringAt(last, 'id') === undefined ? checkout : last;
  }

  return { ...business, offers, dare, fill, pay };
}
