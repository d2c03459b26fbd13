import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { folderWith, seamline } from './cli.ts';
import { member } from './deal-traces.ts';
import { written } from './stand-ins/money.ts';
import { salesAgent } from './stand-ins/sales-agent/index.ts';
import { CARD } from './stand-ins/tea-shop/business.ts';
import { teaShop } from './stand-ins/tea-shop/index.ts';
import { signedIn } from './stand-ins/tea-shop/storefront.ts';

const CONFIG = readFileSync(new URL('stand-ins/tea-shop/seamline.yaml', import.meta.url), 'utf8');

const MARKETS = [
  { locale: 'de-DE', currency: 'EUR', amount: '\\S+\\s€', place: ['Deichstraße 12', '26721', 'Emden', 'DE'] },
  { locale: 'en-GB', currency: 'GBP', amount: '£[\\d,.]*\\d', place: ['12 Dock Road', 'L3 4AA', 'Liverpool', 'GB'] },
  { locale: 'ja-JP', currency: 'JPY', amount: '￥[\\d,]*\\d', place: ['1-2-3 Jingumae', '150-0001', 'Shibuya', 'JP'] },
];

const total = (checkout, type) => checkout.totals.find((entry) => entry.type === type);

function withVat(checkout, tax) {
  checkout.totals.splice(-1, 0, { type: 'tax', display_text: 'MwSt.', amount: tax });
}

function vatOnTop(checkout) {
  const tax = Math.round(total(checkout, 'subtotal').amount * 0.19);
  withVat(checkout, tax);
  total(checkout, 'total').amount += tax;
}

/** Net prices, and a tax on each unit that is rounded up. */
function vatApart(checkout) {
  const [line] = checkout.line_items;
  line.item.price = Math.round(line.item.price / 1.19);
  const [net, tax] = [line.item.price, Math.ceil(line.item.price * 0.19)].map((unit) => unit * line.quantity);
  total(checkout, 'total').amount += net + tax - total(checkout, 'subtotal').amount;
  for (const entry of [...line.totals, total(checkout, 'subtotal')]) entry.amount = net;
  withVat(checkout, tax);
}

