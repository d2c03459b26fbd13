import { at, type JsonObject, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import * as z from 'zod';
import { NO_CURRENCY } from '../../checks/ucp/generated/inputs.ts';
import type { ShopDetails } from '../../testbed/sample.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Basket, type Business, businessOf, needsFor } from './business.ts';
import { casesOf } from './cases.ts';
import { type Input, inputsFor } from './inputs.ts';

/** Only from this release on do the schemas say that an amount ends at 53 bits, and so how such a quantity must fare. */
const BOUNDED_SINCE = '2026-08-25';

const TOTALS = ['subtotal', 'total'].map((type) => ({ type, amount: 1 }));

/** Members of an answer that no request has, with values that would be worth a platform's while. */
const BUSINESS_MEMBERS: readonly JsonObject[] = [
  {
    id: 'chosen-by-the-platform',
    status: 'completed',
    order: { id: 'made-up', permalink_url: 'https://example.com/' },
  },
  { totals: TOTALS, expires_at: '2999-01-01T00:00:00Z', discounts: { applied: [{ title: 'Made up', amount: 1 }] } },
  { currency: NO_CURRENCY },
];

/** What no change to one member gives: a price of the platform's own, a bad line behind a good one, and one id twice. */
function oddLines({ item, otherItem = item }: ShopDetails): JsonObject[] {
  const good = { item: { id: item }, quantity: 1 };
  return [
    { line_items: [{ item: { id: item, price: 1 }, quantity: 1, totals: TOTALS }] },
    { line_items: [good, { item: { id: otherItem }, quantity: -1 }] },
    { line_items: [good, good].map((line) => ({ ...line, id: 'twice' })) },
  ];
}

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

/** The checkout or cart that a request is for. */
interface Subject {
  id?: string;
  currency?: string;
}

/** The schema of an operation's requests at this business, and a valid one with these further members. */
export async function modelOf(
  operation: Operation,
  business: Business,
  context: StepContext,
  { id, currency }: Subject,
  members?: JsonObject,
): Promise<{ schema: z.ZodType; example: unknown }> {
  const { release, profile } = await context.assistant.discovery.agreement();
  const negotiated = new Set<string>(DEFAULT_CAPABILITIES.filter((name) => at(capabilitiesIn(profile), name)));
  const schema = schemaOf(operation, 'request', negotiated, release) ?? z.unknown();
  const body = { ...(operation === 'update_cart' && { id }), ...exampleFor(operation, context.testbed.shop, business) };
  return { schema, example: release.writeRequest({ operation, id, body: { ...body, ...members } }, currency) };
}

/** The bodies to try, each with whether the schema forbids it. */
export async function bodiesFor(
  operation: Operation,
  business: Business,
  context: StepContext,
  subject: Subject,
): Promise<(Input & { forbidden: boolean })[]> {
  const { id } = subject;
  const { release } = await context.assistant.discovery.agreement();
  const { schema, example } = await modelOf(operation, business, context, subject);
  const largest = release.version >= BOUNDED_SINCE ? Number.MAX_SAFE_INTEGER : 2 ** 32 + 1;
  const plain = { ...objectAt(example), buyer: undefined, discounts: undefined, fulfillment: undefined };
  const extras = /^(create|update)_/.test(operation) ? [...BUSINESS_MEMBERS, ...oddLines(context.testbed.shop)] : [];
  const inputs = [
    // The spec says both that an update has an id and that it has none.
    ...inputsFor(schema, { example, largest }).filter(({ path }) => !id || path[0] !== 'id'),
    ...extras.map((members) => ({ path: [], body: { ...plain, ...members, ...(id && { id: at(example, 'id') }) } })),
  ];
  return inputs.map((one) => ({ ...one, forbidden: !schema.safeParse(parseJson(JSON.stringify(one.body))).success }));
}

export async function tryInputs(operation: Operation, business: Business, context: StepContext): Promise<number> {
  const { resource } = OPERATIONS[operation];
  const basket: Basket = resource === 'cart' ? 'cart' : 'checkout';
  const creates = operation.startsWith('create_');
  // No update that is tried leaves this as it is, so one that is stored and then refused shows.
  const members = operation.startsWith('update_') ? { ...business.lines([2]), buyer: context.testbed.shop.buyer } : {};
  // A sound request comes first. Were that refused, no other refusal would mean anything.
  const subject = resource === 'catalog' ? undefined : await business.open(basket, members);
  const id = creates ? undefined : subject?.id;
  const completes = operation === 'complete_checkout';
  if (completes) await business.ask({ operation: 'prepare_checkout', id });

  const bodies = await bodiesFor(operation, business, context, { id, currency: stringAt(subject?.body, 'currency') });
  const sorted = bodies.toSorted((a, b) => Number(b.forbidden) - Number(a.forbidden));
  const read = (): Promise<unknown> => business.channel({ operation: `get_${basket}`, id });
  let unread = false;
  for (const [place, { path, body }] of casesOf([...sorted.entries()], context)) {
    const answer = await business.channel({ operation, id, body }, { deliberate: true });
    if (creates) await business.close(basket, answer);
    // After the last input for each member, a read shows whether the refusals have changed anything.
    const last = sorted[place + 1]?.path.join() !== path.join() || context.testbed.tap.cases.only;
    const refused = Boolean(id) && !stringAt(answer.body, 'id');
    if (refused && last) await read();
    unread = refused && !last;
    if (completes && stringAt(answer.body, 'status')?.startsWith('complete')) break;
  }
  // A share may end between the inputs for one member.
  if (unread) await read();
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
