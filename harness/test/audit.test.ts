import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith, reportIn, seamline } from './cli.ts';
import { roastery } from './stand-ins/roastery.ts';
import { serve } from './stand-ins/serve.ts';
import { teaShop } from './stand-ins/tea-shop/index.ts';

const CHECKS = ['handoff/shown-price-charged', 'handoff/shown-availability-holds'];

async function audited(args, folder = folderWith()) {
  const { stdout } = await seamline([...args, '--reporter', 'list,json'], folder, { PASSWORD: 'Kluntje-und-Sahne-7' });
  const [run] = reportIn(folder).runs;
  return {
    stdout,
    table: run.audit,
    statuses: CHECKS.map((id) => run.checks.find((check) => check.id === id).status),
    found: run.findings.map((one) => `${one.culprit}: ${one.message}`),
  };
}

const check = ({ url }, folder?) => audited(['check', url, '--probe', 'handoff/audit'], folder);

test('a URL alone shows a wrong price and a wrong stock, and leaves nothing open', async () => {
  const shop = await roastery({
    stale: {
      page: { 'RO-ESP-250': { price: 1690 } },
      schema: { 'RO-GEI-100': { stock: 5 }, 'RO-FIL-500': { price: 1190 } },
      tools: { 'RO-MUE-001': { price: 99900 } },
    },
  });
  const { stdout, found } = await check(shop);
  expect(found.sort()).toEqual([
    'page: For "Espresso Hafenkante", the page says €16.90, and UCP charges €18.90.',
    `page: For "Filterkaffee Morgenrot", the page's schema.org data says €11.90, and UCP charges €12.50.`,
    `page: For "Geisha Jahrgang", the page's schema.org data says in stock, and a UCP checkout says sold out.`,
    'page: For "Handmühle Kurbel", the tool sortiment says €999.00, and UCP charges €1,049.00.',
  ]);
  expect(stdout.split('\n').slice(0, 3)).toEqual([
    'Prices and availability (4 of 4 sampled products were found in two sources or more)',
    expect.stringMatching(/^ {2}product +checkout +catalog +page +schema.org +tools$/),
    expect.stringMatching(/^ {2}Espresso Hafenkante +€18.90 +€18.90 +✗ €16.90 +€18.90 +€18.90$/),
  ]);
  expect([...shop.checkouts.values()].map(({ status }) => status)).toEqual(['canceled', 'canceled', 'canceled']);
});

test('a page without tools gives the sample to a business without a catalog', async () => {
  const stale = { checkout: { 'RO-ESP-250': { price: 1990 } } };
  const { found, table } = await check(await roastery({ tools: false, catalog: false, stale }));
  expect(table.sources).toEqual(['checkout', 'page', 'schema.org']);
  expect(found).toEqual(['page: For "Espresso Hafenkante", the page says €18.90, and UCP charges €19.90.']);
});

test('a price is read below its heading where no element groups the two', async () => {
  const products = [
    { name: 'Olive soap', price: 4.5, currency: 'EUR' },
    { name: 'Towel', price: 19, currency: 'EUR' },
  ];
  const html = `<!doctype html><meta charset="utf-8"><h1>Soaps</h1>
    <h2>Olive soap</h2><p hidden>1,00 €</p><p><s>6,00 €</s> 4,50 €</p><h2>Towel</h2><p>12,00 €</p>
    <script>document.modelContext.registerTool({ name: 'list_products', description: 'Lists the products.',
      annotations: { readOnlyHint: true }, execute: async () => (${JSON.stringify({ products })}) })</script>`;
  const site = await serve(({ path }) => (path === '/' ? [200, html] : [404, {}]));
  const { found, table } = await check(site);
  expect([table.sources, table.matched]).toEqual([['page', 'tools'], 2]);
  expect(found).toEqual(['page: For "Towel", the tool list_products says €19.00, and the page says €12.00.']);
});

test('it is silent on a shop whose tools answer in German sentences', async () => {
  const shop = await teaShop();
  const config = readFileSync(new URL('stand-ins/tea-shop/seamline.yaml', import.meta.url), 'utf8');
  const signIn = /^before:\n(?: .*\n)+/m.exec(config)[0];
  const { found, statuses, table } = await check(shop, folderWith({ 'seamline.yaml': signIn }));
  expect([found, statuses]).toEqual([[], ['passed', 'passed']]);
  expect([table.sources, table.matched]).toEqual([['checkout', 'catalog', 'tools'], 4]);
});

test('it is silent on our own shop', async () => {
  const { found, statuses, table } = await audited(['run', 'conformance/handoff/audit']);
  expect([found, statuses]).toEqual([[], ['passed', 'passed']]);
  expect([table.sources, table.matched]).toEqual([['checkout', 'catalog', 'page', 'tools'], 8]);
});