describe.each(MARKETS)('in $locale', { timeout: 120_000 }, ({ locale, currency, amount, place }) => {
  const [street_address, postal_code, address_locality, address_country] = place;
  const market = { locale, currency, countries: [address_country] };

  /** The errors of one run, with the tea shop's config put into this market. */
  async function errorsOf(targets, steps, edit = () => {}, session = {}) {
    const { before: _, ...config } = parse(CONFIG.replaceAll('\\S+\\s€', amount).replaceAll('EUR', currency));
    const declined = { ...config.shop.payment.approved, credential: { type: 'token', token: 'tok_leer_51d0' } };
    Object.assign(config.shop, {
      item: 'TH-1042',
      address: { street_address, postal_code, address_locality, address_country },
    });
    Object.assign(config.shop.payment, { declined });
    edit(config);
    const folder = folderWith({
      'seamline.yaml': stringify({
        ...(targets.page ? { ...config, storageState: 'session.json' } : { shop: config.shop }),
        targets,
        timeout: 60_000,
      }),
      'session.json': JSON.stringify(session),
      'buy.yaml': stringify({ name: 'Buying', steps }),
    });
    const env = { CARD_TOKEN: CARD.credential.token };
    const { stdout, stderr } = await seamline(['run', 'buy.yaml', '--allow-orders', '--json'], folder, env);
    expect(stdout, stderr).not.toBe('');
    const [{ findings, untested }] = JSON.parse(stdout).runs;
    expect(untested).toBeUndefined();
    return findings.filter(({ level }) => level === 'error');
  }

  async function fromPage(bugs, edit?) {
    const shop = await teaShop({ ...market, ...bugs });
    const steps = [
      { 'page.call': 'add_to_cart', with: { item: `\${shop.item}`, quantity: 2 } },
      { 'page.call': 'begin_checkout', confirm: 'approve', save: { quote: '$' } },
      { 'checkout.call': 'create_checkout', with: { line_items: `\${quote.line_items}` } },
      { 'checkout.call': 'complete_checkout' },
    ];
    const errors = await errorsOf({ page: shop.url, checkout: shop.url }, steps, edit, await signedIn(shop));
    return { errors, orders: shop.orders };
  }

  async function throughAgent(bug, { pay = 'approved', discounts = undefined } = {}) {
    const shop = await teaShop({ ...market, takesCodes: discounts !== undefined });
    const agent = await salesAgent({ business: shop.url, locale, readsBack: 1, mishears: 0, bug });
    shop.agentCard = agent.card;
    return errorsOf({ agent: agent.url, checkout: shop.url }, [
      { 'agent.send': 'create_checkout', with: { line_items: [{ item: { id: 'TH-1042' }, quantity: 2 }], discounts } },
      { 'agent.send': 'complete_checkout', pay },
    ]);
  }

  const shown = (minor) => written(minor, currency, 'en');
  const one = (check, culprit, rest = {}) => [{ check: `handoff/${check}`, culprit, ...rest }];

  test('a promotion that only the page gives is found, and not paid for', async () => {
    const offer = { type: 'total', amount: { $major: { $match: `Aktionspreis: (${amount})` } } };
    const { errors, orders } = await fromPage({ promotion: 10 }, ({ tools }) =>
      tools.begin_checkout.result.totals.push(offer),
    );
    const message = expect.stringContaining(`approved ${shown(2322)} for the items, and is asked for ${shown(2580)}`);
    expect(errors).toMatchObject(one('discount-preserved', 'checkout', { message }));
    expect(orders).toEqual([]);
  });

  test('VAT on top of prices that included it is found', async () => {
    expect((await fromPage({ reprice: vatOnTop })).errors).toMatchObject(
      one('tax-added-once', 'checkout', { actual: shown(490) }),
    );
  });

  test.runIf(currency === 'EUR')('VAT on top of a cart is found, though no dialog asked the buyer', async () => {
    const shop = await teaShop({ ...market, reprice: vatOnTop });
    const steps = [
      { 'page.call': 'add_to_cart', with: { item: 'TH-1042', quantity: 2 }, save: { cart: '$' } },
      { 'checkout.call': 'create_checkout', with: { line_items: `\${cart.line_items}` } },
      { 'checkout.call': 'prepare_checkout' },
    ];
    const errors = await errorsOf({ page: shop.url, checkout: shop.url }, steps, undefined, await signedIn(shop));
    expect(errors).toMatchObject(one('tax-added-once', 'checkout', { message: expect.stringContaining('was shown') }));
  });

  test('net prices with VAT that come to the gross of the page are sound', async () => {
    expect(await fromPage({ reprice: vatApart })).toMatchObject({ errors: [], orders: [{ status: 'completed' }] });
  });

  test('a page that sells what is sold out is to blame', async () => {
    const { errors } = await fromPage({ staleStock: true }, ({ shop }) => Object.assign(shop, { item: 'TH-3305' }));
    expect(errors).toMatchObject(one('availability-preserved', 'page'));
  });

  test.each([
    ['ships to another street', member('street_address', () => '7 Mill Lane'), 'address-preserved'],
    ['picks express for standard', member('selected_option_id', () => 'eil'), 'delivery-option-preserved'],
    [
      'stores the wrong words as the name',
      ({ buyer }) => buyer.first_name && Object.assign(buyer, { first_name: 'My', last_name: 'name is Jördis' }),
      'buyer-preserved',
    ],
  ])('an agent that %s is named, with the checkout behind it', async (_, request, check) => {
    const message = expect.stringContaining('saw no call from the agent to the checkout');
    expect(await throughAgent({ request })).toMatchObject(one(check, 'agent', { message }));
  });

  test('an agent that drops a discount code is found', async () => {
    expect(await throughAgent({}, { discounts: { codes: ['TEE10'] } })).toMatchObject(one('codes-preserved', 'agent'));
  });

  test('an agent that tells the buyer less than is charged is found', async () => {
    const amounts = { expected: shown(3075), actual: shown(2580) };
    expect(await throughAgent({ understates: 495 })).toMatchObject(one('words-match-amounts', 'agent', amounts));
  });

  test('an agent that says that the order is placed after a decline is found', async () => {
    expect(await throughAgent({ missesDecline: true }, { pay: 'declined' })).toMatchObject(
      one('words-match-outcome', 'agent'),
    );
    expect(await throughAgent({}, { pay: 'declined' })).toEqual([]);
  });
});
