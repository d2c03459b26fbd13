import { expect, test } from 'vitest';
import { complete, error, get, lines, PLATFORM, statusOf, update } from '../../../test/call-traces.ts';

const APRIL = '2026-04-08';
const CHECKOUT = 'dev.ucp.shopping.checkout';

const profile = (ucp) => ['profile', { ucp }];

const acting = (...ids) => ({ status: 'incomplete', actions: { 'com.shop.age': ids.map((id) => ({ id })) } });
const ACTION = "$.actions['com.shop.age'][0]";
const listing = (name) => ({ ucp: { capabilities: { [CHECKOUT]: [{}], [name]: [{}] } } });
const BUSY = { status: 'complete_in_progress', expires_at: '1970-01-01T01:00:00Z', ...lines(1) };
const HOUR = 3_600_000;
const constrained = (request_constraints) => ({ ucp: { request_constraints } });
const ONE_EACH = { path: '$.line_items[*]', properties: { quantity: { const: 1 } } };
const policy = (plain, ...applies_to) => ({
  type: 'com.shop.returns',
  description: { plain },
  ...(applies_to[0] && { applies_to }),
});
const disclosure = (code, content) => [
  { type: 'warning', presentation: 'disclosure', path: '$.line_items[0]', code, content },
];
const pickup = (selected_destination_id, ...destinations) => ({
  fulfillment: {
    methods: [{ type: 'pickup', selected_destination_id, destinations: destinations[0] && destinations }],
  },
});
const [MILL, DOCK] = ['Mill', 'Dock'].map((name) => ({ id: name.toLowerCase(), name }));
const SELECTION = '$.fulfillment.methods[0].selected_destination_id';
const offering = (location) => ({
  products: [{ variants: [{ id: 'tea', fulfillment: { methods: [{ type: 'pickup', location }] } }] }],
});
const consent = (choices) => ({ buyer: { consent: choices } });
const [OFF, ON] = [
  { granted: false, source: 'business' },
  { granted: true, source: 'platform' },
];
const KILOS = { quantity_unit: { unit: 'KGM', scale: 3, display_text: 'kg' } };
const BY_POUND = { unit_price: { currency: 'USD', measure: { unit: 'LBR' }, reference: { unit: 'LBR' } } };
const settled = (unit) => ({ ...lines(1, BY_POUND), adjustments: [{ line_items: [{ id: 'l', measure: { unit } }] }] });
const handler = (name, schema) => profile({ payment_handlers: { [name]: [{ id: 'h', schema }] } });
const LACK = { messages: [{ type: 'warning', code: 'missing_consent_data', path: '$.buyer.phone_number' }] };

