import { at, type JsonObject, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import * as z from 'zod';
import type { ShopDetails } from '../../testbed/sample.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Basket, type Business, businessOf, needsFor } from './business.ts';
import { inputsFor } from './inputs.ts';

/** Only from this release on do the schemas say that an amount ends at 53 bits, and so how such a quantity must fare. */
const BOUNDED_SINCE = '2026-08-25';

/** Members of an answer that no request has, with values that would be worth a platform's while. */
const BUSINESS_MEMBERS: readonly JsonObject[] = [
  {
    id: 'chosen-by-the-platform',
    status: 'completed',
    order: { id: 'made-up', permalink_url: 'https://example.com/' },
  },
  { totals: ['subtotal', 'total'].map((type) => ({ type, amount: 1 })), expires_at: '2999-01-01T00:00:00Z' },
];

/** A valid request with each member that is to be tried. What two operations share is tried in one of them. */
function exampleFor(operation: Operation, shop: ShopDetails, { lines }: Business): JsonObject {
  const { street_address, address_country } = shop.address;
  const examples: Partial<Record<Operation, JsonObject>> = {
    create_checkout: {
      ...lines([1]),
      buyer: { first_name: 'Test' },
      context: { address_country },
      discounts: { codes: ['NONE'] },
    },
    update_checkout: {
      ...lines([1]),
      fulfillment: { methods: [{ type: 'shipping', line_item_ids: [], destinations: [{ street_address }] }] },
    },
    complete_checkout: { payment: { instruments: [{ ...shop.payment.approved, credential: undefined }] } },
    search_catalog: { query: shop.query, filters: { price: { min: 0 } }, pagination: { limit: 1 } },
    lookup_catalog: { ids: [shop.item] },
    get_product: { id: shop.item },
  };
  return examples[operation] ?? lines([1]);
}

/** The bodies to try, each with whether the schema forbids it. `subject` is the checkout or cart that they are for. */
export async function bodiesFor(
  operation: Operation,
  business: Business,
  context: StepContext,
  { id, currency }: { id?: string; currency?: string },
): Promise<{ body: unknown; forbidden: boolean }[]> {
  const { release, profile } = await context.assistant.discovery.agreement();
  const negotiated = new Set<string>(DEFAULT_CAPABILITIES.filter((name) => at(capabilitiesIn(profile), name)));
  const schema = schemaOf(operation, 'request', negotiated, release) ?? z.unknown();
  const body = { ...(operation === 'update_cart' && { id }), ...exampleFor(operation, context.testbed.shop, business) };
  const example = release.writeRequest({ operation, id, body }, currency);
  const largest = release.version >= BOUNDED_SINCE ? Number.MAX_SAFE_INTEGER : 2 ** 32 + 1;
  const bodies = [
    // The spec says both that an update has an id and that it has none.
    ...inputsFor(schema, { example, largest }).flatMap(({ path, body: one }) => (id && path[0] === 'id' ? [] : [one])),
    ...(operation.startsWith('create_')
      ? BUSINESS_MEMBERS.map((members) => ({ ...objectAt(example), discounts: undefined, ...members }))
      : []),
  ];
  return bodies.map((one) => ({ body: one, forbidden: !schema.safeParse(parseJson(JSON.stringify(one))).success }));
}

export async function tryInputs(operation: Operation, business: Business, context: StepContext): Promise<number> {
  const { resource } = OPERATIONS[operation];
  const basket: Basket = resource === 'cart' ? 'cart' : 'checkout';
  const creates = operation.startsWith('create_');
  // A sound request comes first. Were that refused, no other refusal would mean anything.
  const subject = resource === 'catalog' ? undefined : await business.open(basket);
  const id = creates ? undefined : subject?.id;
  const completes = operation === 'complete_checkout';
  if (completes) await business.ask({ operation: 'prepare_checkout', id });

  const bodies = await bodiesFor(operation, business, context, { id, currency: stringAt(subject?.body, 'currency') });
  for (const { body: one } of bodies) {
    const answer = await business.channel({ operation, id, body: one }, { deliberate: true });
    if (creates) await business.close(basket, answer);
    // A read shows whether a refusal has changed anything.
    else if (id && !stringAt(answer.body, 'id')) await business.channel({ operation: `get_${basket}`, id });
    if (completes && stringAt(answer.body, 'status')?.startsWith('complete')) break;
  }
  return bodies.length;
}

export const ucpInputs: StepKind = stepKind(
  {
    'ucp.inputs': z
      .enum(OPERATION_NAMES.filter((name) => OPERATIONS[name].hasBody))
      .describe('Sends an operation the requests that its schema gives, each odd in one place. The result is {sent}'),
  },
  async (step, context) => ({
    value: { sent: await tryInputs(step['ucp.inputs'], await businessOf(context), context) },
  }),
  (step) => needsFor(step['ucp.inputs']),
);
