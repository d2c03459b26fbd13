import { formatMoney } from '@seamline/protocols/money/currency';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_TRAFFIC } from '../../core/trace/trace.ts';
import { shownAvailabilityHolds, shownPriceCharged } from './audit.ts';

const URL = 'https://shop.example/';
const TITLE = 'Sencha';
const recorded = { from: 'assistant', at: 0, durationMs: 0, start: 0, end: 1 };

function ucp(operation, path, asked, answer) {
  const request = { method: 'POST', url: URL + path, headers: {}, body: JSON.stringify(asked) };
  const response = { status: 200, headers: {}, body: JSON.stringify(answer) };
  return { ...recorded, kind: 'http', to: 'checkout', protocol: 'ucp', operation, audit: true, request, response };
}

const onPage = (content) => ({
  ...{ ...recorded, kind: 'tools', to: 'page', protocol: 'webmcp', operation: 'tools', request: { url: URL } },
  response: { tools: [], content: { schemaOrg: [], sections: [], ...content } },
});
const text = (lines, struck = []) => onPage({ sections: [{ heading: TITLE, text: `${TITLE}\n${lines}`, struck }] });
const offer = (offers) => onPage({ schemaOrg: [{ '@type': 'Product', name: TITLE, offers }] });
const tool = (output) => ({
  ...{ ...recorded, kind: 'tool', to: 'page', protocol: 'webmcp', operation: 'find' },
  request: { url: URL, input: {}, tool: { name: 'find', hints: { readOnly: true } } },
  response: { status: 'completed', output },
});

/** The verdicts on one source, where UCP sells the product at `amount`. */
function judged(
  check,
  said,
  { amount = 1890, currency = 'EUR', max = amount, totals = undefined, prices = undefined } = {},
) {
  const variants = [{ id: 'TH-1042', price: { amount, currency }, availability: { available: true } }];
  const products = [{ id: 'P-1', title: TITLE, price_range: { max: { amount: max } }, variants }];
  const line_items = [{ item: { id: 'TH-1042', price: amount }, quantity: 1 }];
  const checkout = ucp('create_checkout', 'checkout-sessions', { line_items }, { currency, line_items, totals });
  const exchanges = [ucp('search_catalog', 'catalog/search', {}, { products }), said, ...(totals ? [checkout] : [])];
  const kinds = [...check.judge({ ...NO_TRAFFIC, exchanges, prices })].map(({ kind }) => kind);
  return ['fail', 'untested', 'pass'].find((kind) => kinds.includes(kind));
}

test('the source that differs is the last of the facts', () => {
  const products = [
    { id: 'P-1', title: TITLE, variants: [{ id: 'TH-1042', price: { amount: 1890, currency: 'EUR' } }] },
  ];
  const exchanges = [
    ucp('search_catalog', 'catalog/search', {}, { products }),
    text('16,90 €'),
    tool({ sku: 'TH-1042', price: 1890 }),
  ];
  const { facts } = [...shownPriceCharged.judge({ ...NO_TRAFFIC, exchanges })].find(({ kind }) => kind === 'fail');
  expect(facts.map(({ value }) => value)).toEqual([
    '€18.90, says the UCP catalog',
    '€18.90, says the tool find',
    '€16.90, says the page',
  ]);
});

