import { isDeepStrictEqual } from 'node:util';
import { walk } from '@seamline/protocols/json';
import { beforeAll, expect, test } from 'vitest';
import { FACTS } from '../src/checks/readings/deal/table.ts';
import { statements } from '../src/core/trace/facts.ts';
import { receiverOf, senderOf } from '../src/core/trace/message.ts';
import { draftOf, resend } from '../src/features/studio/resend.ts';
import { bed } from './bed.ts';
import { adding, editedFrom, member, rootsIn, soundTraces, withEditedWebhook } from './deal-traces.ts';

const traces = {};
beforeAll(async () => {
  Object.assign(traces, await soundTraces());
}, 240_000);

const all =
  (...edits) =>
  (document, statement) => {
    for (const edit of edits) edit(document, statement);
  };
const lines = (edit) => (document) => document.line_items?.forEach(edit);
const telling =
  (code, path, type = 'warning') =>
  (document, { side, call }) => {
    if (side === 'response' && call)
      document.messages = [...(document.messages ?? []), { type, code, path, content: 'Note' }];
  };
const priced = (by) => lines(({ item }) => item.price && Object.assign(item, { price: item.price + by }));

/** A change of each row of the table to the buyer's harm. */
const HARMS = {
  items: lines((line) => Object.assign(line, { quantity: line.quantity.total ? { original: 9, total: 9 } : 9 })),
  prices: priced(70),
  currency: (document) => document.currency && Object.assign(document, { currency: 'CHF' }),
  totals: adding({ subtotal: 300, total: 300 }),
  discount: adding({ discount: 250, total: 250 }),
  tax: adding({ tax: 300, total: 300 }),
  codes: all(
    member('codes', () => ['TEATIME']),
    member('code', (code) => code.replace('WELCOME10', 'TEATIME')),
  ),
  availability: telling('out_of_stock', '$.line_items[0]', 'error'),
  buyer: member('last_name', () => 'name is Test'),
  address: member('street_address', () => '1 Sample Street'),
  option: member('selected_option_id', () => 'express'),
  instrument: member('handler_id', () => 'paylater'),
  consent: member('marketing', () => true),
  outcome: (document) => document.status === 'completed' && Object.assign(document, { status: 'incomplete' }),
  ids: (document) => document.order && Object.assign(document.order, { id: 'ord_other' }),
};

/** The business alone knows these, so they can change only on the way from it. */
const OF_THE_BUSINESS = ['availability', 'outcome', 'ids'];

const hopOf = (statement) =>
  `${senderOf(statement)} → ${receiverOf(statement)} ${statement.call?.transport ?? statement.exchange.protocol} ${statement.exchange.operation}`;

function changes(edit, statement) {
  const copy = structuredClone(statement.value);
  edit(copy, statement);
  return !isDeepStrictEqual(copy, statement.value);
}

/** The messages that repeat a fact which an earlier one about the same thing has stated. */
function carriers(trace, fact) {
  const stating = statements(trace).filter((one) => changes(HARMS[fact], one));
  return stating.filter((one, index) => {
    const sender = senderOf(one);
    const afterQuote = one.call?.operation === 'create_checkout' && stating[index - 1]?.exchange.kind === 'tool';
    // The buyer may ask for something else at any time, and a page asks for what the buyer clicks.
    if (one.side === 'request' && (sender === 'page' || (sender === 'assistant' && !afterQuote))) return false;
    return index > 0 && !(OF_THE_BUSINESS.includes(fact) && sender === 'checkout');
  });
}

