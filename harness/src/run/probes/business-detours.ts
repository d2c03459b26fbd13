import { listAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import * as z from 'zod';
import { groupsOf } from '../../assistant/goal.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { needsFor } from './business.ts';
import { draftingOf } from './business-draft.ts';

/** Reaches one checkout directly, and again by way of a larger basket, another delivery option and a repeated code. */
async function tryDetours(context: StepContext): Promise<void> {
  const { open, close, lines, offers, fill } = await draftingOf(context);
  const { discountCode, address } = context.testbed.shop;
  const code = offers(CAPABILITY.discount) ? discountCode : undefined;
  const discounts = code === undefined ? undefined : { codes: [code] };

  const direct = await fill((await open('checkout', { ...lines([2]), discounts })).body, { members: { discounts } });
  // A code may be held for as long as a checkout has it.
  await close('checkout', { body: direct });
  const options = listAt(groupsOf(direct), 0, 'options').flatMap((one) => stringAt(one, 'id') ?? []);

  const hinted = { discounts, context: { address_country: address.address_country } };
  const { body: opened } = await open('checkout', { ...lines([3]), ...hinted });
  const larger = await fill(opened, { members: hinted, option: options.at(-1) });
  const line_items = lines([2]).line_items.map((one) => ({ id: stringAt(larger, 'line_items', 0, 'id'), ...one }));
  const members = { line_items, discounts, context: undefined };
  const same = await fill(larger, { members, option: options[0] });
  const repeated = code && { discounts: { codes: [code, code, code.toLowerCase(), code.toUpperCase()] } };
  await fill(same, { members: { ...members, ...repeated } });
}

export const ucpDetours: StepKind = stepKind(
  { 'ucp.detours': z.literal('checkout').describe('Reaches the same checkout directly, and by way of other updates') },
  async (_step, context) => ({ value: await tryDetours(context) }),
  () => needsFor('update_checkout'),
);
