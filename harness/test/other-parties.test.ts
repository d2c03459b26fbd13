import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { folderWith, seamline } from './cli.ts';
import { salesAgent } from './stand-ins/sales-agent/index.ts';
import { freePort } from './stand-ins/serve.ts';
import { CARD } from './stand-ins/tea-shop/business.ts';
import { teaShop } from './stand-ins/tea-shop/index.ts';
import { CUSTOMER } from './stand-ins/tea-shop/storefront.ts';

const RUNS = 20;
const TEA_SHOP = parse(readFileSync(new URL('stand-ins/tea-shop/seamline.yaml', import.meta.url), 'utf8'));

async function buyWith(config) {
  const folder = folderWith({ 'seamline.yaml': stringify({ ...config, timeout: 60_000 }) });
  const args = ['run', 'purchase', '--allow-orders', '--repeat', String(RUNS), '--seed', '1', '--json'];
  const { code, stdout, stderr } = await seamline(args, folder, {
    CARD_TOKEN: CARD.credential.token,
    PASSWORD: CUSTOMER.password,
  });
  expect(stdout, stderr).not.toBe('');
  const { runs } = JSON.parse(stdout);
  const findings = runs.flatMap((run) => run.findings);
  expect(findings.filter(({ level }) => level === 'error')).toEqual([]);
  // An agent that asks for a last confirmation has not failed to complete.
  expect(findings.map(({ check }) => check)).not.toContain('ucp/failed-completion-explained');
  expect(runs.filter(({ ok }) => !ok)).toEqual([]);
  expect([code, runs.length]).toEqual([0, RUNS]);
}

/** Each order is a checkout of its own, and holds what the buyer wanted whatever was misheard on the way. */
function expectOrders(orders, order) {
  expect(new Set(orders.map(({ id }) => id)).size).toBe(RUNS);
  expect(orders).toMatchObject(Array(RUNS).fill(order));
}

const orderOf = (item, { buyer, address }) => ({
  line_items: [{ item: { id: item }, quantity: 2 }],
  buyer,
  fulfillment: { methods: [{ destinations: [address] }] },
});

const TEA = {
  ...orderOf('TH-1042', TEA_SHOP.shop),
  currency: 'EUR',
  totals: [2580, 495, 3075].map((amount) => ({ amount })),
};

describe(`the purchase is completed ${RUNS} times of ${RUNS}`, { timeout: 600_000 }, () => {
  test('in a German single-page shop with a sign-in and a checkout over MCP alone, through our agent', async () => {
    const shop = await teaShop();
    await buyWith({ ...TEA_SHOP, targets: { page: shop.url, checkout: shop.url } });
    expectOrders(shop.orders, TEA);
  });

  test('through an agent that takes only sentences and asks back, in our shop', async () => {
    const port = await freePort();
    const agent = await salesAgent({ business: `http://127.0.0.1:${port}`, seed: 1, locale: 'en-US' });
    const shop = {
      item: 'matcha-whisk',
      buyer: { first_name: 'Test', last_name: 'Buyer', email: 'buyer@example.com' },
      address: {
        street_address: '12 Dock Road',
        address_locality: 'Salem',
        address_region: 'OR',
        postal_code: '97301',
        address_country: 'US',
      },
    };
    await buyWith({ targets: { agent: agent.url }, ports: { checkout: port }, shop });
    expectOrders(agent.orders, orderOf(shop.item, shop));
    expect(agent.turns.map(({ heard }) => heard)).toEqual(
      expect.arrayContaining(['Yes.', 'No. I want 2 of Matcha whisk (matcha-whisk).']),
    );
  });

  test('with that page, that agent and that checkout', async () => {
    const shop = await teaShop();
    const agent = await salesAgent({ business: shop.url, seed: 2 });
    shop.agentCard = agent.card;
    await buyWith({ ...TEA_SHOP, targets: { page: shop.url, agent: agent.url, checkout: shop.url } });
    expectOrders(shop.orders, TEA);
  });
});
