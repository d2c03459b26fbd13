// Prices are in cents. `price` is what a part costs today.
export const products = [
  { id: 'bell', title: 'Brass bell', listPrice: 1800 },
  { id: 'lamp', title: 'Front lamp', listPrice: 4000, salePrice: 3200, saleEnds: '2025-12-31' },
  { id: 'pump', title: 'Floor pump', listPrice: 5500 },
].map((part) => ({ ...part, price: Date.now() < Date.parse(part.saleEnds) ? part.salePrice : part.listPrice }));
