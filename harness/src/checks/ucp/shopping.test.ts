import { expect, test } from 'vitest';
import { complete, error, get, lines, statusOf, update } from '../../../test/call-traces.ts';
import { answer } from '../../../test/traces.ts';

const UCP = { version: '2026-08-25' };
const DAY = 24 * 3_600_000;
const create = (body, reply, other) => ['create_checkout', reply, body, other];
const pay = (token, reply, other) => ['complete_checkout', reply, { payment: { token } }, other];
const note = (type, code, path) => ({ messages: [{ type, code, path }] });
const totals = (amounts) => ({ totals: Object.entries(amounts).map(([type, amount]) => ({ type, amount })) });
const unit = (name, scale) => ({ quantity_unit: { unit: name, scale } });
const costing = (amounts) => ({
  line_items: [{ ...lines(150, { price: 79, ...unit('LBR', 2) }).line_items[0], ...totals(amounts) }],
});
const method = (members) => ({ fulfillment: { methods: [members] } });
const shipped = (street_address) =>
  method({ type: 'shipping', selected_destination_id: 'd', destinations: [{ id: 'd', street_address }] });
const option = (title, plain) => ({ title, description: { plain }, ...totals({ total: 500 }) });
const listed = (...options) => [
  'search_catalog',
  { products: [{ variants: [{ id: 'tea', price: { currency: 'USD' }, ...method({ options }) }] }] },
];
const available = (description) => get({ fulfillment: { available_methods: [{ description }] } });
const claiming = (claim) => ({ context: { eligibility: [claim] }, buyer: { first_name: 'Ada', last_name: 'Byron' } });
const acting = (type) => ({ ...claiming('org.school.student'), actions: { [type]: [{ id: 'a' }] } });
const INVALID = error('$.context.eligibility[0]', 'eligibility_invalid');
const LOST = { status: 504 };
const READY = { status: 'ready_for_complete' };
const BUSY = { status: 'complete_in_progress', ...lines(1) };
const ESCALATED = { status: 'requires_escalation', continue_url: 'https://shop.example/go' };
const PLACED = { status: 'completed', currency: 'USD', order: { id: 'c' }, ...lines(1) };
const CART = { ...lines(1), buyer: { email: 'a@b.example' } };
const CODE = { discounts: { codes: ['TEN'], applied: [{ code: 'TEN' }] } };
const OFF = { granted: false, source: 'business' };
const convert = (reply) => create({ cart_id: 'c' }, { id: 'k', status: 'incomplete', ...reply });

const webhook = (id, order, status = 200, at = 0) => ({
  operation: 'order_webhook',
  from: 'checkout',
  to: 'assistant',
  at,
  request: {
    method: 'POST',
    url: 'https://platform.example/hook',
    headers: { 'webhook-id': id, 'webhook-timestamp': '1800000000' },
    body: JSON.stringify({ ucp: UCP, id: 'c', ...order }),
  },
  response: answer(status, {}),
});
const rpc = (operation, request, reply) => ({
  operation,
  request: {
    method: 'POST',
    url: 'https://shop.example/mcp',
    headers: {},
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, ...request }),
  },
  response: answer(200, { jsonrpc: '2.0', id: 1, ...reply }),
});
const refused = (data) =>
  rpc(
    'get_checkout',
    { method: 'tools/call', params: { name: 'get_checkout', arguments: { id: 'c' } } },
    { error: { code: -32000, message: 'No.', data } },
  );

