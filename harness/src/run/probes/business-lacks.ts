import { at, type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import * as z from 'zod';
import { groupsOf, methodsOf } from '../../assistant/goal.ts';
import { need } from '../../discovery/need.ts';
import type { ShopDetails } from '../../testbed/sample.ts';
import { present } from '../steps/presents.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { needsFor } from './business.ts';
import { type Draft, draftingOf } from './business-draft.ts';
import { casesOf } from './cases.ts';

interface Lack extends Draft {
  /** The business has said, or the config has, that this cannot be bought. A ready checkout is then completed too. */
  wrong?: boolean;
  /** It is also tried on a checkout that was ready before. */
  later?: boolean;
  /** The methods of the update, for a checkout of three lines with these ids. */
  methods?(lineIds: unknown[]): object[];
}

/** The shop as the config states it, with the buyer and the address that made a checkout ready. */
type Known = Omit<ShopDetails, 'buyer' | 'address'> & { buyer: JsonObject; address: JsonObject; ready: unknown };

function detailLacks({ requires = [], buyer, address }: Known): Lack[] {
  const stated = requires.flatMap((name) => {
    const [holder, member = ''] = name.split('.');
    return [undefined, '', ...(member === 'email' ? ['no address'] : [])].map((value) => ({
      ...(holder === 'buyer'
        ? { members: { buyer: { ...buyer, [member]: value } } }
        : { address: { ...address, [member]: value } }),
      wrong: true,
      later: value === undefined,
    }));
  });
  return [{ members: { buyer: undefined }, later: true }, { members: { line_items: [] }, later: true }, ...stated];
}

function deliveryLacks({ ready, address, undeliverable }: Known): Lack[] {
  const wrong = groupsOf(ready).some((group) => listAt(group, 'options').length > 0);
  // A hint at a place that the shop serves must not outweigh the address.
  const members = { context: { address_country: address.address_country, postal_code: address.postal_code } };
  return [
    { members: { fulfillment: undefined }, wrong, later: true },
    { members: { fulfillment: { methods: [] } }, wrong },
    { option: false, wrong, later: true },
    { option: 'no-such-option', wrong },
    ...(undeliverable ? [{ address: { ...address, ...undeliverable }, members, wrong: true, later: true }] : []),
  ];
}

function methodLacks({ ready, address, undeliverable }: Known): Lack[] {
  const [home, other] = [
    { ...address, id: 'home' },
    { ...address, id: 'other', street_address: '2 Example Street' },
  ];
  const to = (line_item_ids: unknown[], selected_destination_id: string, destinations?: object[]): object => ({
    type: 'shipping',
    ...{ line_item_ids, selected_destination_id, destinations },
  });
  const collects = listAt(ready, 'fulfillment', 'available_methods').some((one) => at(one, 'type') === 'pickup');
  const ways: NonNullable<Lack['methods']>[] = [
    (ids) => [to(ids, 'no-such-address')],
    (ids) => [{ ...to(ids, 'no-such-store'), type: 'pickup' }],
    (ids) => [{ ...to(ids, 'home', [home]), type: 'no_such_method' }],
    (ids) => [to(ids, 'home', [other, home])],
    ([first, ...rest]) => [to([first], 'home', [home]), to(rest, 'other', [other])],
    ([first, second]) => [
      to([first], 'home', [home]),
      ...(collects ? [{ type: 'pickup', line_item_ids: [second] }] : []),
    ],
  ];
  const remote = { ...address, ...undeliverable, id: 'remote' };
  const behindHome: Lack = { methods: (ids) => [to(ids, 'remote', [home, remote])], wrong: true };
  return [...ways.map((methods) => ({ methods })), ...(undeliverable ? [behindHome] : [])];
}

function proofLacks({ eligibilityClaim }: Known): Lack[] {
  return [{ members: { context: { eligibility: [eligibilityClaim] } }, wrong: true }];
}

const LACKS = { details: detailLacks, delivery: deliveryLacks, methods: methodLacks, proof: proofLacks };

/** Makes one checkout ready, and then tries the same purchase with one thing after another left out or unusable. */
async function tryLacks(kind: keyof typeof LACKS, context: StepContext): Promise<void> {
  const { ask, open, close, lines, fill, pay } = await draftingOf(context);
  const { shop } = context.testbed;
  const prepared = async (): Promise<unknown> =>
    (await ask({ operation: 'prepare_checkout', id: (await open('checkout')).id })).body;
  const ready = await prepared();
  const sound = unchangedUpdate(ready);
  const buyer = { ...shop.buyer, ...objectAt(sound, 'buyer') };
  const { id: _id, type: _type, ...shown } = objectAt(methodsOf(sound), 0, 'destinations', 0);
  const address = { ...shop.address, ...shown };

  async function attempt(checkout: unknown, { methods, wrong, ...lack }: Lack): Promise<void> {
    const lineIds = listAt(checkout, 'line_items').map((line) => at(line, 'id'));
    const members = { buyer, ...(methods && { fulfillment: { methods: methods(lineIds) } }), ...lack.members };
    const filled = await fill(checkout, { address, ...lack, members });
    // Whatever the business calls unready, it has to refuse as well.
    const buys = wrong || (stringAt(filled, 'status') === 'incomplete' && listAt(filled, 'messages').length > 0);
    await close('checkout', { body: buys ? await pay(filled) : filled });
  }

  const unused = [ready];
  const lacks = LACKS[kind]({ ...shop, buyer, address, ready }).flatMap((lack) =>
    lack.later ? [{ ...lack, later: false }, lack] : lack,
  );
  for (const lack of casesOf(lacks, context)) {
    if (lack.later) await attempt(unused.pop() ?? (await prepared()), lack);
    else await attempt((await open('checkout', lack.methods && lines([1, 1, 1]))).body, lack);
  }
}

/** Once the business has shown how it ships an item, a platform that can give no address tries to buy that. */
async function tryWithoutCapability(context: StepContext): Promise<void> {
  const { ask, open, lines, dare, pay } = await draftingOf(context);
  await ask({ operation: 'prepare_checkout', id: (await open('checkout')).id });
  await present({ without: [CAPABILITY.fulfillment] }, context);
  await pay(await dare('create_checkout', undefined, { ...lines([1]), buyer: context.testbed.shop.buyer }));
}

export const ucpLacks: StepKind = stepKind(
  {
    'ucp.lacks': z
      .enum(['details', 'delivery', 'methods', 'capability', 'proof'])
      .describe('Tries to buy with one thing of this kind left out, or unusable'),
  },
  async ({ 'ucp.lacks': kind }, context) => ({
    value: await (kind === 'capability' ? tryWithoutCapability(context) : tryLacks(kind, context)),
  }),
  ({ 'ucp.lacks': kind }) => {
    if (kind === 'proof') return [...needsFor('complete_checkout'), need('shop', 'eligibilityClaim')];
    return [
      ...needsFor('update_checkout'),
      ...(kind === 'capability' ? (['callback'] as const) : []),
      ...(kind === 'details' ? [] : [need('capability', CAPABILITY.fulfillment)]),
    ];
  },
);
