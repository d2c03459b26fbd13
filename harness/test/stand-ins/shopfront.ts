import { json, serve } from './serve.ts';

// A page that shares no code with Seamline. Its tools have names, inputs and results of their own, and prices in kronor.
const page = (price) => `<!doctype html><meta charset="utf-8"><title>Järnhandel</title><script>
  const rader = [];
  const korg = () => ({ valuta: 'SEK', rader, summa: rader.reduce((sum, rad) => sum + rad.antal * rad.pris, 0).toFixed(2) });
  const tool = (name, properties, readOnlyHint, run) => document.modelContext?.registerTool({
    name, description: 'Verktyget ' + name + ' i järnhandeln.', annotations: { readOnlyHint },
    inputSchema: { type: 'object', properties },
    execute: async (input) => { await fetch('/anrop', { method: 'POST', body: JSON.stringify(name) }); return run(input); },
  });
  const text = { type: 'string', description: 'En text.' };
  tool('hitta', { ord: text }, true, () => ({ varor: ['HAM-16'] }));
  tool('lagg_i_korg', { sku: text, antal: { type: 'integer', description: 'Antal.' } }, false, ({ sku, antal }) => {
    rader.push({ sku, antal, pris: ${price} });
    return korg();
  });
  tool('till_kassan', {}, false, () => (confirm('Betala SEK ' + korg().summa + '?') ? korg() : { isError: true }));
</script>`;

/** The `tools` of a config for it. */
export const SHOPFRONT_TOOLS = `
tools:
  search_products: { tool: hitta, with: { ord: "\${with.query}" } }
  add_to_cart:
    tool: lagg_i_korg
    with: { sku: "\${with.item}", antal: "\${with.quantity}" }
    result: &basket
      currency: $.valuta
      line_items: { $each: "$.rader[*]", item: { id: $.sku, price: { $major: $.pris } }, quantity: $.antal }
      totals: [{ type: subtotal, amount: { $major: $.summa } }]
  begin_checkout: { tool: till_kassan, result: *basket }
  get_order: false
`;

export async function shopfront({ price = 249 } = {}) {
  const called = [];
  const server = await serve(({ path, text }) => {
    if (path === '/anrop') called.push(json(text));
    return ['/butik/', '/anrop'].includes(path) ? [200, page(price)] : [404, {}];
  });
  return { ...server, url: `${server.url}/butik/`, called };
}
