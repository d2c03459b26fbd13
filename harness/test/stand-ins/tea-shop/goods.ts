/** Prices are in minor units, and include VAT. */
const GOODS = [
  { id: 'TH-1042', title: 'Grüner Tee Sencha, 100 g', about: 'Frisch und süßlich.', price: 1290, stock: 5000 },
  { id: 'TH-2210', title: 'Ostfriesenmischung, 250 g', about: 'Kräftiger schwarzer Tee.', price: 875, stock: 5000 },
  { id: 'TH-7001', title: 'Gusseiserne Teekanne', about: 'Handarbeit, fasst 1,2 Liter.', price: 104900, stock: 500 },
  { id: 'TH-3305', title: 'Weißer Tee Silbernadel', about: 'Die neue Ernte kommt im Mai.', price: 2450, stock: 0 },
];

export const DELIVERY = [
  { id: 'paket', title: 'Standardversand', description: 'In 2 bis 4 Werktagen', amount: 495 },
  { id: 'eil', title: 'Expressversand', description: 'Am nächsten Werktag', amount: 1190 },
];

export const article = (id) => GOODS.find((good) => good.id === id);

export function search(query = '') {
  const words = query.toLowerCase().split(/[\s,]+/);
  return GOODS.filter(({ id, title, about }) =>
    words.every((word) => `${id} ${title} ${about}`.toLowerCase().includes(word)),
  );
}
