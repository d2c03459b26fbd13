import { isDeepStrictEqual } from 'node:util';
import { at, listAt, numberAt } from '@seamline/protocols/json';
import { exponent, formatMoney } from '@seamline/protocols/money/currency';
import { untested } from '../../../core/check/check.ts';
import type { Link, Statement } from '../../../core/trace/facts.ts';
import { senderOf } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { CODES, ITEMS, isSameBasket } from './basket.ts';
import { OPTION } from './delivery.ts';
import { type Change, type DealFact, holdsAll, isCarried, valuesOf } from './fact.ts';
import { about, aboutEach } from './notices.ts';
import { approvedQuotes } from './quotes.ts';
import { amountOf, couldInclude, DISCOUNTS, dearerGoods, pricesShown } from './tax.ts';

/** The one notation of an amount, wherever it is shown. */
export function money(amount: number, { currency }: Statement): string {
  return currency ? formatMoney(amount, currency.value) : String(amount);
}

function sawOrApproved(trace: Trace, { before }: Link): string {
  return approvedQuotes(trace).includes(before) ? 'approved' : 'was shown';
}

function scaleOf({ was, is }: Change<number>): number | undefined {
  return [10, 100, 1000].find((factor) => was * factor === is || is * factor === was);
}

/** Names the commonest slip: minor units taken for major ones, or every currency taken to have two decimals. */
function scaleNote(change: Change<number>): { note?: string } {
  const currency = change.link.after.currency?.value ?? '';
  const [factor, digits] = [scaleOf(change), exponent(currency)];
  if (!factor || digits === undefined) return {};
  const unit = digits === 0 ? 'has no minor unit' : `has ${digits} decimals`;
  return { note: `${currency} ${unit}, so this is ${factor} times too ${change.is > change.was ? 'much' : 'little'}.` };
}

/** Whoever sets a price may lower it. Whoever reports another's price has to report it as it is. */
function isReport(link: Link): boolean {
  const sender = senderOf(link.after);
  if (link.kind === 'catalog') return sender === 'page';
  return isCarried(link) || (link.kind === 'later' && sender !== 'checkout' && sender !== senderOf(link.before));
}

function isWorse(change: Change<number>): boolean {
  return change.is > change.was || isReport(change.link) || scaleOf(change) !== undefined;
}

/** One end lists the tax, and the other has it in its prices. */
function differsByTax({ link: { kind, before, after }, trace, was, is, key }: Change<number>): boolean {
  if (kind === 'catalog') return senderOf(after) === 'page' && trace.prices !== 'net' && couldInclude(is, was);
  const [taxBefore, taxAfter] = [amountOf(before, 'tax') > 0, amountOf(after, 'tax') > 0];
  const sameTotal = before.amounts.has('total') && amountOf(before, 'total') === amountOf(after, 'total');
  if (!sameTotal || taxBefore === taxAfter) return false;
  return key === 'tax' || (taxBefore ? couldInclude(is, was) : couldInclude(was, is));
}

/** A discount may wait for the buyer's details, and tax for their address. */
function isSettled({ status, amounts }: Statement): boolean {
  return status !== 'incomplete' || amounts.has('fulfillment');
}

export const CURRENCY: DealFact<string> = {
  column: 'currency',
  read: ({ currency }) => currency && new Map([['', currency]]),
  title: () => 'currency',
  show: (code) => code,
  isAbout: about(/^(context\.)?currency$/, /currency/),
};

export const PRICES: DealFact<number> = {
  column: 'unit price',
  read: ({ lines = [] }) => valuesOf([...lines].map(([id, { price }]) => [id, price?.value, price?.path ?? []])),
  title: (id) => `price of ${id}`,
  show: money,
  same: differsByTax,
  harms: isWorse,
  isAbout: aboutEach(/^line_items\.(item\.price|totals)/, /price|unit_converted/),
  follows: [CURRENCY],
  details: scaleNote,
};

export const DISCOUNT: DealFact<number> = {
  column: 'discount',
  read(statement) {
    const { amounts } = statement;
    const entry = DISCOUNTS.map((type) => amounts.get(type)).find(Boolean);
    if (entry) return valuesOf([['', amountOf(statement, ...DISCOUNTS), entry.path]]);
    // A page may show a promotion only as a total below the subtotal.
    const [subtotal, total] = [amounts.get('subtotal'), amounts.get('total')];
    const implied = subtotal && total && statement.exchange.kind === 'tool' ? total.value - subtotal.value : 0;
    const stated = implied < 0 ? { value: implied, path: total?.path ?? [] } : { value: 0, path: ['totals'] };
    return total || subtotal ? new Map([['', stated]]) : undefined;
  },
  title: () => 'discount',
  show: money,
  crosses: (link) => (link.kind === 'quote' ? isSettled(link.after) : holdsAll(link)),
  same: differsByTax,
  harms({ link, trace, was, is }) {
    if (link.kind === 'quote') return is > was && Boolean(dearerGoods(link, pricesShown(trace, link.after) ?? 'net'));
    // A summary may leave a discount out, and an order may count it in its lines.
    const [before, after] = [link.before, link.after].map((one) => amountOf(one, 'total'));
    return is > was && (after ?? 0) > (before ?? 0);
  },
  isAbout: about(/^discounts/, /discount|coupon|promo|eligib|^adjustment$/),
  follows: [ITEMS, CODES, CURRENCY],
  details({ link, trace }) {
    const goods = link.kind === 'quote' && dearerGoods(link, 'net');
    if (!goods) return {};
    const [approved, charged] = [money(goods.approved, link.before), money(goods.charged, link.after)];
    return { note: `The buyer ${sawOrApproved(trace, link)} ${approved} for the items, and is asked for ${charged}.` };
  },
};

