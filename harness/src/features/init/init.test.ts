import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CONFIG_FORMAT } from '../../core/config/format.ts';
import { readResult } from '../../testbed/target/result-template.ts';
import { proposeMessages } from './messages.ts';
import { roleOf } from './roles.ts';
import { starterConfig } from './starter.ts';
import { proposeTools } from './tools.ts';
import { lookAround } from './visit.ts';

function tool(name, parameters = {}, readOnly = false, description = '') {
  const properties = Object.fromEntries(Object.entries(parameters).map(([key, type]) => [key, { type }]));
  const inputSchema = { type: 'object', properties, required: Object.keys(parameters) };
  return { name, description, inputSchema, hints: { readOnly }, kind: 'script' };
}

const SHOP = [
  [tool('artikel_suchen', { begriff: 'string' }, true), 'Sencha (TEE-1), 4,50 €'],
  [tool('in_den_warenkorb', { artikelnummer: 'string', menge: 'integer' }), '2 × Sencha (TEE-1)\nSumme: 9,00 €'],
  [tool('bestellen', { email: 'string', plz: 'string', wunschtermin: 'string' }), 'Danke'],
];

async function propose(allow, shop = SHOP) {
  const called = [];
  const driver = {
    tools: async () => shop.map(([one]) => one),
    text: async () => '',
    async call({ name }) {
      called.push(name);
      return { status: 'completed', output: shop.find(([one]) => one.name === name)[1] };
    },
  };
  const target = { config: CONFIG_FORMAT.parse({ allow }), shop: {}, page: { url: 'http://localhost/', tools: [] } };
  const visit = await lookAround(driver, target);
  const { entries, needed } = proposeTools(visit);
  return { called, needed, visit, tools: parse(starterConfig(target, entries, [])).tools };
}

test.each([
  ['addToBasket', 'add_to_cart'],
  ['ajouter_au_panier', 'add_to_cart'],
  ['カートに追加', 'add_to_cart'],
  ['ver_carrito', 'view_cart'],
  ['till_kassan', 'begin_checkout'],
  ['set_shipping_address', 'set_delivery'],
  ['złóż_zamówienie', 'place_order'],
  ['get_order_status', 'get_order'],
  ['add_to_wishlist', 'other'],
  ['cancel_order', 'other'],
])('%s is taken for %s', (name, role) => {
  expect(roleOf(tool(name))).toBe(role);
});

test('a shop that answers in German sentences gets a mapping that reads another cart too', async () => {
  const { called, needed, visit, tools } = await propose({ orders: true });
  expect(called).toEqual(['artikel_suchen', 'in_den_warenkorb']);
  expect(visit.product).toEqual({ id: 'TEE-1' });
  expect(tools.add_to_cart.with).toEqual({ artikelnummer: `\${with.item}`, menge: `\${with.quantity}` });
  expect(tools.place_order.with).toEqual({ email: `\${shop.buyer.email}`, plz: `\${shop.address.postal_code}` });
  expect([tools.set_delivery, tools.get_order]).toEqual([false, false]);
  expect(needed).toEqual([
    'Give tools.place_order.with a value for "wunschtermin".',
    expect.stringMatching(/^Give tools.place_order a result with order.id, currency and totals/),
  ]);
  expect(readResult(tools.add_to_cart.result, '30 × Earl Grey (TEE-7)\nSumme: 1.234,50 €').value).toEqual({
    currency: 'EUR',
    line_items: [{ item: { id: 'TEE-7' }, quantity: 30 }],
    totals: [{ type: 'subtotal', amount: 123_450 }],
  });
});

test('the label before an id is kept, so that no word of a title is taken for it', async () => {
  const cart = (rows) => `Ihr Warenkorb: ${rows}. Zwischensumme: 9,00 € inkl. MwSt.`;
  const { tools } = await propose({ orders: true }, [
    SHOP[0],
    [SHOP[1][0], cart('2 × Sencha (Art.-Nr. TEE-1) zu 4,50 €')],
  ]);
  const other = cart('1 × Mr. Grey (Art.-Nr. A-1) zu 3,00 €; 3 × Assam (lose) (Art.-Nr. B-2) zu 2,00 €');
  expect(readResult(tools.add_to_cart.result, other).value.line_items).toEqual([
    { item: { id: 'A-1' }, quantity: 1 },
    { item: { id: 'B-2' }, quantity: 3 },
  ]);
});

test('structured results are mapped by their values, also in minor units', async () => {
  const cart = { ccy: 'USD', rows: [{ ref: 'TEE-1', n: 2, priceCents: 450 }], totalCents: 900 };
  const { tools } = await propose({ orders: true }, [SHOP[0], [SHOP[1][0], cart]]);
  expect(readResult(tools.add_to_cart.result, cart).value).toEqual({
    currency: 'USD',
    line_items: [{ item: { id: 'TEE-1', price: 450 }, quantity: 2 }],
    totals: [{ type: 'subtotal', amount: 900 }],
  });
});

test('without permission only read-only tools are called, and the rest is named', async () => {
  const { called, needed } = await propose({});
  expect(called).toEqual(['artikel_suchen']);
  expect(needed.at(-1)).toContain('not read-only: in_den_warenkorb');
});

test('a tool that adds and may also order is never called', async () => {
  const oneClick = tool('add_item', { sku: 'string' }, false, 'Adds an item. The order is placed at once.');
  expect((await propose({ orders: true }, [SHOP[0], [oneClick, 'ok']])).called).toEqual(['artikel_suchen']);
});

test("an agent's examples become messages only where they are not sentences", () => {
  const skills = [
    { id: 'buy', examples: ['Buy two items', '{"do":"buy","sku":"A","qty":1}'], inputModes: ['application/json'] },
    { id: 'search', examples: ['FIND q=mugs'] },
  ];
  expect(proposeMessages({ skills }).entries.map(({ key, value }) => [key, value])).toEqual([
    ['create_checkout', { do: 'buy', sku: `\${with.line_items[0].item.id}`, qty: `\${with.line_items[0].quantity}` }],
    ['search_catalog', `FIND q=\${with.query}`],
  ]);
});
