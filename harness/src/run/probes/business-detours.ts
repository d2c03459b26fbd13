import { listAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import * as z from 'zod';
import { groupsOf } from '../../assistant/goal.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { needsFor } from './business.ts';
import { draftingOf } from './business-draft.ts';

/** Shipping and tax may differ there. The second is for a shop whose own address is in the country of the first. */
const ABROAD = [
  {
    street_address: '1 Example Street',
    address_locality: 'Beverly Hills',
    address_region: 'CA',
    postal_code: '90210',
    address_country: 'US',
  },
  {
    street_address: '1 Example Street',
    address_locality: 'Toronto',
    address_region: 'ON',
    postal_code: 'M5H 2N2',
    address_country: 'CA',
  },
];

/**
 * Reaches one checkout directly, and again by way of a larger basket, another delivery option, a repeated code, the
 * smallest basket and another country. Where it may, it buys that one, so that the order has a discount to keep.
 */
async function tryDetours(context: StepContext): Promise<void> {
  const { ask, open, close, lines, offers, dare, fill, pay } = await draftingOf(context);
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

  const id = stringAt(same, 'id');
  if (discounts) await dare('update_checkout', id, { line_items: [{ ...line_items[0], quantity: 1 }], discounts });
  const abroad = ABROAD.find(({ address_country }) => address_country !== address.address_country);
  const away = options.length > 0 ? await fill(same, { members, address: abroad, option: options[0] }) : same;
  const back = await fill(away, { members });
  const bought = discounts && stringAt(back, 'status') === 'ready_for_complete' && (await pay(back));
  const order = stringAt(bought, 'order', 'id');
  const { release } = await context.assistant.discovery.agreement();
  if (order && offers(CAPABILITY.order) && release.operations.includes('get_order'))
    await ask({ operation: 'get_order', id: order });
}

export const ucpDetours: StepKind = stepKind(
  { 'ucp.detours': z.literal('checkout').describe('Reaches the same checkout directly, and by way of other updates') },
  async (_step, context) => ({ value: await tryDetours(context) }),
  () => needsFor('update_checkout'),
);
