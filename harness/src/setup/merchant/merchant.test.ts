import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { minorUnitsOf } from './amount.ts';
import { merchantOf } from './merchant.ts';

const read = (merchant, shop = {}) => merchantOf({ merchant, shop });

function feed(content, name = 'products.csv') {
  return read({ catalog: join(folderWith({ [name]: content }), name) });
}

function mistakesIn(...given) {
  try {
    return feed(...given);
  } catch (error) {
    return error.message.replace(/\S*\/(?=products)/g, '').split('\n');
  }
}

const goods = ({ shop }) => [
  shop.currency,
  ...shop.products.flatMap(({ variants }) =>
    variants.map(({ id, title, price, stock }) => [id, title, price, stock > 0]),
  ),
];

test.each([
  ['commas', 'id,title,price,availability\n007,"Pan, 12""",1299.50 EUR,in_stock\nb,Lid,3 EUR,out_of_stock'],
  [
    'a German spreadsheet',
    '\ufeffsep=;\r\nID;Title;PRICE;Availability;;\r\n;;;;;\r\n007;"Pan, 12""";1.299,50 €;In Stock;;\r\n\r\nb;Lid;3,- €;out of stock;;\r\n',
  ],
  [
    'tabs',
    'g:id\tg:title\tg:price\tg:availability\r007\tPan, 12"\tEUR 1,299.50\tpreorder\t\rb\t Lid \t3.00 eur\tsold out\t\r',
  ],
  [
    'a title above, and other names',
    'Our range, 2026\n\nSKU|Name|Regular price|Sale price|Currency|Stock\n007|Pan, 12"|1500|1 299,5|eur|4\nb|Lid|3||EUR|0',
  ],
  [
    'JSON',
    '{"products": [{"offerId": "007", "title": "Pan, 12\\"", "price": {"value": "1299.50", "currency": "EUR"}}, {"id": "b", "title": "Lid", "price": 3, "available": false}]}',
  ],
])('a feed with %s gives the same goods', (form, content) => {
  expect(goods(feed(content, form === 'JSON' ? 'products.json' : undefined))).toEqual([
    'EUR',
    ['007', 'Pan, 12"', 129_950, true],
    ['b', 'Lid', 300, false],
  ]);
});

test('each bad row is named with its line, after cells that span lines too', () => {
  const rows = [
    'id,title,price,availability,description',
    'a,Pan,12.90 EUR,,"Two\nlines"',
    '',
    'a,Pot,1 EUR',
    'b,,1 EUR',
    'c,Lid,12,90 EUR,in_stock,',
    'd,Lid,1.299 EUR',
    'e,Lid,5 USD',
    'f,Lid,from 5 EUR',
    'g,Lid,-5 EUR',
    'h,Lid,5 EUR,soon',
    'i,"Lid,5 EUR',
  ];
  expect(mistakesIn(rows.join('\n'))).toEqual([
    'products.csv:5: id "a" is also that of products.csv:2.',
    'products.csv:6: title is missing.',
    'products.csv:7: It has 6 cells under 5 headings. Put a cell that holds "," in quotation marks.',
    'products.csv:8: price "1.299 EUR" is ambiguous: its mark may set off thousands or decimals. Write it like "1250.00 EUR".',
    `products.csv:9: price "5 USD" is not in EUR, as the shop's other amounts are. One shop cannot mix currencies.`,
    'products.csv:10: price "from 5 EUR" is no amount. Write it like "1250.00 EUR".',
    'products.csv:11: price "-5 EUR" is below zero.',
    'products.csv:12: availability "soon" is not in_stock, out_of_stock, preorder or backorder.',
    'products.csv:13: A quotation mark is not closed. Inside a quoted cell, write it twice: "".',
  ]);
});

test.each([
  ['id,title\na,Pan', 'products.csv:1: There is no column called price.'],
  ['id,title,price\n', 'It lists no product.'],
  ['id,title,price\na,Pan,$5', 'products.csv:2: price "$5" does not say which currency it is in.'],
  ['id,title,price,item_group_id\na,Pan,5 EUR,g\nb,Pot,5 EUR,a', 'products.csv:3: "a" also names another product'],
  [Buffer.from('\ufeffid,title,price', 'utf16le'), 'It is not UTF-8, but UTF-16.'],
  [Buffer.from('id,title,price\na,Crème,5 EUR', 'latin1'), 'Windows-1252'],
])('bad feed %# is refused with its cause', (content, message) => {
  expect(mistakesIn(content)[0]).toContain(message);
});

test('a bad product in JSON is named with its line', () => {
  const products = [
    { id: 'a', title: '{["\\', price: { value: 1, currency: 'EUR' } },
    { id: 'b', price: 1 },
  ];
  const text = JSON.stringify({ other: [{}], products }, null, 1);
  expect(mistakesIn(text, 'products.json')).toEqual(['products.json:14, product 2: title is missing.']);
});

