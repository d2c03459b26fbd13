import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { judge } from '../src/core/check/judge.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { folderWith, seamline } from './cli.ts';
import { salesAgent } from './stand-ins/sales-agent/index.ts';
import { CARD } from './stand-ins/tea-shop/business.ts';
import { teaShop } from './stand-ins/tea-shop/index.ts';
import { answer, traceOf } from './traces.ts';

const line_items = [{ item: { id: 'jug', price: 500 }, quantity: 2 }];
const totalsOf = (amounts) => Object.entries(amounts).map(([type, amount]) => ({ type, amount }));

const CART = {
  ...{ kind: 'tool', protocol: 'webmcp', to: 'page', operation: 'add' },
  request: { input: {}, tool: { hints: {} } },
  response: { status: 'completed', output: { currency: 'SEK', line_items, totals: totalsOf({ subtotal: 1000 }) } },
};

function checkoutWith(charges, rest = {}) {
  const total = Object.values<number>(charges).reduce((sum, amount) => sum + amount, 1000);
  const totals = totalsOf({ subtotal: 1000, ...charges, total });
  return {
    ucp: { version: '2026-04-08' },
    id: 'c1',
    status: 'ready_for_complete',
    currency: 'SEK',
    line_items,
    totals,
    ...rest,
  };
}

/** The agent is asked for a checkout, and replies with words and perhaps with one. */
function turn(text, checkout = undefined, wish = {}) {
  const asked = {
    messageId: text,
    role: 'ROLE_USER',
    parts: [{ data: { action: 'create_checkout', checkout: { line_items, ...wish } } }],
  };
  const parts = [{ text }, ...(checkout ? [{ data: { 'a2a.ucp.checkout': checkout } }] : [])];
  const status = { state: 'TASK_STATE_INPUT_REQUIRED', message: { messageId: 'm', role: 'ROLE_AGENT', parts } };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'SendMessage', params: { message: asked } });
  return {
    ...{ protocol: 'a2a', to: 'agent', operation: 'create_checkout' },
    request: { method: 'POST', url: 'https://shop.example/a2a', headers: { 'a2a-version': '1.0' }, body },
    response: answer(200, { jsonrpc: '2.0', id: 1, result: { task: { id: 't', status } } }),
  };
}

async function findingsOf(id, ...exchanges) {
  const only = CATALOGUE.checks.filter((check) => check.id === id);
  return (await judge(traceOf(exchanges, { prices: 'gross' }), only)).findings;
}

test("the page's cart still holds the checkout after the agent has asked back", async () => {
  const taxed = turn('Klart.', checkoutWith({ tax: 250 }));
  expect(await findingsOf('handoff/tax-added-once', CART, turn('Presentinslagning?'), taxed)).toMatchObject([
    { level: 'error', actual: expect.stringContaining('2.50') },
  ]);
});

test("a fee that joins the page's cart warns, unless a message announces it", async () => {
  const feeWith = (rest) =>
    findingsOf('handoff/total-preserved', CART, turn('Klart.', checkoutWith({ fee: 29 }, rest)));
  expect(await feeWith({})).toMatchObject([{ level: 'warning', message: expect.stringContaining('The fee differs') }]);
  expect(await feeWith({ messages: [{ type: 'warning', code: 'handling_fee', content: 'Avgift' }] })).toEqual([]);
});

test.each([
  [{ fulfillment: 49 }, [], 1],
  [{ fulfillment: 49, discount: -100 }, [{ amount: 100 }], 1],
  [{ fulfillment: 49, discount: -149 }, [{ amount: 100 }, { amount: 49 }], 0],
  [{ fulfillment: 49, discount: -49 }, [], 0],
  [{ fulfillment: 0 }, [], 0],
])('shipping that is called free, with %j and the discounts %j, gives %i findings', async (charges, applied, count) => {
  const said = turn('Frakten är gratis.', checkoutWith(charges, { discounts: { applied } }));
  expect(await findingsOf('handoff/words-match-amounts', said)).toHaveLength(count);
});

test.each([
  [{ besked: 'Varukorgen är på totalt 9,00 kr.' }, 1],
  [{ besked: 'Varukorgen är på totalt 10,00 kr.' }, 0],
  [{ besked: 'Varukorgen är på totalt 9,00 kr.', avdrag: 1 }, 0],
  [{ besked: 'Varukorgen är på totalt 9,00 kr.', attBetala: '9,00 kr' }, 0],
  [{ besked: 'Vi drar av 1 kr. Varukorgen är på totalt 9,00 kr.' }, 0],
])('a cart of 10 kr with %j gives %i findings', async (rest, count) => {
  const response = { ...CART.response, output: { ...CART.response.output, ...rest } };
  expect(await findingsOf('handoff/words-match-amounts', { ...CART, response })).toHaveLength(count);
});

