import { json, serve } from './serve.ts';

const VERSION = '2026-04-08';
const GOODS = [
  { id: 'var-801', sku: 'RO-ESP-250', gtin: '4006381333931', title: 'Espresso Hafenkante', price: 1890, stock: 40 },
  { id: 'var-802', sku: 'RO-FIL-500', gtin: '4006381333948', title: 'Filterkaffee Morgenrot', price: 1250, stock: 12 },
  { id: 'var-803', sku: 'RO-MUE-001', gtin: '4006381333955', title: 'Handmühle Kurbel', price: 104900, stock: 3 },
  { id: 'var-804', sku: 'RO-GEI-100', gtin: '4006381333962', title: 'Geisha Jahrgang', price: 2475, stock: 0 },
];
const euros = (amount) => new Intl.NumberFormat('de-DE', { style: 'currency', currency: 'EUR' }).format(amount / 100);

function markup({ sku, gtin, title, price, stock }, microdata) {
  const [amount, availability] = [(price / 100).toFixed(2), `https://schema.org/${stock ? 'InStock' : 'OutOfStock'}`];
  if (microdata)
    return `<div itemscope itemtype="https://schema.org/Product"><meta itemprop="gtin13" content="${gtin}">
      <div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="price" content="${amount}">
      <meta itemprop="priceCurrency" content="EUR"><link itemprop="availability" href="${availability}"></div></div>`;
  const offers = { '@type': 'Offer', price: amount, priceCurrency: 'EUR', availability };
  const data = { '@context': 'https://schema.org', '@graph': [{ '@type': 'Product', name: title, sku, offers }] };
  return `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
}

/**
 * A German shop with a page for each product, and UCP over REST. `stale` changes what one source says, as in
 * `{page: {'RO-ESP-250': {price: 1690}}}`. `tools` and `catalog` can be switched off.
 */
export async function roastery({ stale = {}, tools = true, catalog = true } = {}) {
  const goods = (source) => GOODS.map((good) => ({ ...good, ...stale[source]?.[good.sku] }));
  const checkouts = new Map();
  const names = ['checkout', ...(catalog ? ['catalog.search'] : [])].map((name) => `dev.ucp.shopping.${name}`);
  const offering = (names) => ({
    version: VERSION,
    capabilities: Object.fromEntries(names.map((name) => [name, [{ version: VERSION }]])),
    payment_handlers: {},
  });
  const envelope = offering(names.slice(0, 1));
  const hits = goods('tools').map(({ sku, title, price, stock }) => ({
    nr: sku,
    text: title,
    vk: price / 100,
    bestand: stock,
  }));
  const script = `<script>document.modelContext?.registerTool({
    name: 'sortiment', description: 'Durchsucht das Sortiment der Rösterei.', annotations: { readOnlyHint: true },
    inputSchema: { type: 'object', properties: { wort: { type: 'string', description: 'Wonach gesucht wird' } } },
    execute: async ({ wort = '' }) => ({ treffer: ${JSON.stringify(hits)}.filter(({ text }) => text.includes(wort)) }),
  })</script>`;
  const page = (main) => [
    200,
    `<!doctype html><html lang="de"><meta charset="utf-8"><title>Rösterei</title><link rel="icon" href="data:,">
    <header>Versandkostenfrei ab 50,00 €</header><main>${main}</main>${tools ? script : ''}`,
  ];
  const card = ({ sku, title, price }) =>
    `<li><h3><a href="/kaffee/${sku}">${title}</a></h3><p>${euros(price)}</p></li>`;

  function productPage(index) {
    const { title, price, stock } = goods('page')[index];
    return page(`<h1>${title}</h1><p><s>${euros(price + 200)}</s> ${euros(price)} inkl. MwSt., zzgl. Versand</p>
      <p>${euros(price * 4)} / kg</p><p>${stock ? 'Sofort lieferbar' : 'Ausverkauft'}</p>
      <h2>Passt dazu</h2><ul>${card(goods('page').at(index - 1))}</ul>${markup(goods('schema')[index], index === 1)}`);
  }

  function listed({ id, sku, gtin, title, price: amount, stock }) {
    const [price, description] = [{ amount, currency: 'EUR' }, { plain: title }];
    const variant = { id, sku, barcodes: [{ type: 'EAN', value: gtin }], title, description, price };
    const variants = [{ ...variant, availability: { available: stock > 0 } }];
    const url = `${server.url}/kaffee/${sku}`;
    return { id: `p-${id}`, title, description, url, price_range: { min: price, max: price }, variants };
  }

  function create({ line_items: [{ item }] }) {
    const good = goods('checkout').find(({ id, sku }) => item.id === id || item.id === sku);
    if (!good?.stock) {
      const code = good ? 'out_of_stock' : 'item_unavailable';
      const messages = [{ type: 'error', code, content: 'Nicht zu haben.', severity: 'unrecoverable' }];
      return [200, { ucp: { ...envelope, status: 'error' }, messages }];
    }
    const totals = ['subtotal', 'total'].map((type) => ({ type, amount: good.price }));
    const line = { id: 'z1', item: { id: item.id, title: good.title, price: good.price }, quantity: 1, totals };
    const id = `k-${checkouts.size + 1}`;
    const links = ['terms_of_service', 'privacy_policy'].map((type) => ({ type, url: `${server.url}/${type}` }));
    const messages = [
      { type: 'error', code: 'missing', path: '$.buyer', content: 'Wer kauft?', severity: 'recoverable' },
    ];
    checkouts.set(id, { ucp: envelope, id, status: 'incomplete', currency: 'EUR', line_items: [line], totals, links });
    return [201, { ...checkouts.get(id), messages, continue_url: `${server.url}/kasse/${id}` }];
  }

  const server = await serve(({ path, text }) => {
    const index = GOODS.findIndex(({ sku }) => path === `/kaffee/${sku}`);
    if (index >= 0) return productPage(index);
    if (path === '/') return page(`<h1>Rösterei am Hafen</h1><ul>${goods('page').map(card).join('')}</ul>`);
    if (path === '/.well-known/ucp') {
      const services = { 'dev.ucp.shopping': [{ version: VERSION, transport: 'rest', endpoint: `${server.url}/ucp` }] };
      return [200, { ucp: { ...offering(names), services } }, { 'cache-control': 'public, max-age=300' }];
    }
    if (path === '/ucp/catalog/search')
      return [
        200,
        { ucp: offering(names.slice(1)), products: goods('catalog').map(listed), pagination: { has_next_page: false } },
      ];
    if (path === '/ucp/checkout-sessions') return create(json(text));
    const checkout = checkouts.get(/^\/ucp\/checkout-sessions\/(.+)\/cancel$/.exec(path)?.[1]);
    return checkout
      ? [200, Object.assign(checkout, { status: 'canceled' })]
      : [404, { code: 'not_found', content: '' }];
  });
  return { ...server, checkouts };
}