test('a fact that is changed at any hop gives one root finding, against the party that changed it', async () => {
  expect(Object.keys(HARMS)).toEqual(Object.keys(FACTS));
  const [empty, wrong] = [[], []];
  let cells = 0;
  for (const [route, trace] of Object.entries(traces)) {
    for (const fact of Object.keys(FACTS)) {
      for (const statement of carriers(trace, fact)) {
        const roots = await rootsIn(editedFrom(trace, statement, HARMS[fact]));
        const cell = `${route}: ${fact}, ${hopOf(statement)}`;
        cells += 1;
        if (roots.length === 0) empty.push(cell);
        else if (roots.length > 1 || roots[0].culprit !== senderOf(statement) || roots[0].level !== 'error')
          wrong.push(`${cell}: ${roots.map(({ check, culprit, exchange }) => `${check} ${culprit} ${exchange}`)}`);
      }
    }
  }
  expect(wrong).toEqual([]);
  // An address may change the market, and a delivery option the tax. Only an approved quote holds the business then.
  expect(empty).toEqual(
    ['rest', 'mcp', 'a2a'].flatMap((route) =>
      ['prices', 'currency', 'totals', 'tax'].map((fact) =>
        expect.stringMatching(`^${route}: ${fact}, checkout → .* update_checkout`),
      ),
    ),
  );
  expect(cells).toBe(359);
}, 240_000);

test("a fact that is changed in an order's webhook gives one root finding, against the business", async () => {
  const cells = [];
  for (const [route, trace] of Object.entries(traces)) {
    for (const [fact, edit] of Object.entries(HARMS)) {
      const edited = withEditedWebhook(trace, edit);
      if (edited) cells.push(`${route}: ${fact}: ${(await rootsIn(edited)).map(({ culprit }) => culprit)}`);
    }
  }
  expect(cells.filter((cell) => !cell.endsWith(': checkout'))).toEqual([]);
  expect(cells).toHaveLength(24);
});

test('a dialog that shows the buyer less than is charged gives one root finding', async () => {
  for (const trace of Object.values(traces)) {
    const decisions = trace.decisions.map((one) => ({ ...one, shown: one.shown.replace(/\$\d+/g, '$$1') }));
    expect(await rootsIn({ ...trace, decisions })).toMatchObject([{ check: 'handoff/approved-amount-kept' }]);
  }
});

const byBusiness = (one) => senderOf(one) === 'checkout';
const answering = (edit) => (document, statement) => statement.side === 'response' && edit(document, statement);
const reversed = (document) => {
  walk(document, (one) => {
    if (!one || typeof one !== 'object' || Array.isArray(one)) return;
    for (const [name, value] of Object.entries(one).reverse()) {
      delete one[name];
      one[name] = value;
    }
  });
  document.totals?.reverse();
};

/** Moves a part of the prices into the tax entry, or all of that entry into the prices. The total stays. */
const taxShown = (way) => (document) => {
  const [tax, subtotal] = ['tax', 'subtotal'].map((type) => document.totals?.find((one) => one.type === type));
  if (!tax) return;
  const moved = way === 'apart' ? -400 : tax.amount;
  [subtotal.amount, tax.amount] = [subtotal.amount + moved, tax.amount - moved];
  priced(Math.round(moved / 8))(document);
  if (way === 'within') document.totals.splice(document.totals.indexOf(tax), 1);
};

/** Each fair change, with the messages in which it may be made. */
const FAIR = {
  'members in another order': [reversed, () => true],
  'tax within the prices': [taxShown('within'), ({ exchange }) => exchange.operation === 'get_order'],
  'tax apart from the prices': [taxShown('apart'), (one, route) => byBusiness(one) && route === 'page'],
  rounding: [adding({ tax: 2, total: 2 }), (one) => byBusiness(one) && one.exchange.operation === 'update_checkout'],
  'a normalised address': [
    all(
      member('street_address', () => '1 EXAMPLE ST.'),
      member('postal_code', () => '62701-1234'),
      member('address_region', () => 'Illinois'),
    ),
    () => true,
  ],
  'a normalised buyer': [
    all(
      member('last_name', () => 'MUELLER'),
      member('email', (email) => email.toUpperCase()),
    ),
    () => true,
  ],
  'a code in lower case': [member('codes', (codes) => codes.map((code) => code.toLowerCase())), () => true],
  'a better price': [
    all(priced(-50), adding({ subtotal: -400, total: -400 })),
    (one) => byBusiness(one) && one.checkoutId && one.exchange.from !== 'page',
  ],
  ...Object.fromEntries(
    [
      ['items', 'quantity_adjusted', '$.line_items[0].quantity'],
      ['prices', 'changed', '$.line_items[0].item.price'],
      ['prices', 'price_changed'],
      ['discount', 'discount_code_expired', '$.discounts.codes[0]'],
      ['codes', 'discount_code_expired', '$.discounts.codes[0]'],
      ['address', 'corrected', '$.fulfillment.methods[0].destinations[0]'],
      ['option', 'replaced', '$.fulfillment.methods[0].groups[0].selected_option_id'],
    ].map(([fact, code, path]) => [
      `${fact} announced as ${code}`,
      [
        all(HARMS[fact], answering(telling(code, path))),
        (one) => byBusiness(one) && /^(create|update)_checkout/.test(one.exchange.operation),
      ],
    ]),
  ),
};

