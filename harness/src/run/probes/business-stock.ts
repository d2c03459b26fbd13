import { at, listAt, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import * as z from 'zod';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { businessOf, needsFor } from './business.ts';

/** Puts an item into a checkout alone, behind one that is for sale, by an update and through a cart, and tries to buy it. */
async function tryRoutes(item: string, context: StepContext): Promise<void> {
  const { ask, open, close, lines, mayOrder } = await businessOf(context);
  const { profile, release } = await context.assistant.discovery.agreement();
  const alone = lines([1], item);
  const both = { line_items: [...lines([1]).line_items, ...alone.line_items] };
  const deliberate = true;
  const routes: (() => Promise<UcpAnswer | undefined>)[] = [
    async () => ask({ operation: 'update_checkout', id: (await open('checkout')).id, body: both, deliberate }),
    () => ask({ operation: 'create_checkout', body: alone, deliberate }),
    () => ask({ operation: 'create_checkout', body: both, deliberate }),
    async () => {
      if (!at(capabilitiesIn(profile), CAPABILITY.cart) || !release.operations.includes('create_cart'))
        return undefined;
      const cart_id = stringAt((await ask({ operation: 'create_cart', body: alone, deliberate })).body, 'id');
      return cart_id ? ask({ operation: 'create_checkout', body: { cart_id, ...lines([1]) }, deliberate }) : undefined;
    },
  ];
  for (const route of routes) {
    const { body } = (await route()) ?? {};
    const id = stringAt(body, 'id');
    if (!listAt(body, 'line_items').some((line) => at(line, 'item', 'id') === item)) continue;
    await ask({ operation: 'prepare_checkout', id });
    await close('checkout', mayOrder ? await ask({ operation: 'complete_checkout', id, deliberate }) : { body });
  }
}

export const ucpUnavailable: StepKind = stepKind(
  {
    'ucp.unavailable': z.string().describe('Tries to buy an item that is not for sale, by each route into a checkout'),
  },
  async (step, context) => ({ value: await tryRoutes(step['ucp.unavailable'], context) }),
  () => needsFor('create_checkout'),
);

/** Ten times each is at least the one before. */
const QUANTITIES = [5000, 500, 50, 5, 1];

/** Finds a quantity that the business refuses while it takes a tenth of it, and asks for it again on ten lines. */
async function trySplitting(item: string, context: StepContext): Promise<boolean> {
  const { ask, open, close, lines } = await businessOf(context);
  await close('checkout', await open('checkout'));
  async function isTaken(quantities: number[]): Promise<boolean> {
    const answer = await ask({ operation: 'create_checkout', body: lines(quantities, item), deliberate: true });
    await close('checkout', answer);
    const short = listAt(answer.body, 'messages').some((message) => at(message, 'code') === 'out_of_stock');
    return !short && at(answer.body, 'line_items', 0, 'quantity') === quantities[0];
  }
  for (const [place, quantity] of QUANTITIES.entries()) {
    if (!(await isTaken([quantity]))) continue;
    if (place > 0) await isTaken(Array.from({ length: 10 }, () => quantity));
    return place > 0;
  }
  return false;
}

export const ucpSplit: StepKind = stepKind(
  {
    'ucp.split': z
      .string()
      .describe('Asks for more of an item than is in stock, split over ten lines. The result is {found}'),
  },
  async (step, context) => ({ value: { found: await trySplitting(step['ucp.split'], context) } }),
  () => needsFor('create_checkout'),
);