export const TOTALS: DealFact<number> = {
  // The total comes first, since it is the one to report.
  read: ({ amounts }) => new Map([...amounts].sort(([a], [b]) => Number(b === 'total') - Number(a === 'total'))),
  title: (type) => type,
  show: money,
  crosses: (link, type) => holdsAll(link) || (type === 'subtotal' && isSameBasket(link)),
  same: differsByTax,
  harms(change) {
    const { before, after, kind } = change.link;
    const regrouped =
      kind === 'later' && after.amounts.has('total') && amountOf(after, 'total') <= amountOf(before, 'total');
    return regrouped && change.key !== 'total' && !isReport(change.link) ? false : isWorse(change);
  },
  isAbout: about(/^totals/, /total|tax|fee|surcharge|price|^adjustment$/),
  follows: [ITEMS, PRICES, DISCOUNT, OPTION, CURRENCY],
  details: scaleNote,
};

function amountsOfType(wanted: string): DealFact<number>['read'] {
  return ({ amounts }) => (amounts.size > 0 ? new Map([...amounts].filter(([type]) => type === wanted)) : undefined);
}

/** The tax that a checkout adds to a quote. */
export const TAX: DealFact<number> = {
  column: 'tax',
  read: amountsOfType('tax'),
  absent: 0,
  title: () => 'tax',
  show: money,
  crosses: (link) => link.kind === 'quote' && isSameBasket(link),
  harms({ link, trace }) {
    // Items that are dearer even before tax are the matter of another row.
    if (dearerGoods(link, 'net') || !dearerGoods(link, 'gross')) return false;
    const prices = pricesShown(trace, link.after);
    return prices
      ? prices === 'gross'
      : untested(
          'The checkout adds tax to what the page quoted, which is right only if the page shows prices before tax. Set shop.prices to gross or net.',
        );
  },
  isAbout: about(/^totals/, /tax|vat/),
  details({ link, trace }) {
    const { before, after } = link;
    const [approved, total] = [
      amountOf(before, before.amounts.has('total') ? 'total' : 'subtotal'),
      amountOf(after, 'total'),
    ];
    return {
      note: `The buyer ${sawOrApproved(trace, link)} ${money(approved, before)} with tax included, and tax is added again for a total of ${money(total, after)}. If the page shows prices before tax, set shop.prices to net.`,
    };
  },
};

/** A fee that joins a quote. It stands in the total that the buyer approves, so it only warns. */
export const FEES: DealFact<number> = {
  read: amountsOfType('fee'),
  absent: 0,
  title: () => 'fee',
  show: money,
  // A way to pay may have its price, which the buyer then chooses.
  crosses: (link) =>
    link.kind === 'quote' && isSameBasket(link) && !at(link.after.value, 'payment', 'selected_term_id'),
  harms: ({ was, is }) => is > was,
  isAbout: about(/^totals/, /fee|surcharge|deposit/),
  details: () => ({ level: 'warning', note: 'Show the fee on the page, or announce it with a warning.' }),
};

/** What each way to ship is offered for. A price that rises as the buyer picks it adds up, and is still not what they chose. */
export const OFFERS: DealFact<number> = {
  read({ value }) {
    const [method, ...others] = listAt(value, 'fulfillment', 'methods');
    const groups = listAt(method, 'groups');
    // Several parcels may be priced together.
    if (others.length > 0 || groups.length !== 1 || at(method, 'type') !== 'shipping') return undefined;
    return valuesOf(
      listAt(groups[0], 'options').map((option, index) => {
        const place = listAt(option, 'totals').findIndex((entry) => at(entry, 'type') === 'total');
        const path = ['fulfillment', 'methods', 0, 'groups', 0, 'options', index, 'totals', place, 'amount'];
        return [String(at(option, 'id')), numberAt(value, ...path), path];
      }),
    );
  },
  title: (id) => `price of the delivery option ${id}`,
  show: money,
  crosses: ({ kind, before, after }, id) =>
    kind === 'update' &&
    OPTION.read(after)?.get('')?.value === id &&
    OPTION.read(before)?.get('')?.value !== id &&
    isDeepStrictEqual(at(before.value, 'discounts', 'codes') ?? [], at(after.value, 'discounts', 'codes') ?? []),
  harms: ({ was, is }) => is > was,
  isAbout: about(/^(fulfillment|totals)/, /option|shipping|delivery|price/),
  follows: [CURRENCY, PRICES],
};