test("an amount in any locale's notation is read exactly or refused, in currencies of every exponent", () => {
  const currencies = fc.constantFrom(['JPY', 0], ['CHF', 2], ['IDR', 2], ['BHD', 3], ['CLF', 4]);
  const locales = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN');
  const property = fc.property(
    currencies,
    locales,
    fc.oneof(fc.nat(9999), fc.nat()),
    ([currency, digits], locale, amount) => {
      const style = { style: 'currency', currency, currencyDisplay: 'code', minimumFractionDigits: digits };
      const text = new Intl.NumberFormat(locale, style).format(amount / 10 ** digits);
      if (digits === 3 && /^\D*[1-9]\d{0,2},\d{3}\D*$/.test(text))
        expect(() => minorUnitsOf(text, currency)).toThrow('ambiguous');
      else expect(minorUnitsOf(text, currency)).toBe(amount);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(() => minorUnitsOf(1.234, 'USD')).toThrow('has 2 decimals');
  expect(() => minorUnitsOf('12.50', 'JPY')).toThrow('has 0 decimals');
});

test('a sale price holds only during its period', () => {
  const sale = (id, period) => ({
    id,
    title: id,
    price: '9 EUR',
    sale_price: '5 EUR',
    sale_price_effective_date: period,
  });
  const catalog = [sale('past', '2016-02-24T13:00-0800/2016-02-29T15:30-0800'), sale('now', '2016-02-24/2999-01-01')];
  expect(
    goods(read({ catalog }))
      .slice(1)
      .map(([, , price]) => price),
  ).toEqual([900, 500]);
});

test('rows of one item_group_id are variants, and journeys pick from what is in stock', () => {
  const boot = (size, more) => ({
    id: `boot-${size}`,
    title: `Trail boot - ${size}`,
    price: 90,
    item_group_id: 'boot',
    size,
    ...more,
  });
  const catalog = [
    boot(41, { availability: 'out_of_stock' }),
    { id: 'lace', title: 'Lace', price: 1, quantity: 2 },
    boot(42),
    boot(43),
  ];
  const { shop, details } = read({
    catalog,
    currency: 'CHF',
    tax: { CH: 8.1 },
    shipping: [{ id: 'post', price: '7,90' }],
  });
  expect(
    shop.products.map(({ id, title, options, variants }) => [id, title, options, variants.map(({ labels }) => labels)]),
  ).toEqual([
    ['boot', 'Trail boot', ['Size'], [['41'], ['42'], ['43']]],
    ['lace', 'Lace', undefined, [undefined]],
  ]);
  expect([shop.taxRates, shop.shipping]).toEqual([{ CH: 810 }, [{ id: 'post', title: 'post', price: 790 }]]);
  expect(details).toMatchObject({
    item: 'boot-42',
    otherItem: 'boot-43',
    outOfStockItem: 'boot-41',
    query: 'Trail boot 42',
    address: { address_country: 'CH' },
  });
  expect(read({ catalog, currency: 'CHF' }, { item: 'boot-43' }).details.item).toBe('boot-43');
});

test.each([
  [
    'Shopify',
    `Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Image Src,Status
cup,Cup,<p>Of birch</p>,Size,S,C-S,shopify,5,deny,249.00,a.jpg,active
cup,,,,L,,shopify,0,deny,299.00,,
cup,,,,,,,,,,b.jpg,
axe,Axe,,Title,Default Title,,,0,deny,1299.50,,active
saw,Saw,,Title,Default Title,S-1,,0,deny,0.00,,draft`,
    ['C-S', 'cup-L', 'axe'],
  ],
  [
    'WooCommerce',
    `ID,Type,SKU,Name,Published,In stock?,Stock,Sale price,Regular price,Parent
10,variable,,Cup,1,1,,,,
11,variation,C-S,"Cup, S",1,1,5,249,279,id:10
12,variation,,"Cup, L",1,0,,,299,id:10
13,simple,,Axe,1,1,,,1299.5,
14,simple,,Saw,-1,1,,,,`,
    ['11', '12', '13'],
  ],
])("%s's export is sold as that shop would sell it", (_, content, [small, large, axe]) => {
  const merchant = read({ catalog: join(folderWith({ 'products.csv': content }), 'products.csv'), currency: 'SEK' });
  expect(merchant.shop.products.map(({ title }) => title)).toEqual(['Cup', 'Axe']);
  expect(goods(merchant)).toEqual([
    'SEK',
    [small, 'Cup, S', 24_900, true],
    [large, 'Cup, L', 29_900, false],
    [axe, 'Axe', 129_950, true],
  ]);
});

test('an id that a spreadsheet has rounded is refused', () => {
  expect(mistakesIn('id;title;price\n7,35001E+12;Cup;3 EUR')).toEqual([
    expect.stringMatching(/^products.csv:2: id is a long number/),
  ]);
});
