import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { written } from '../money.ts';
import { json } from '../serve.ts';
import { article, search } from './goods.ts';

export const CUSTOMER = { email: 'kundin@teehaus.example', password: 'Kluntje-und-Sahne-7' };

const file = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** The page, and the private API behind it. All but signing in and searching needs a session. */
export function storefront(shop) {
  const carts = new Map();
  const money = (amount) => written(amount, shop.currency, shop.locale);
  const row = ({ id, title, price }, quantity) => `${quantity} × ${title} (Art.-Nr. ${id}) zu je ${money(price)}`;

  function describe(cart) {
    const rows = [...cart].map(([id, quantity]) => row(article(id), quantity));
    const sum = [...cart].reduce((all, [id, quantity]) => all + article(id).price * quantity, 0);
    return { rows, sum: money(sum), offer: shop.promotion && money(Math.round(sum * (1 - shop.promotion / 100))) };
  }

  const api = {
    warenkorb: (cart) => [200, describe(cart)],
    hinzufuegen(cart, { id, quantity }) {
      if (!article(id)) return [404, { error: 'Diesen Artikel führen wir nicht.' }];
      if (!Number.isInteger(quantity) || quantity < 1) return [400, { error: 'Die Stückzahl ist ungültig.' }];
      const wanted = (cart.get(id) ?? 0) + quantity;
      if (wanted > article(id).stock && !shop.staleStock) return [409, { error: 'So viel haben wir nicht auf Lager.' }];
      return [200, describe(cart.set(id, wanted))];
    },
    bestellung(_, { id }) {
      const checkout = shop.orders.find(({ order }) => order.id === id);
      if (!checkout) return [404, { error: 'Diese Bestellung kennen wir nicht.' }];
      const rows = checkout.line_items.map(({ item, quantity }) => row(item, quantity));
      const [sum, postage, total] = checkout.totals.map(({ amount }) => money(amount));
      return [200, { id, rows, sum, postage, total }];
    },
  };

  return ({ method, path, headers, text }) => {
    const { pathname, searchParams } = new URL(path, shop.url);
    if (pathname === '/app.js') return [200, file('app.js'), { 'content-type': 'text/javascript; charset=utf-8' }];
    if (/^\/(agb|datenschutz|kasse|bestellungen\/.+)?$/.test(pathname)) return [200, file('index.html')];
    const name = pathname.replace('/api/', '');
    const input = (method === 'POST' ? json(text) : Object.fromEntries(searchParams)) ?? {};
    if (name === 'suche') {
      return [200, search(input.q).map(({ id, title, price, stock }) => ({ id, title, stock, price: money(price) }))];
    }
    if (name === 'anmeldung') {
      if (input.email !== CUSTOMER.email || input.password !== CUSTOMER.password) {
        return [401, { error: 'E-Mail-Adresse oder Passwort ist falsch.' }];
      }
      const session = randomUUID();
      carts.set(session, new Map());
      return [200, {}, { 'set-cookie': `sitzung=${session}; Path=/; HttpOnly; SameSite=Lax` }];
    }
    if (!Object.hasOwn(api, name)) return [404, 'Nicht gefunden'];
    const cart = carts.get(/sitzung=([\w-]+)/.exec(headers.cookie ?? '')?.[1]);
    return cart ? api[name](cart, input) : [401, { error: 'Bitte melden Sie sich an.' }];
  };
}

/** The storage state of a browser whose user has answered the banner and signed in. */
export async function signedIn({ url }) {
  const { headers } = await fetch(`${url}/api/anmeldung`, { method: 'POST', body: JSON.stringify(CUSTOMER) });
  const [name, value] = headers.get('set-cookie').split(/[=;]/);
  return {
    cookies: [{ name, value, domain: '127.0.0.1', path: '/' }],
    origins: [{ origin: url, localStorage: [{ name: 'einwilligung', value: 'notwendige' }] }],
  };
}
