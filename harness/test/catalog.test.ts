import { expect, test } from 'vitest';
import { bed } from './bed.ts';

const ids = (listings) => listings.map(({ id }) => id);
const bigBags = [
  { name: 'Size', label: '200 g' },
  { name: 'Form', label: 'Bags' },
];

test.each([
  [['Size', 'Form'], bigBags[0], 'sencha-200'],
  [['Form', 'Size'], bigBags[1], 'sencha-bags'],
])('a selection that no variant has gives way from the end of %j', async (preferences, kept, variant) => {
  const { rest } = await bed();
  const { product } = (await rest('get_product', { id: 'sencha', selected: bigBags, preferences })).body;
  expect([product.selected, ids(product.variants)]).toEqual([[kept], [variant]]);
});

test('option values say whether they exist and are in stock, given the other selections', async () => {
  const { rest } = await bed();
  const valuesOf = async (id, option) => (await rest('get_product', { id })).body.product.options[option].values;
  expect((await valuesOf('sencha-200', 1))[1]).toEqual({ label: 'Bags', exists: false, available: false });
  expect((await valuesOf('mug', 0))[2]).toEqual({ label: 'Gold', exists: true, available: false });
});

test("a variant's id overrules a selection", async () => {
  const { rest } = await bed();
  const { product } = (await rest('get_product', { id: 'mug-moss', selected: [{ name: 'Colour', label: 'Blue' }] }))
    .body;
  expect([product.selected, ids(product.variants)]).toEqual([[{ name: 'Colour', label: 'Moss' }], ['mug-moss']]);
});

test('a lookup collapses repeats, applies filters, and names the ids that it does not know', async () => {
  const { rest } = await bed();
  const asked = { ids: ['mug', 'mug-blue', 'mug-blue', 'iron-kettle', 'nothing'], filters: { price: { max: 2000 } } };
  const { products, messages } = (await rest('lookup_catalog', asked)).body;
  expect(products.flatMap(({ variants }) => variants.map(({ inputs }) => inputs))).toEqual([
    [
      { id: 'mug-blue', match: 'exact' },
      { id: 'mug', match: 'featured' },
    ],
  ]);
  expect(messages).toEqual([{ type: 'info', code: 'not_found', content: 'nothing' }]);
});

test("a price filter is read in the context's currency, or set aside", async () => {
  const { rest } = await bed();
  const search = async (currency) =>
    (await rest('search_catalog', { filters: { categories: ['tools'], price: { max: 1500 } }, context: { currency } }))
      .body;
  expect(ids((await search('JPY')).products)).toEqual(['matcha-whisk', 'sand-timer']);
  expect(ids((await search('USD')).products)).toEqual(['matcha-whisk', 'strainer', 'sand-timer']);
  expect((await search('CHF')).messages.map(({ code }) => code)).toEqual(['allergens', 'filter_ignored']);
});

test.each([[{ query: ' ' }], [{ filters: {} }], [{ query: 'tea', pagination: { cursor: '10' } }]])(
  'the search %j is refused',
  async (asked) => {
    const { rest } = await bed();
    expect((await rest('search_catalog', asked)).status).toBe(400);
  },
);
