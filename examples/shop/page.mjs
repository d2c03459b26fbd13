// What a person sees, and the WebMCP tool that a browser's agent calls.
import { products } from './products.mjs';

const priceOf = (product) => product.salePrice ?? product.price;

const dollars = (cents) => `$${(cents / 100).toFixed(2)}`;
const offers = products.map((product) => ({ id: product.id, title: product.title, price: dollars(priceOf(product)) }));

export const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Bike shop</title>
<link rel="icon" href="data:,">
<h1>Bike shop</h1>
<ul>${offers.map(({ title, price }) => `<li><h2>${title}</h2><p>${price}</p></li>`).join('')}</ul>
<script>
  const offers = ${JSON.stringify(offers)};
  document.modelContext?.registerTool({
    name: 'find_parts',
    description: 'Finds bike parts by a word of their title, and gives their prices.',
    annotations: { readOnlyHint: true },
    inputSchema: { type: 'object', properties: { word: { type: 'string', description: 'Leave it out for all parts' } } },
    async execute({ word = '' }) {
      if (typeof word !== 'string') return { error: 'word must be a string.' };
      return { parts: offers.filter(({ title }) => title.toLowerCase().includes(word.toLowerCase())) };
    },
  });
</script>
`;
