import type { Shop, ShopProduct } from './shop.ts';

function single(id: string, title: string, category: string, price: number, description: string): ShopProduct {
  return { id, title, description, category, variants: [{ id, price, stock: 1_000_000 }] };
}

function store(id: string, name: string, street_address: string): Shop['stores'][number] {
  const town = { address_locality: 'Springfield', address_region: 'IL', postal_code: '62701', address_country: 'US' };
  return { id, name, address: { street_address, ...town } };
}

export const TEA_SHOP: Shop = {
  name: 'Steep & Pour',
  headline: 'Good tea, and the things to make it with',
  currency: 'USD',
  products: [
    {
      id: 'mug',
      title: 'Stoneware mug',
      description: 'A heavy 350 ml mug with a speckled glaze. Safe in the dishwasher.',
      category: 'teaware',
      options: ['Colour'],
      variants: [
        { id: 'mug-blue', labels: ['Blue'], price: 1400, stock: 1_000_000 },
        { id: 'mug-moss', labels: ['Moss'], price: 1400, stock: 1_000_000 },
        { id: 'mug-gold', labels: ['Gold'], price: 1900, stock: 0 },
        {
          id: 'mug-painted',
          labels: ['Painted to order'],
          price: 3400,
          stock: 1_000_000,
          terms: 'A mug that is painted to order cannot be returned.',
        },
      ],
    },
    single('matcha-whisk', 'Matcha whisk', 'tools', 500, 'Eighty bamboo tines for a fine, even foam.'),
    single('matcha-bowl', 'Matcha bowl', 'teaware', 2600, 'Wide and low, with room to whisk.'),
    single('glass-teapot', 'Glass teapot', 'teaware', 3200, 'Holds 800 ml, and lets you watch the leaves open.'),
    {
      id: 'iron-kettle',
      title: 'Cast-iron kettle',
      description: 'Keeps water hot for an hour. Made in small batches.',
      category: 'teaware',
      origin: 'foundry',
      variants: [{ id: 'iron-kettle', price: 8900, stock: 3 }],
    },
    {
      id: 'sencha',
      title: 'Sencha',
      description: 'A steamed green tea, grassy and sweet. Brew at 70 °C.',
      category: 'tea',
      options: ['Size', 'Form'],
      variants: [
        { id: 'sencha-50', labels: ['50 g', 'Loose'], price: 850, grams: 50, stock: 1_000_000 },
        { id: 'sencha-200', labels: ['200 g', 'Loose'], price: 2900, grams: 200, stock: 1_000_000 },
        { id: 'sencha-bags', labels: ['50 g', 'Bags'], price: 950, grams: 50, stock: 1_000_000 },
      ],
    },
    single('matcha', 'Ceremonial matcha', 'tea', 2400, 'Stone-ground from the first harvest, in a 30 g tin.'),
    single('assam', 'Assam breakfast', 'tea', 799, 'Malty and strong enough for milk. 100 g.'),
    single('oolong', 'Roasted oolong', 'tea', 1650, 'Charcoal-roasted, and good for five infusions. 75 g.'),
    single('the-menthe', 'Thé à la menthe', 'tea', 675, 'Gunpowder green tea with spearmint. 100 g.'),
    {
      ...single('strainer', 'Brass strainer', 'tools', 1125, 'A fine mesh that rests on any cup.'),
      disclosure: 'Contains nickel, to which some people are allergic.',
    },
    single('sand-timer', 'Sand timer', 'tools', 999, 'Three glasses: two, three and five minutes.'),
  ],
  shipping: [
    {
      id: 'standard',
      title: 'Standard shipping',
      description: 'Arrives in 3 to 5 days',
      carrier: 'Example Post',
      price: 500,
      freeFrom: 7500,
    },
    {
      id: 'express',
      title: 'Express shipping',
      description: 'Arrives on the next working day',
      carrier: 'Example Post',
      price: 1500,
    },
  ],
  pickup: [
    { id: 'counter', title: 'At the counter', description: 'Ready in two hours', price: 0 },
    { id: 'curbside', title: 'Curbside', description: 'Brought to your car', price: 200 },
  ],
  stores: [store('store-market', 'Market Hall', '10 Market Street'), store('store-river', 'Riverside', '2 River Road')],
  codes: [
    { code: 'WELCOME10', title: '10% off every item', percent: 10 },
    { code: 'TEATIME', title: 'Tea-time voucher', amount: 400 },
    { code: 'FREESHIP', title: 'Free shipping', freeShipping: true },
    { code: 'SUMMER25', title: 'Summer sale', percent: 25, expired: true },
    { code: 'SOLO20', title: '20% off, on its own', percent: 20, alone: true },
    { code: 'MEMBER15', title: '15% off for members', percent: 15, forMembers: true },
    { code: 'BIGBASKET', title: 'Large-basket voucher', amount: 1500, from: 10_000 },
  ],
  offers: [{ title: '20% off three or more timers', percent: 20, item: 'sand-timer', from: 3 }],
  benefits: [
    { claim: 'example.seamline.store_card', title: '5% off with the store card', percent: 5, proof: { card: '4242' } },
    {
      claim: 'example.seamline.tea_club',
      title: '8% off for the tea club',
      percent: 8,
      proof: { email: 'club@example.com' },
    },
  ],
  taxRates: { US: 825, CA: 1300, GB: 2000, DE: 1900, FR: 2000, HU: 2700, JP: 1000, KR: 1000, KW: 0, IQ: 0 },
  needs: { email: true, address: ['street_address', 'address_country'] },
};