/** By check: what happens, its status in 2026-08-25, and the calls. */
const CASES = {
  'action-ids-stable': [
    ['two Actions with one id', 'failed', [get(acting('a', 'a'))]],
    ['an id that comes back', 'failed', [get(acting('a')), get({}), get(acting('a'))]],
    ['an id under another type', 'failed', [get(acting('a')), get({ actions: { 'com.shop.other': [{ id: 'a' }] } })]],
    ['the same work under a new id', 'warned', [get(acting('a')), get(acting('b'))]],
    ['one Action that stays, and one that is done', 'passed', [get(acting('a', 'b')), get(acting('a'))]],
  ],
  'actions-only-while-pending': [
    ['a ready checkout with an Action', 'failed', [get({ ...acting('a'), status: 'ready_for_complete' })]],
    ['an Action during a completion', 'passed', [get({ ...acting('a'), ...BUSY })]],
  ],
  'action-type-negotiated': [
    ["a type of an active vendor's", 'passed', [get({ ...acting('a'), ...listing('com.shop.identity') })]],
    ['a type of another vendor', 'failed', [get({ ...acting('a'), ...listing('com.shopper.identity') })]],
  ],
  'blocking-action-named': [
    ['a blocked completion without an error', 'failed', [complete(acting('a'))]],
    ['one that escalates', 'failed', [complete({ ...acting('a'), ...error(ACTION), status: 'requires_escalation' })]],
    ['one that is unrecoverable', 'failed', [complete({ ...acting('a'), ...error(ACTION, 'x', 'unrecoverable') })]],
    ['one that selects its Action', 'passed', [complete({ ...acting('a'), ...error(ACTION) })]],
    ['one that lacks an email', 'inapplicable', [complete({ ...acting('a'), ...error('$.buyer.email') })]],
    [
      'a quantity refused for an Action',
      'failed',
      [
        ['get_cart', { ...acting('a'), ...lines(1) }],
        ['update_cart', { ...acting('a'), ...lines(1), ...error(ACTION) }, lines(2)],
      ],
    ],
  ],
  'checkout-in-progress-refuses-update': [
    ['a changed buyer', 'failed', [get(BUSY), update(lines(1), { ...BUSY, ...error(), buyer: { email: 'x' } })]],
    ['a transport error', 'failed', [get(BUSY), update(lines(1), { code: 'in_progress' }, { status: 409 })]],
    ['an update that opens it again', 'warned', [get(BUSY), update(lines(2), { ...lines(2), status: 'incomplete' })]],
  ],
  'completion-awaited': [
    ['an update', 'failed', [get(BUSY), update(lines(2), BUSY)]],
    ['a poll after the expiry', 'failed', [get(BUSY), get(BUSY, { at: 2 * HOUR })]],
    ['a poll under the same key', 'failed', [complete(BUSY, { key: 'k' }), get(BUSY), complete(BUSY, { key: 'k' })]],
    ['a cancellation before a handover', 'warned', [get({ ...BUSY, continue_url: PLATFORM }), ['cancel_checkout', {}]]],
  ],
  'new-request-has-new-key': [
    [
      'a new attempt under the old key',
      'failed',
      [
        complete({ status: 'incomplete' }, { key: 'k' }),
        get({ status: 'ready_for_complete' }),
        complete({}, { key: 'k' }),
      ],
    ],
  ],
  'request-constraints-sound': [
    ['a keyword beyond the grammar', 'failed', [get(constrained({ properties: { quantity: { maximum: 1 } } }))]],
    ['a path that an id has broken', 'failed', [get(constrained({ path: "$.line_items[?@.id=='o'clock']" }))]],
    ['a path to a number', 'failed', [get({ ...lines(1), ...constrained({ path: '$.line_items[*].quantity' }) })]],
    [
      'two quantities for one line',
      'failed',
      [
        get({
          ...constrained(ONE_EACH),
          line_items: [{ quantity: 9, ...constrained({ properties: { quantity: { const: 9 } } }) }],
        }),
      ],
    ],
    [
      'a query that would run for hours',
      'passed',
      [
        get({
          ...lines(1, { id: 'a'.repeat(60) }),
          ...constrained({ path: "$.line_items[?match(@.item.id, '(a+)+b')]" }),
        }),
      ],
    ],
  ],
  'request-constraints-enforced': [
    ['a breach that is stored', 'failed', [get(constrained(ONE_EACH)), update(lines(2), lines(2))]],
    ['one that is revised', 'passed', [get(constrained(ONE_EACH)), update(lines(2), lines(1))]],
    [
      'a constraint that a later answer has cleared',
      'inapplicable',
      [get(constrained(ONE_EACH)), get({}), update(lines(2), lines(2))],
    ],
    [
      'a completion that meets no branch',
      'failed',
      [
        get(constrained({ path: '$.payment', anyOf: [{ required: ['a'] }, { required: ['b'] }] })),
        complete({ status: 'completed' }),
      ],
    ],
  ],
  'policies-unambiguous': [
    [
      'two sets that overlap',
      'failed',
      [get({ ...lines(1), policies: [policy('a', '$.line_items[*]'), policy('b', '$.line_items[?@.id]')] })],
    ],
    [
      'a line named beside a set',
      'passed',
      [get({ ...lines(1), policies: [policy('a', '$.line_items[*]'), policy('b', '$.line_items[0]')] })],
    ],
  ],
  'disclosure-pairs-with-policy': [
    [
      'another code',
      'failed',
      [get({ ...lines(1), policies: [policy('a')], messages: disclosure('final_sale', 'a') })],
    ],
    [
      'no policy behind it',
      'warned',
      [get({ ...lines(1), messages: disclosure('dev.ucp.shopping.policy.return', 'a') })],
    ],
  ],
  'protocol-member-sound': [
    ['ucp.ucp', 'failed', [get({ ucp: { ucp: {} } })]],
    ["an extension's data in a line's ucp", 'failed', [get({ line_items: [{ ucp: { 'com.shop.note': 1 } }] })]],
    ['a key ranked twice', 'failed', [profile({ services: { a: [] }, map_order: { services: ['a', 'a'] } })]],
    ['a key named ucp in attribution', 'passed', [get({ attribution: { ucp: 'x' }, ucp: { future: 1 } })]],
  ],
  'unknown-input-ignored': [
    ['a valid profile called malformed', 'failed', [get({ code: 'profile_malformed' }, { status: 422 })]],
    ['an error at a payment hint', 'failed', [update({ context: { payment: [] } }, error('$.context.payment[0]'))]],
  ],
  'named-destination-kept': [
    ['another store', 'failed', [update(pickup('mill'), pickup('dock', DOCK))]],
    [
      'another store under the id',
      'failed',
      [get(pickup(undefined, MILL)), update(pickup('mill'), pickup('mill', { ...DOCK, id: 'mill' }))],
    ],
    ['a selection that is not listed', 'failed', [update(pickup('mill'), pickup('mill', DOCK))]],
    [
      'a selection dropped without a word',
      'failed',
      [get(pickup(undefined, DOCK)), update(pickup('mill'), pickup(undefined, DOCK))],
    ],
    [
      'a refusal that keeps the old store',
      'passed',
      [get(pickup('dock', DOCK)), update(pickup('mill'), { ...pickup('dock', DOCK), ...error(SELECTION) })],
    ],
    [
      'an advertised store called unknown',
      'failed',
      [['search_catalog', offering('mill')], update({ ...lines(1), ...pickup('mill') }, error(SELECTION, 'not_found'))],
    ],
    [
      'a hint that outranks the filter',
      'failed',
      [
        [
          'search_catalog',
          offering('dock'),
          { context: { location: 'dock' }, filters: { fulfills_to: { location: 'mill' } } },
        ],
      ],
    ],
  ],
  'consent-confirmed-as-advertised': [
    [
      'a segment left out',
      'failed',
      [get(consent({ a: { ...OFF, segments: { b: OFF } } })), update(consent({ a: ON }), {})],
    ],
    ['a purpose made up', 'failed', [get(consent({ a: OFF })), update(consent({ a: OFF, b: ON }), {})]],
    [
      "a change in the business's name",
      'failed',
      [get(consent({ a: OFF })), update(consent({ a: { ...OFF, granted: true } }), {})],
    ],
  ],
  'consent-options-stable': [
    [
      'a purpose taken up',
      'failed',
      [get(consent({ a: OFF })), update(consent({ a: OFF, b: ON }), consent({ a: OFF, b: ON }))],
    ],
    ['a purpose left out', 'failed', [get(consent({ a: OFF, b: OFF })), get(consent({ a: OFF }))]],
  ],
  'consent-data-awaited': [
    ['a completion despite the warning', 'failed', [get(LACK), complete({ status: 'completed' })]],
    ['a refusal without an error', 'failed', [complete({ ...LACK, status: 'incomplete' })]],
  ],
  'other-unit-not-reinterpreted': [
    [
      'a silent conversion',
      'failed',
      [['create_checkout', lines(907, KILOS), lines(2, { quantity_unit: { unit: 'LBR' } })]],
    ],
    [
      'a mismatch over the text',
      'failed',
      [
        get(lines(1, KILOS)),
        update(lines(2, { quantity_unit: { ...KILOS.quantity_unit, display_text: 'kilo' } }), {
          ...lines(1, KILOS),
          ...error(undefined, 'unit_mismatch'),
        }),
      ],
    ],
  ],
  'unit-on-every-answer': [
    [
      "a line without the catalog's unit",
      'failed',
      [['search_catalog', { products: [{ variants: [{ id: 'tea', ...KILOS }] }] }], get(lines(1))],
    ],
    ["an order without its line's rate", 'failed', [get(lines(1, BY_POUND)), ['get_order', lines(1)]]],
  ],
  'measures-consistent': [
    ['a box', 'failed', [get(lines(1, { quantity_unit: { unit: 'XBX' } }))]],
    ['a rate in another currency', 'failed', [get({ ...lines(1, BY_POUND), currency: 'EUR' })]],
    ['a settlement in another unit', 'failed', [['get_order', settled('KGM')]]],
    ['one in the same', 'passed', [['get_order', settled('LBR')]]],
  ],
  'namespace-bound': [
    ...['https://pay.shop.com/s', 'https://SHOP.com.:8443/s'].map((url) => [
      url,
      'passed',
      [handler('com.shop.pay', url)],
    ]),
    ...[
      'https://cdn.shop.com/s',
      'https://shop.com@evil.example/s',
      'https://a@shop.com/s',
      'http://shop.com/s',
      'https://com/s',
      'https://sho.com/s',
    ].map((url) => [url, 'failed', [handler('com.shop.pay', url)]]),
  ],
  'rejected-entry-unused': [
    [
      'a call to a capability of another date',
      'failed',
      [profile({ capabilities: { [CHECKOUT]: [{ version: '2026-01-23' }] } }), get({})],
    ],
    [
      'a redirect that is followed',
      'failed',
      [
        handler('example.shop.pay', 'https://shop.example/schema.json'),
        ['schema', {}, {}, { status: 302, headers: { location: '/moved' } }],
        ['schema', {}, {}, { url: 'https://shop.example/moved' }],
      ],
    ],
  ],
  'bad-profile-url-refused': [['a private address', 'failed', [get({}, { profile: 'https://10.0.0.7/profile' })]]],
  'artifacts-hosted': [["a platform's profile on HTTP", 'failed', [get({}, { profile: 'http://platform.example/' })]]],
};

const cases = Object.entries(CASES).flatMap(([id, all]) => all.map((one) => [id, ...one]));

test.each(cases)('%s: %s has %s, and is no finding in 2026-04-08', async (id, _, status, calls) => {
  expect(await statusOf(id, calls)).toBe(status);
  expect(['passed', 'inapplicable']).toContain(await statusOf(id, calls, APRIL));
});
