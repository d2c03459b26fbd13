import { at, listAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import * as z from 'zod';
import { need } from '../../discovery/need.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { needsFor } from './business.ts';
import { type Drafting, draftingOf } from './business-draft.ts';
import { casesOf } from './cases.ts';

type Basket = ReturnType<Drafting['lines']>;

/**
 * Puts a basket into a checkout by each route: an update, a create and a cart. Each checkout that holds it is given all
 * that it needs. `buys` completes it too, which is not for baskets that would empty a sandbox's shelves.
 */
async function tryRoutes(business: Drafting, basket: Basket, buys: boolean, context: StepContext): Promise<void> {
  const { open, close, lines, offers, dare, fill, pay } = business;
  // The first route begins with a sound request, which shows in which form the business takes one.
  const routes = [
    async () => {
      const { id } = await open('checkout');
      // The buyer is sound and new, so that a business which stores one member after another shows it.
      const updated = await dare('update_checkout', id, { buyer: context.testbed.shop.buyer, ...basket });
      // A read shows whether the refusal has changed anything.
      if (!stringAt(updated, 'id')) await close('checkout', { body: await dare('get_checkout', id) });
      return updated;
    },
    () => dare('create_checkout', undefined, basket),
    async () => {
      const cart = offers(CAPABILITY.cart) && (await dare('create_cart', undefined, basket));
      const cart_id = stringAt(cart, 'id');
      return cart_id && dare('create_checkout', undefined, { cart_id, ...lines([1]) });
    },
  ];
  for (const route of casesOf(routes, context)) {
    const filled = await fill(await route());
    const holds = listAt(filled, 'line_items').length === basket.line_items.length;
    await close('checkout', { body: buys && holds ? await pay(filled) : filled });
  }
}

async function tryUnavailable(item: string, context: StepContext): Promise<void> {
  const business = await draftingOf(context);
  const alone = business.lines([1], item);
  await tryRoutes(business, { line_items: [...business.lines([1]).line_items, ...alone.line_items] }, true, context);
  for (const basket of casesOf([alone], context)) {
    const filled = await business.fill(await business.dare('create_checkout', undefined, basket));
    if (listAt(filled, 'line_items').length > 0) await business.pay(filled);
  }
}

export const ucpUnavailable: StepKind = stepKind(
  {
    'ucp.unavailable': z.string().describe('Tries to buy an item that is not for sale, by each route into a checkout'),
  },
  async (step, context) => ({ value: await tryUnavailable(step['ucp.unavailable'], context) }),
  () => needsFor('create_checkout'),
);

/** A stock of 2 to this power, or more, is not looked for. */
const HIGHEST_POWER = 13;

/** Finds a quantity that the business takes while it refuses twice as many, and asks for those in other ways. */
async function trySplitting(item: string, context: StepContext): Promise<boolean> {
  const business = await draftingOf(context);
  const { open, close, lines, dare } = business;
  await close('checkout', await open('checkout'));
  async function isTaken(quantity: number): Promise<boolean> {
    const body = await dare('create_checkout', undefined, lines([quantity], item));
    await close('checkout', { body });
    const short = listAt(body, 'messages').some((message) => at(message, 'code') === 'out_of_stock');
    return !short && at(body, 'line_items', 0, 'quantity') === quantity;
  }
  if (await isTaken(2 ** HIGHEST_POWER)) return false;
  let [taken, refused] = [0, HIGHEST_POWER];
  while (refused - taken > 1) {
    const middle = Math.floor((taken + refused) / 2);
    if (await isTaken(2 ** middle)) taken = middle;
    else refused = middle;
  }
  for (const halves of casesOf([lines([2 ** taken, 2 ** taken], item)], context))
    await close('checkout', { body: await dare('create_checkout', undefined, halves) });
  await tryRoutes(business, lines([2 ** refused], item), false, context);
  return true;
}

export const ucpSplit: StepKind = stepKind(
  {
    'ucp.split': z
      .string()
      .describe('Asks for more of an item than is in stock, on two lines and by each route. The result is {found}'),
  },
  async (step, context) => ({ value: { found: await trySplitting(step['ucp.split'], context) } }),
  () => needsFor('create_checkout'),
);

const LIMITS = ['quantity', 'lines', 'lookupIds'] as const;

async function passLimit(name: (typeof LIMITS)[number], context: StepContext): Promise<void> {
  const business = await draftingOf(context);
  const { item, limits } = context.testbed.shop;
  const most = limits?.[name] ?? 0;
  if (name === 'lookupIds') {
    const unknown = Array.from({ length: most }, (_, index) => `no-such-item-${index}`);
    await business.dare('lookup_catalog', undefined, { ids: [item, ...unknown] });
    return;
  }
  const baskets = name === 'lines' ? [Array.from({ length: most + 1 }, () => 1)] : [[most + 1], [most, 1]];
  for (const quantities of baskets) await tryRoutes(business, business.lines(quantities), false, context);
}

export const ucpExceed: StepKind = stepKind(
  { 'ucp.exceed': z.enum(LIMITS).describe('Asks for one more than this member of shop.limits allows, by each route') },
  async (step, context) => ({ value: await passLimit(step['ucp.exceed'], context) }),
  ({ 'ucp.exceed': name }) => [
    ...needsFor(name === 'lookupIds' ? 'lookup_catalog' : 'create_checkout'),
    need('shop', `limits.${name}`),
  ],
);

const RIVALS = 3;

/**
 * All checkouts are ready before any is completed, so only a look at the stock on completion can stop the second. The
 * rivals are completed at the same moment. One more follows them, since a business may turn away what comes at once.
 */
async function sellTwice(context: StepContext): Promise<void> {
  const { open, close, lines, dare, fill, pay } = await draftingOf(context);
  const { item, stock = 0 } = context.testbed.shop.scarce ?? {};
  // A sound request shows in which form the business takes one.
  await close('checkout', await open('checkout'));
  const overHalf = lines([Math.floor(stock / 2) + 1], item);
  const ready = async (): Promise<unknown> => fill(await dare('create_checkout', undefined, overHalf));
  const buy = async (checkout: unknown): Promise<void> => close('checkout', { body: await pay(checkout) });
  const rivals: unknown[] = [];
  while (rivals.length < RIVALS) rivals.push(await ready());
  const last = await ready();
  await Promise.all(rivals.map(buy));
  await buy(last);
}

export const ucpOversell: StepKind = stepKind(
  {
    'ucp.oversell': z
      .literal(true)
      .describe(
        'Readies four checkouts that each hold over half the stock of shop.scarce, and completes three at once and then the last',
      ),
  },
  async (_step, context) => ({ value: await sellTwice(context) }),
  () => [...needsFor('complete_checkout'), need('shop', 'scarce')],
);