test('an agent that calls the order placed before any payment is found', async () => {
  const saying = (text) => findingsOf('handoff/words-match-outcome', turn(text, checkoutWith({})));
  expect(await saying('Din beställning är lagd!')).toMatchObject([{ culprit: 'agent' }]);
  expect(await saying('Your order is complete and ready to pay.')).toEqual([]);
});

test("a business's rule that is broken behind an untapped agent names both", async () => {
  const options = [{ id: 'post', totals: totalsOf({ total: 49 }) }];
  const fulfillment = { methods: [{ groups: [{ options, selected_option_id: 'post' }] }] };
  const dearer = turn('Klart.', checkoutWith({ fulfillment: 79 }, { fulfillment }));
  expect(await findingsOf('ucp/shipping-charged-as-offered', dearer)).toMatchObject([
    { message: expect.stringContaining('either of the two') },
  ]);
});

const DISCOUNTS = { 'dev.ucp.shopping.discount': [{ version: '2026-04-08' }] };
const REFUSED = { messages: [{ type: 'warning', code: 'discount_code_invalid', content: 'Okänd kod' }] };

test.each([
  ['is dropped', DISCOUNTS, DISCOUNTS, checkoutWith({}), ['agent']],
  ['is refused in a message', DISCOUNTS, DISCOUNTS, checkoutWith({}, REFUSED), []],
  ['shows in the totals alone', DISCOUNTS, DISCOUNTS, checkoutWith({ discount: -100 }), []],
  ['the card never invited', {}, DISCOUNTS, checkoutWith({}), []],
  ["the platform's profile rules out", DISCOUNTS, {}, checkoutWith({}), []],
])('behind an agent whose checkout lacks discounts, a code that %s', async (_, declared, own, checkout, culprits) => {
  const extensions = [
    { uri: 'https://ucp.dev/2026-04-08/specification/reference', params: { capabilities: declared } },
  ];
  const card = {
    ...{ protocol: 'a2a', to: 'agent', operation: 'card' },
    request: { method: 'GET', url: 'https://shop.example/.well-known/agent-card.json', headers: {} },
    response: answer(200, { capabilities: { extensions } }),
  };
  const profile = 'https://platform.example/profile.json';
  const asked = turn('Klart.', checkout, { discounts: { codes: ['TEN'] } });
  asked.request.headers['ucp-agent'] = `profile="${profile}"`;
  const trace = traceOf([card, asked], { published: new Map([[profile, { ucp: { capabilities: own } }]]) });
  const { findings } = await judge(
    trace,
    CATALOGUE.checks.filter(({ id }) => id === 'handoff/codes-preserved'),
  );
  expect(findings.map(({ culprit }) => culprit)).toEqual(culprits);
});

test.each([
  ['declares discounts', ['dev.ucp.shopping.discount'], {}, ['handoff/codes-preserved']],
  ['does not declare them', [], {}, []],
  ['is sent a sentence with no place for one', ['dev.ucp.shopping.discount'], { update_checkout: 'Go on.' }, []],
])(
  'a purchase gives the discount code only where it can arrive: the agent %s',
  { timeout: 120_000 },
  async (_, declares, messages, errors) => {
    const { shop: details } = parse(readFileSync(new URL('stand-ins/tea-shop/seamline.yaml', import.meta.url), 'utf8'));
    const shop = await teaShop({ takesCodes: true });
    const agent = await salesAgent({ business: shop.url, readsBack: 0, declares });
    const config = {
      targets: { agent: agent.url, checkout: shop.url },
      shop: { ...details, item: 'TH-1042', discountCode: 'TEE10' },
      messages,
    };
    const folder = folderWith({ 'seamline.yaml': stringify(config) });
    const { stdout } = await seamline(['run', 'purchase', '--allow-orders', '--json'], folder, {
      CARD_TOKEN: CARD.credential.token,
    });
    const [{ findings, steps }] = JSON.parse(stdout).runs;
    expect(findings.flatMap(({ level, check }) => (level === 'error' ? check : []))).toEqual(errors);
    expect(steps.some(({ title }) => title === 'agent.send update_checkout')).toBe(errors.length > 0);
  },
);
