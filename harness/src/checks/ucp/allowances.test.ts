import { expect, test } from 'vitest';
import { complete, error, get, lines, statusOf, update } from '../../../test/call-traces.ts';

const create = (body, reply) => ['create_checkout', reply, body];
const [BASKET, NONE] = [lines(1), { line_items: [] }];
const CLAIM = { context: { eligibility: ['org.school.student'] } };
const HINT = { context: { payment: [{ handler: 'com.example.pay' }] } };
const READY = { status: 'ready_for_complete' };
const ACTING = { status: 'incomplete', actions: { 'com.shop.student': [{ id: 'a' }] } };
const LOST = complete({}, { status: 504 });
const mailing = (email) => ({ buyer: { email } });
const warning = (code) => ({ messages: [{ type: 'warning', code }] });
const convert = (reply) => [['get_cart', BASKET], create({ cart_id: 'c' }, { id: 'k', ...reply })];
const method = (members) => ({ fulfillment: { methods: [{ type: 'pickup', ...members }] } });
const store = (name) => method({ selected_destination_id: 's', destinations: [{ id: 's', name }] });
const SELECTING = { ...BASKET, ...method({ selected_destination_id: 's' }) };
const SELECTION = '$.fulfillment.methods[0].selected_destination_id';
const advertised = (available) => [
  'search_catalog',
  { products: [{ variants: [{ id: 'tea', ...method({ location: 's', availability: { available } }) }] }] },
];

/** What a check allows, beside the nearest thing that it does not. By check: what happens, its status, and the calls. */
const CASES = {
  'unknown-claim-blocks-nothing': [
    ['a context for a claim alone', 'passed', [create(BASKET, {}), create({ ...BASKET, ...CLAIM }, {})]],
    ['the same with an error', 'failed', [create(BASKET, {}), create({ ...BASKET, ...CLAIM }, error())]],
  ],
  'unknown-input-ignored': [
    ['an error for a hint alone', 'failed', [create(BASKET, {}), create({ ...BASKET, ...HINT }, error())]],
    [
      'an error for an instrument that is left out',
      'inapplicable',
      [
        create({ ...BASKET, context: {}, payment: { instruments: [] } }, {}),
        create({ ...BASKET, ...HINT }, error('$.payment')),
      ],
    ],
  ],
  'update-replaces': [
    ['an address that goes', 'passed', [create(mailing('Ada@b.example'), {}), update(BASKET, {})]],
    [
      'one that stays in lower case',
      'failed',
      [create(mailing('Ada@b.example'), {}), update(BASKET, mailing('ada@b.example'))],
    ],
  ],
  'handoff/items-preserved': [
    ['a quantity that changes without a word', 'failed', [create(lines(3), BASKET)]],
    [
      'one with an info message on its line',
      'warned',
      [create(lines(3), { ...BASKET, messages: [{ type: 'info', code: 'rounded', path: '$.line_items[0]' }] })],
    ],
  ],
  'blocking-action-named': [
    [
      'a verification that selects no Action',
      'failed',
      [complete({ ...ACTING, ...error(undefined, 'verification_required') })],
    ],
    [
      'one that needs the buyer',
      'inapplicable',
      [
        complete({
          ...ACTING,
          ...error(undefined, 'verification_required', 'requires_buyer_input'),
          status: 'requires_escalation',
        }),
      ],
    ],
  ],
  'handoff/retry-keeps-key': [
    ['a new key for a checkout that has stayed ready', 'failed', [LOST, get(READY), complete({})]],
    [
      'one for a checkout that is ready again',
      'inapplicable',
      [LOST, get({ status: 'complete_in_progress' }), get(READY), complete({})],
    ],
  ],
  'cart-wins-over-request': [
    ['an item that is sold out, without a path', 'inapplicable', convert({ ...NONE, ...warning('out_of_stock') })],
    ['one that goes beside another warning', 'failed', convert({ ...NONE, ...warning('late_delivery') })],
  ],
  'named-destination-kept': [
    ['another store in Japanese', 'failed', [get(store('渋谷店')), update(SELECTING, store('新宿店'))]],
    ['the same one in another script', 'passed', [get(store('Shibuya')), update(SELECTING, store('渋谷店'))]],
    ['the same one without its accent', 'passed', [get(store('Zürich')), update(SELECTING, store('Zurich'))]],
    ['a final refusal in the first answer', 'failed', [update(SELECTING, error(SELECTION, 'x', 'unrecoverable'))]],
    ['an advertised store that is invalid', 'failed', [advertised(true), create(SELECTING, error(SELECTION))]],
    ['one that was unavailable', 'passed', [advertised(false), create(SELECTING, error(SELECTION))]],
    [
      'a store as an address in a completed checkout',
      'failed',
      [complete({ status: 'completed', ...method({ destinations: [{ type: 'shipping_address' }] }) })],
    ],
  ],
};

const cases = Object.entries(CASES).flatMap(([id, all]) => all.map((one) => [id, ...one]));

test.each(cases)('%s: %s has %s', async (id, _, status, calls) => {
  expect(await statusOf(id, calls)).toBe(status);
});