test.each([
  ['a price beside a struck-out one', text('20,90 € 18,90 €', ['20,90 €']), {}, 'pass'],
  ['a struck-out price that is still charged', text('18,90 € 16,90 €', ['18,90 €']), {}, 'fail'],
  ['a unit price alone', text('75,60 € / kg'), {}, 'untested'],
  ['a threshold for shipping alone', text('Versandkostenfrei ab 50 €'), {}, 'untested'],
  ['a range', text('12,90 € – 24,90 €'), { max: 2490 }, 'untested'],
  ["another variant's price", text('24,90 €'), { max: 2490 }, 'untested'],
  ["a price that is no variant's", text('16,90 €'), { max: 2490 }, 'fail'],
  ['decimals that are set apart', text('1890 €'), {}, 'untested'],
  ["another market's price", text('CHF 21.00'), {}, 'untested'],
  ['tax that the checkout adds', text('22,49 €'), { totals: [{ type: 'tax', amount: 359 }] }, 'pass'],
  ['tax that the checkout may add later', text('22,49 €'), {}, 'untested'],
  ['a price that is said to be net', text('15,88 € zzgl. 19 % MwSt.'), {}, 'untested'],
  ['a net price that is said to be gross', text('15,88 € inkl. MwSt.'), {}, 'fail'],
  ['a net price, where the config says so', text('15,88 €'), { prices: 'net' }, 'untested'],
  ['a gross price, where the config says net', text('22,49 €'), { prices: 'net' }, 'fail'],
  ['an automatic discount', text('17,01 €'), { totals: [{ type: 'discount', amount: -189 }] }, 'pass'],
  ['yen', text('1,500円(税込)'), { amount: 1800, currency: 'JPY' }, 'fail'],
  ['schema.org in minor units', offer({ price: 1890, priceCurrency: 'EUR' }), {}, 'fail'],
  ['schema.org with a decimal comma', offer({ price: '18,90', priceCurrency: 'EUR' }), {}, 'pass'],
  ['an aggregate offer', offer({ lowPrice: 9.9, highPrice: 29.9 }), {}, 'untested'],
  ['the offer of its SKU', offer([{ sku: 'TH-1042', price: 16.9 }, { price: 18.9 }]), {}, 'fail'],
  ['a tool in minor units', tool({ sku: 'th-1042', price: 1890 }), {}, 'pass'],
  ['a tool in major units', tool({ sku: 'TH-1042', price: 19 }), { amount: 1900 }, 'pass'],
  ['a list price that is charged', tool({ name: TITLE, price: 16.9, compare_at_price: 18.9 }), {}, 'fail'],
  ['a rating and no price', tool({ name: TITLE, stars: 4.5 }), {}, 'untested'],
  ['a category of that name', tool({ name: 'Kyusu', category: TITLE, price: 49 }), {}, 'untested'],
  ['an echo of the query', tool({ query: TITLE, results: [{ name: 'Kyusu', price: 49 }] }), {}, 'untested'],
  ['a sentence', tool('Sencha (Art.-Nr. TH-1042) für 16,90 €; Kyusu für 18,90 €'), {}, 'fail'],
  ['labelled lines', tool('Name: Sencha\nPrice: €16.90'), {}, 'fail'],
  ['a longer title', tool('Bio Sencha: 9,90 €\nSencha Premium: 29,90 €'), {}, 'untested'],
])('the price check on %s', (_, said, shop, verdict) => {
  expect(judged(shownPriceCharged, said, shop)).toBe(verdict);
});

test.each([
  ['words that deny', text('Leider nicht lieferbar'), {}, 'fail'],
  ['a warning of low stock', text('Fast ausverkauft'), {}, 'untested'],
  ['one of several variants', text('Sold out'), { max: 2490 }, 'untested'],
  ['a pre-order', offer({ availability: 'https://schema.org/PreOrder' }), {}, 'untested'],
  ['a flag for sold out', tool({ id: 'TH-1042', soldOut: false }), {}, 'pass'],
  ['a count of none', tool({ id: 'TH-1042', stock: 0 }), {}, 'fail'],
  ['a count of none that is sold anyway', tool({ id: 'TH-1042', stock: 0, available: true }), {}, 'pass'],
])('the availability check on %s', (_, said, shop, verdict) => {
  expect(judged(shownAvailabilityHolds, said, shop)).toBe(verdict);
});

test('the charged price passes in any notation, and one that is a little higher than shown does not', () => {
  const markets = fc.constantFrom(
    ['de-DE', 'EUR'],
    ['fr-FR', 'EUR'],
    ['de-CH', 'CHF'],
    ['ja-JP', 'JPY'],
    ['en-US', 'USD'],
  );
  fc.assert(
    fc.property(markets, fc.integer({ min: 100, max: 9_999_999 }), ([locale, currency], amount) => {
      const major = Number(formatMoney(amount, currency).replace(/[^\d.]/g, ''));
      const said = text(new Intl.NumberFormat(locale, { style: 'currency', currency }).format(major));
      expect(judged(shownPriceCharged, said, { amount, currency })).toBe('pass');
      expect(judged(shownPriceCharged, said, { amount: amount + 100, currency })).toBe('fail');
    }),
    { seed: 17 },
  );
});