/** By check: what happens, its status, and the calls. */
const CASES = {
  'other-unit-not-reinterpreted': [
    ...[
      [125, 'passed'],
      [275, 'failed'],
    ].map(([quantity, status]) => [
      `2.75 lb as ${quantity / 100} kg`,
      status,
      [
        create(lines(275, unit('LBR', 2)), {
          ...lines(quantity, unit('KGM', 2)),
          ...note('warning', 'quantity_unit_converted'),
        }),
      ],
    ]),
    [
      'a refusal that takes the quantity',
      'failed',
      [get(lines(1)), update(lines(5, unit('LBR', 2)), { ...lines(5), ...error('$.line_items[0]') })],
    ],
    [
      'a conversion that leaves the old quantity',
      'failed',
      [
        get(lines(150, unit('KGM', 2))),
        update(lines(275, unit('LBR', 2)), {
          ...lines(150, unit('KGM', 2)),
          ...note('warning', 'quantity_unit_converted'),
        }),
      ],
    ],
  ],
  'line-priced-by-whole-unit': [
    ['a total rounded up', 'passed', [get(costing({ subtotal: 119, total: 119 }))]],
    ['a total that ignores the scale', 'failed', [get(costing({ subtotal: 119, total: 11850 }))]],
    ['a total with the tax', 'passed', [get({ ...costing({ subtotal: 119, total: 129 }), ...totals({ tax: 10 }) })]],
  ],
  'handoff/items-preserved': [
    ['a revision beside any info', 'failed', [create(lines(137), { ...lines(125), ...note('info', 'free_shipping') })]],
    [
      'one that an info explains',
      'inapplicable',
      [create(lines(137), { ...lines(125), ...note('info', 'revised', '$.line_items[0].quantity') })],
    ],
  ],
  'handoff/retry-keeps-key': [
    ['another token under a new key', 'failed', [pay('a', {}, LOST), pay('b', PLACED)]],
    ['the same after a read', 'inapplicable', [pay('a', {}, LOST), get(READY), pay('b', PLACED)]],
    ['the same token after a read', 'failed', [pay('a', {}, LOST), get(READY), pay('a', PLACED)]],
    [
      'one after a failure has shown',
      'inapplicable',
      [pay('a', {}, LOST), get({ status: 'incomplete' }), pay('a', PLACED)],
    ],
  ],
  'checkout-in-progress-refuses-update': [
    [
      'an instrument taken over',
      'failed',
      [
        get(BUSY),
        update(
          { payment: { instruments: [{ id: 'i' }] } },
          { ...BUSY, ...error(), payment: { instruments: [{ id: 'i' }] } },
        ),
      ],
    ],
  ],
  'accepted-completion-needs-no-update': [
    ['an error at the buyer', 'failed', [complete({ ...BUSY, ...acting('com.shop.age'), ...error('$.buyer.email') })]],
    [
      'one that stays from a late update',
      'passed',
      [update({}, { ...BUSY, ...error('$.buyer') }), get({ ...BUSY, ...acting('com.shop.age'), ...error('$.buyer') })],
    ],
  ],
  'blocking-action-named': [
    ...[
      [READY, 'failed'],
      [BUSY, 'passed'],
    ].map(([before, status]) => [
      `a completion held up in progress, after ${before.status}`,
      status,
      [get(before), complete({ ...BUSY, ...acting('com.shop.age'), ...error("$.actions['com.shop.age'][0]") })],
    ]),
  ],
  'escalation-handed-over': [
    ['a completion in place of a handover', 'warned', [get(ESCALATED), complete(ESCALATED)]],
    ['one after the buyer has acted', 'inapplicable', [get(ESCALATED), complete(PLACED)]],
  ],
  'message-path-valid': [
    ["a path from the request's root", 'failed', [get(error('$.checkout.buyer.email'))]],
    ['one to a member that is missing', 'passed', [get(error('$.buyer.email'))]],
  ],
  'unproven-claim-only-reported': [
    [
      "an error that misses its claim's Action",
      'failed',
      [complete({ ...acting('org.school.student_check'), ...INVALID })],
    ],
    ['one beside another Action', 'passed', [complete({ ...acting('com.shop.age_verification'), ...INVALID })]],
    [
      'an error under another code',
      'failed',
      [complete({ discounts: { applied: [{ provisional: true }] }, ...error('$.context.eligibility[0]') })],
    ],
  ],
  'claim-names-no-buyer': [
    ['a name in the claim', 'failed', [create(claiming('com.club.ada_byron'), {})]],
    ['a brand of that name', 'passed', [create(claiming('com.adabyron.gold'), {})]],
  ],
  'checkout-deterministic': [
    [
      'one update with two totals',
      'failed',
      [1, 2].flatMap((total) => [
        create(lines(1), { ...READY, id: `c${total}` }),
        update(
          lines(2),
          { ...READY, id: `c${total}`, ...totals({ total }) },
          { url: `https://shop.example/checkout-sessions/c${total}` },
        ),
      ]),
    ],
  ],
  'update-replaces': [
    ['an email that outlives a read and an update', 'failed', [create(CART, CART), get(CART), update(lines(1), CART)]],
  ],
  'repeat-replayed': [
    [
      'a replay with another link',
      'failed',
      ['a', 'b'].map((continue_url) => create(lines(1), { continue_url }, { key: 'k' })),
    ],
    [
      'one that says so',
      'passed',
      [{}, note('info', 'replayed')].map((reply) => create(lines(1), reply, { key: 'k' })),
    ],
  ],
  'mcp-outcome-is-result': [
    ['an envelope in an error', 'failed', [refused({ ucp: UCP, ...error(undefined, 'region_blocked') })]],
    ['a request that was not processed', 'inapplicable', [refused({ ucp: UCP, ...error(undefined, 'rate_limited') })]],
  ],
  'cart-wins-over-request': [
    ['a buyer that is lost', 'failed', [['get_cart', CART], convert(lines(1))]],
    ['one that is kept', 'passed', [['get_cart', CART], convert(CART)]],
  ],
  'cart-codes-carried': [
    ['a code that is lost', 'failed', [['get_cart', CODE], convert({})]],
    ['one that has expired', 'passed', [['get_cart', CODE], convert(note('warning', 'discount_code_expired'))]],
  ],
  'cancel-returns-cart': [
    [
      'a cart without its buyer',
      'failed',
      [
        ['get_cart', CART],
        ['cancel_cart', lines(1)],
      ],
    ],
  ],
  'order-keeps-its-lines': [
    ['a line that an event drops', 'failed', [webhook('1', lines(1)), webhook('2', { line_items: [] })]],
    [
      'an old event that comes again',
      'passed',
      [
        webhook('1', { line_items: [] }),
        webhook('2', lines(1)),
        ['get_order', lines(1)],
        webhook('1', { line_items: [] }),
      ],
    ],
    ["an order without its checkout's item", 'failed', [complete(PLACED), ['get_order', lines(1, { id: 'mug' })]]],
  ],
  'handoff/currency-preserved': [
    [
      'a later event in euros',
      'failed',
      [complete(PLACED), webhook('1', { currency: 'USD' }), webhook('2', { currency: 'EUR' })],
    ],
  ],
  'webhook-retried': [
    [
      'a second event that is given up',
      'failed',
      [webhook('1', {}), webhook('2', lines(1), 503), get({}, { at: 2 * DAY })],
    ],
    ['one that comes again', 'passed', [webhook('1', {}), webhook('2', lines(1), 503), webhook('2', lines(1))]],
  ],
  'named-destination-kept': [
    ['another house under the id', 'failed', [update(shipped('12 Mill St'), shipped('99 Dock Rd'))]],
    ['a tidied street', 'passed', [update(shipped('Apt 4, 12 Mill St'), shipped('12 MILL STREET'))]],
  ],
  'option-titles-distinct': [
    ['two alike in the catalog', 'failed', [listed(option('Post', 'Slow'), option('Post', 'Fast'))]],
  ],
  'option-description-adds': [
    ['the title in a sentence', 'warned', [listed(option('Express Shipping', 'Express shipping in two days'))]],
    ['the price', 'warned', [listed(option('Express', 'Two days, for $5'))]],
    ['a word of the title', 'passed', [listed(option('Pickup', 'Ready for pickup at 5'))]],
  ],
  'available-method-described': [
    ['a label', 'warned', [available('Store pickup')]],
    ['a sentence without spaces', 'passed', [available('本日午後2時に渋谷店で受け取れます')]],
  ],
  'consent-confirmed-as-advertised': [
    ['an empty map', 'failed', [get({ buyer: { consent: { a: OFF } } }), update({ buyer: { consent: {} } }, {})]],
  ],
};

const cases = Object.entries(CASES).flatMap(([id, all]) => all.map((one) => [id, ...one]));

test.each(cases)('%s: %s has %s', async (id, _, status, calls) => {
  expect(await statusOf(id, calls)).toBe(status);
});
