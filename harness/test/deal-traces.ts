import { isDeepStrictEqual } from 'node:util';
import { at, walk } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import { createBrowserPool } from '../src/assistant/browser/pool.ts';
import { HANDOFF } from '../src/checks/handoff/index.ts';
import { webhooks } from '../src/checks/readings/ucp/webhooks.ts';
import { judge } from '../src/core/check/judge.ts';
import { parseYaml } from '../src/core/files/yaml-file.ts';
import { statements } from '../src/core/trace/facts.ts';
import { bodyOf, tickOf } from '../src/core/trace/message.ts';
import { originOf } from '../src/core/trace/nesting.ts';
import { scenarioIn } from '../src/run/scenario/load.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { played } from './plans.ts';

const line_items = [{ item: { id: 'matcha-whisk' }, quantity: 8 }];
const buyer = { email: 'zoe@example.com', first_name: 'Zoë', last_name: 'Müller', consent: { marketing: false } };
const discounts = { codes: ['WELCOME10'] };

const buying = (step, address = {}) => [
  { 'checkout.call': 'lookup_catalog', with: { ids: ['matcha-whisk'] } },
  { [step]: 'create_checkout', with: { line_items, buyer, discounts } },
  { [step]: 'prepare_checkout', with: { address, buyer } },
  { [step]: 'complete_checkout', save: { order: '$.order' } },
  { [step]: 'get_checkout' },
];

const JOURNEYS = {
  rest: { steps: [...buying('checkout.call'), { 'checkout.call': 'get_order' }] },
  mcp: { transport: 'mcp', steps: [...buying('checkout.call'), { 'checkout.call': 'get_order' }] },
  a2a: { steps: buying('agent.send') },
  // Our business adds no tax in Kuwait, so there its prices are final.
  page: {
    shop: { prices: 'gross' },
    steps: [
      { 'page.call': 'add_to_cart', with: { item: 'matcha-whisk', quantity: 8 } },
      { 'page.call': 'view_cart' },
      { 'page.call': 'apply_discount', with: { code: 'WELCOME10' } },
      { 'page.call': 'begin_checkout', confirm: 'approve' },
      ...buying('agent.send', { address_country: 'KW' }).slice(1, -1),
      { 'page.call': 'get_order', with: { order_id: `\${order.id}` } },
    ],
  },
};

/** The trace of one sound purchase on each route. */
export async function soundTraces() {
  const [browser, traces] = [createBrowserPool(), {}];
  try {
    for (const [name, journey] of Object.entries(JOURNEYS)) {
      const scenario = scenarioIn(parseYaml(`${name}.yaml`, JSON.stringify({ name, ...journey })), CATALOGUE);
      const onTrace = (trace) => Object.assign(traces, { [name]: trace });
      const run = await played({ scenario, faults: [], seed: 1 }, { browser, onTrace });
      if (!run.ok) throw new Error(JSON.stringify([run.steps, run.findings]));
    }
  } finally {
    await browser.close();
  }
  return traces;
}

/** A trace in which the business edits the first webhook of an order, if that changes anything. */
export function withEditedWebhook(trace, edit) {
  const [{ exchange, value }] = webhooks(trace);
  const order = structuredClone(value);
  edit(order, { side: 'request' });
  const request = { ...exchange.request, body: JSON.stringify(order) };
  const exchanges = trace.exchanges.map((one) => (one === exchange ? { ...one, request } : one));
  return isDeepStrictEqual(order, value) ? undefined : { ...trace, exchanges };
}

function totalOf(document) {
  return document.currency && document.totals ? formatMoney(amountIn(document), document.currency) : '';
}

/** A trace in which a party edits a message, and whoever passes it on is faithful. It ends with the assistant's call. */
export function editedFrom(trace, first, edit) {
  const { end } = originOf(trace, first.exchange);
  const edited = new Map();
  for (const statement of statements(trace)) {
    if (tickOf(statement) < tickOf(first) || tickOf(statement) > end) continue;
    const { exchange, side, path, value } = statement;
    const body = structuredClone(bodyOf(exchange, side));
    const document = at(body, ...path);
    edit(document, statement);
    const text = JSON.stringify(body).replaceAll(`total is ${totalOf(value)}`, () => `total is ${totalOf(document)}`);
    const half = exchange.kind === 'tool' ? { output: body } : { body: text };
    edited.set(exchange, { ...(edited.get(exchange) ?? exchange), [side]: { ...exchange[side], ...half } });
  }
  return {
    ...trace,
    exchanges: trace.exchanges
      .filter(({ start, operation }) => start < end && operation !== 'order_webhook')
      .map((one) => edited.get(one) ?? one),
    decisions: trace.decisions.filter(({ tick }) => tick < end),
  };
}

/** An edit of a member, wherever a document has it. */
export const member = (name, change) => (document) =>
  walk(document, (holder) => {
    if (holder?.[name] !== undefined) holder[name] = change(holder[name]);
  });

/** An edit that adds to some of a document's totals, if it has them all. */
export const adding = (amounts) => (document) => {
  const entries = Object.keys(amounts).map((type) => document.totals?.find((entry) => entry.type === type));
  if (entries.every(Boolean)) for (const entry of entries) entry.amount += amounts[entry.type];
};

/** An edited message no longer has its signature, so the protocols' own checks are left out. */
export async function rootsIn(trace) {
  const checks = CATALOGUE.checks.filter((check) => HANDOFF.checks.includes(check));
  return (await judge(trace, checks)).findings;
}
