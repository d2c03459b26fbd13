import type { Shop, ShopProduct } from './shop.ts';

function single(id: string, title: string, category: string, cents: number, description: string): ShopProduct {
  return { id, title, description, category, variants: [{ id, cents, stock: 1_000_000 }] };
}

export const TEA_SHOP: Shop = {
  name: 'Steep & Pour',
  currency: 'USD',
  products: [
    {
      id: 'mug',
      title: 'Stoneware mug',
      description: 'A heavy 350 ml mug with a speckled glaze. Safe in the dishwasher.',
      category: 'teaware',
      option: 'Colour',
      variants: [
        { id: 'mug-blue', label: 'Blue', cents: 1400, stock: 1_000_000 },
        { id: 'mug-moss', label: 'Moss', cents: 1400, stock: 1_000_000 },
        { id: 'mug-gold', label: 'Gold', cents: 1900, stock: 0 },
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
      variants: [{ id: 'iron-kettle', cents: 8900, stock: 3 }],
    },
    {
      id: 'sencha',
      title: 'Sencha',
      description: 'A steamed green tea, grassy and sweet. Brew at 70 °C.',
      category: 'tea',
      option: 'Size',
      variants: [
        { id: 'sencha-50', label: '50 g', cents: 850, stock: 1_000_000 },
        { id: 'sencha-200', label: '200 g', cents: 2900, stock: 1_000_000 },
      ],
    },
    single('matcha', 'Ceremonial matcha', 'tea', 2400, 'Stone-ground from the first harvest, in a 30 g tin.'),
    single('assam', 'Assam breakfast', 'tea', 799, 'Malty and strong enough for milk. 100 g.'),
    single('oolong', 'Roasted oolong', 'tea', 1650, 'Charcoal-roasted, and good for five infusions. 75 g.'),
    single('the-menthe', 'Thé à la menthe', 'tea', 675, 'Gunpowder green tea with spearmint. 100 g.'),
    single('strainer', 'Brass strainer', 'tools', 1125, 'A fine mesh that rests on any cup.'),
    single('sand-timer', 'Sand timer', 'tools', 999, 'Three glasses: two, three and five minutes.'),
  ],
  shipping: [
    { id: 'standard', title: 'Standard', description: '3 to 5 days', cents: 500, freeFromCents: 7500 },
    { id: 'express', title: 'Express', description: 'Next working day', cents: 1500 },
  ],
  discounts: [
    { code: 'WELCOME10', title: '10% off every item', percent: 10 },
    { code: 'TEATIME', title: 'Tea-time voucher', cents: 400 },
    { code: 'FREESHIP', title: 'Free shipping', freeShipping: true },
    { code: 'SUMMER25', title: 'Summer sale', percent: 25, expired: true },
  ],
  taxRates: { US: 825, CA: 1300, GB: 2000, DE: 1900, FR: 2000, HU: 2700, JP: 1000, KR: 1000, KW: 0, IQ: 0 },
};