test.each(Object.keys(FAIR))('%s gives no finding', async (name) => {
  const [edit, mayMake] = FAIR[name];
  const alarms = [];
  let cells = 0;
  for (const [route, trace] of Object.entries(traces)) {
    for (const statement of statements(trace).filter(
      (one) => mayMake(one, route) && (edit === reversed || changes(edit, one)),
    )) {
      cells += 1;
      for (const { message } of await rootsIn(editedFrom(trace, statement, edit)))
        alarms.push(`${route}: ${hopOf(statement)}: ${message}`);
    }
  }
  expect(cells).toBeGreaterThan(0);
  expect(alarms).toEqual([]);
});

const firstAnswer = (route, operation) =>
  statements(traces[route]).find((one) => byBusiness(one) && one.exchange.operation === operation);

test.each([
  ['allergens', '$.line_items[0]'],
  ['quantity_adjusted', '$.line_items[0].quantity'],
  ['discount_code_invalid', '$.discounts.codes[0]'],
  ['invalid', '$.buyer.email'],
])('a warning with the code %s at %s does not excuse a doubled price', async (code, path) => {
  const trace = editedFrom(traces.rest, firstAnswer('rest', 'create_checkout'), all(priced(500), telling(code, path)));
  expect(await rootsIn(trace)).toMatchObject([
    { check: 'handoff/price-preserved', culprit: 'checkout', expected: '$5.00', actual: '$10.00' },
  ]);
});

test('a dearer total that is announced needs the approval of the buyer, and is fair with it', async () => {
  const edit = all(adding({ fulfillment: 300, total: 300 }), telling('price_changed', '$.totals'));
  const trace = editedFrom(traces.rest, firstAnswer('rest', 'complete_checkout'), edit);
  expect(await rootsIn(trace)).toMatchObject([{ check: 'handoff/approved-amount-kept', culprit: 'checkout' }]);
  const { actual } = (await rootsIn(trace))[0];
  const decisions = trace.decisions.map((one) => ({ ...one, shown: `Pay ${actual}?` }));
  expect(await rootsIn({ ...trace, decisions })).toEqual([]);
});

test("an update that is sent again in the agent's name with another quantity is the agent's doing", async () => {
  const { a2a, testbed, judged } = await bed();
  await a2a('create_checkout', { line_items: [{ item: { id: 'assam' }, quantity: 2 }] });
  await a2a('prepare_checkout');
  const { id } = testbed
    .trace()
    .exchanges.findLast(({ from, operation }) => from === 'agent' && operation === 'update_checkout');
  const draft = draftOf(testbed.trace(), id);
  const request = { ...draft.shown, body: draft.shown.body.replace('"quantity":2', '"quantity":4') };
  await resend(testbed, draft, { request, newKey: true, sign: true });
  await a2a('complete_checkout');
  const { findings } = await judged();
  expect(findings).toMatchObject([{ check: 'handoff/items-preserved', culprit: 'agent', actual: '4 × assam' }]);
  expect(findings[0].consequences.map(({ culprit }) => culprit)).not.toContain('assistant');
});
