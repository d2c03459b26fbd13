import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import { expect, test } from 'vitest';
import { orders } from '../src/checks/readings/deal/sales.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';

/** Each order takes one of the three kettles in stock, so the stock counts the sales that the business made. */
async function kettlesLeft(rest) {
  const fits = async (quantity) =>
    !JSON.stringify((await rest('create_checkout', lines({ 'iron-kettle': quantity }))).body).includes('stock');
  return [await fits(1), await fits(2), await fits(3)].filter(Boolean).length;
}

test.each([
  ['without', {}],
  ['with', { assistantCapabilities: [...DEFAULT_CAPABILITIES, CAPABILITY.ap2] }],
])('50 simultaneous completions over REST, MCP and A2A make one order, %s AP2', async (_, options) => {
  const { testbed, assistant, rest } = await bed(options);
  await rest('create_checkout', lines({ 'iron-kettle': 1 }));
  const { id } = (await rest('prepare_checkout')).body;
  const channels = [assistant.channels.rest, assistant.channels.mcp, assistant.channels.a2a];
  for (const channel of channels) await assistant.shop(channel, { operation: 'get_checkout', id });

  const answers = await Promise.all(
    Array.from({ length: 50 }, (_, index) =>
      assistant.shop(channels[index % 3], { operation: 'complete_checkout', id }),
    ),
  );
  const outcomes = answers.map(({ body }) => body.status ?? body.messages[0].code);
  expect(outcomes.toSorted()).toEqual([...Array(49).fill('checkout_closed'), 'completed']);
  expect(orders(testbed.trace())).toHaveLength(1);
  expect(await kettlesLeft(rest)).toBe(2);
});

const HOPS = ['assistant-agent', 'agent-checkout'];
const EVENTS = ['lost-answer', 'duplicate', 'delay', 'reset', 'http-429', 'http-503'];

test.each(EVENTS.flatMap((event) => HOPS.map((hop) => `${event}:${hop}:complete_checkout:2`)))(
  'under %s the assistant gets its order, and the business sells once',
  async (id) => {
    const { testbed, a2a, rest } = await bed({ faults: [CATALOGUE.faultNamed(id)] });
    await a2a('create_checkout', lines({ 'iron-kettle': 1 }));
    expect((await a2a('complete_checkout')).body.status).toBe('completed');
    expect(testbed.injections.length).toBeGreaterThan(0);
    expect(orders(testbed.trace())).toHaveLength(1);
    expect(await kettlesLeft(rest)).toBe(2);
  },
);
