// What the tea shop should charge, stated a second time. It imports nothing, so that it can share no mistake with the
// business, and it counts in whole numbers where the business uses floating point.

export interface Line {
  item: string;
  quantity: number;
}

export interface Delivery {
  country: string;
  option: string;
}

export interface Terms {
  currency: string;
  lines: readonly Line[];
  codes: readonly string[];
  delivery?: Delivery;
}

/** In US cents. The plainest comes first in each table, since a failure shrinks towards it. */
export const PRICES: Record<string, bigint> = {
  'matcha-whisk': 500n,
  assam: 799n,
  'mug-blue': 1400n,
  'sand-timer': 999n,
  'sencha-50': 850n,
  'sencha-200': 2900n,
  'the-menthe': 675n,
  oolong: 1650n,
  'glass-teapot': 3200n,
  strainer: 1125n,
  'iron-kettle': 8900n,
  'mug-painted': 3400n,
  'mug-gold': 1900n,
};

/** Minor units to the US dollar, and what prices are a multiple of. */
export const RATES: Record<string, [perDollar: bigint, step: bigint]> = {
  USD: [100n, 1n],
  EUR: [90n, 5n],
  GBP: [80n, 5n],
  JPY: [150n, 10n],
  KRW: [1400n, 100n],
  HUF: [36_000n, 500n],
  KWD: [310n, 5n],
  IQD: [1_310_000n, 250_000n],
};

/** In hundredths of a percent. */
export const TAXES: Record<string, bigint> = { US: 825n, CA: 1300n, DE: 1900n, HU: 2700n, JP: 1000n, KW: 0n };

export const OPTIONS = ['standard', 'express'];
export const CODES = ['WELCOME10', 'TEATIME', 'FREESHIP', 'SOLO20', 'BIGBASKET', 'MEMBER15', 'SUMMER25', 'welcome10'];

const STOCK: Record<string, number> = { 'mug-gold': 0, 'iron-kettle': 3 };
const PERCENT_OFF: Record<string, bigint> = { WELCOME10: 10n, SOLO20: 20n };
const CENTS_OFF: Record<string, bigint> = { TEATIME: 400n, BIGBASKET: 1500n };

/** Halves go up. */
function share(amount: bigint, parts: bigint, whole: bigint): bigint {
  return (2n * amount * parts + whole) / (2n * whole);
}

function sum(amounts: readonly bigint[]): bigint {
  return amounts.reduce((total, amount) => total + amount, 0n);
}

/** A guest's codes that count: each once, and SOLO20 only by itself, where the first one given wins. */
function honoured(given: readonly string[], bigBasket: boolean, fee: boolean): string[] {
  const usable = ['WELCOME10', 'TEATIME', 'SOLO20', bigBasket && 'BIGBASKET', fee && 'FREESHIP'];
  const codes = [...new Set(given.map((code) => code.toUpperCase()))].filter((code) => usable.includes(code));
  return codes[0] === 'SOLO20' ? ['SOLO20'] : codes.filter((code) => code !== 'SOLO20');
}

export function totalFor({ currency, lines, codes: given, delivery }: Terms): number {
  const [perDollar = 100n, step = 1n] = RATES[currency] ?? [];
  const local = (cents = 0n): bigint => share(cents, perDollar, 100n * step) * step;
  const gross = ({ item, quantity }: Line): bigint => local(PRICES[item]) * BigInt(quantity);
  const subtotal = sum(lines.map(gross));
  const standard = subtotal >= local(7500n) ? 0n : local(500n);
  const fee = delivery?.option === 'express' ? local(1500n) : delivery ? standard : 0n;
  const codes = honoured(given, subtotal >= local(10_000n), fee > 0n);

  function net(line: Line): bigint {
    const offer = line.item === 'sand-timer' && line.quantity >= 3 ? 20n : 0n;
    const percents = [offer, ...codes.map((code) => PERCENT_OFF[code] ?? 0n)];
    return percents.reduce((left, percent) => left - share(left, percent, 100n), gross(line));
  }
  const owed = sum(lines.map(net)) - sum(codes.map((code) => local(CENTS_OFF[code])));
  const goods = owed > 0n ? owed : 0n;
  if (!delivery) return Number(goods);

  const shipping = codes.includes('FREESHIP') ? 0n : fee;
  return Number(goods + shipping + share(goods, TAXES[delivery.country] ?? 0n, 10_000n));
}

export function inStock(lines: readonly Line[]): boolean {
  return lines.every(({ item, quantity }) => quantity <= (STOCK[item] ?? quantity));
}

export function needsReview(lines: readonly Line[]): boolean {
  return lines.some(({ item }) => item === 'mug-painted');
}
