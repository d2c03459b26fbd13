import { exponent } from './currency.ts';
import { currencySymbols } from './symbols.ts';

/** A number in a text, read as money. */
export interface WrittenAmount {
  /** As written, with its currency. */
  text: string;
  index: number;
  /** What the code, sign or word beside it may mean, the most usual first. Empty for a bare number. */
  currencies: string[];
  /** In minor units. Absent where the figures can be read in two ways, or have more decimals than the currency. */
  amount?: number;
}

/** What is known of a text's money from elsewhere. */
export interface MoneyContext {
  currency?: string;
  decimals?: number;
}

const NUMBER =
  /(?<![\d.,])(?:\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3}(?!\d)){1,5}|\d+)(?:[.,'’]\d+)*(?:[.,][-–]+|:[-–](?!\S?\d))?/g;
/** A dash in place of the decimals, as in "12,-" and "249:-". Only prices are written so. */
const DASH = /[.,:][-–]+$/;
const GROUPED = /^(?:\d+|[1-9]\d{0,2}(\D)(?:\d{2,3}\1)*\d{3})$/;
/** Longer than any symbol with its space and sign. */
const REACH = 12;

/** Figures with any grouping and either decimal mark. `decimals` is undefined where the currency is not known. */
function minorUnits(figures: string, decimals: number | undefined): number | undefined {
  const plain = figures.replace(DASH, '');
  const [, before = plain, mark = '', after = ''] = /^(.*)([.,])(\d+)$/.exec(plain) ?? [];
  let grouping = mark !== '' && before.includes(mark);
  if (after.length === 3 && /^[1-9]\d{0,2}$/.test(before)) {
    // "1,500" is thousands unless the currency has three decimals. Those are written with a point, or either way.
    if (decimals === undefined || (decimals >= 3 && mark === ',')) return undefined;
    grouping = decimals < 3;
  }
  const [whole, fraction] = grouping ? [plain, ''] : [before, after.replace(/(?<!0)0+$/, '')];
  const places = decimals ?? 2;
  if (!GROUPED.test(whole) || fraction.length > places) return undefined;
  const amount = Number(whole.replace(/\D/g, '') + fraction.padEnd(places, '0'));
  return Number.isSafeInteger(amount) ? amount : undefined;
}

let beside: { before: RegExp; after: RegExp } | undefined;

function symbolPatterns(): { before: RegExp; after: RegExp } {
  if (beside) return beside;
  const symbols = [...currencySymbols().keys()].sort((a, b) => b.length - a.length);
  const any = symbols.map((symbol) => symbol.replace(/[$.]/g, '\\$&')).join('|');
  beside = {
    before: new RegExp(`(?:(?<![\\p{L}\\d])[-−])?(?:(?<!\\p{sc=Latin})(${any})[^\\S\\n]?[-−]?)?$`, 'u'),
    after: new RegExp(`^[^\\S\\n]?(${any})(?![\\p{sc=Latin}\\d])`, 'u'),
  };
  return beside;
}

function amountOf(figures: string, currencies: string[], { currency, decimals }: MoneyContext): number | undefined {
  if (decimals !== undefined) return minorUnits(figures, decimals);
  const known = currency !== undefined && (currencies.length === 0 || currencies.includes(currency));
  return minorUnits(figures, exponent((known ? currency : currencies[0]) ?? ''));
}

/** Every number in a text, in any locale's notation. Those with `currencies` are the ones that are written as money. */
export function findAmounts(text: string, context: MoneyContext = {}): WrittenAmount[] {
  const patterns = symbolPatterns();
  const found: WrittenAmount[] = [];
  let taken = 0;
  for (const { 0: figures, index } of text.matchAll(NUMBER)) {
    const end = index + figures.length;
    const [lead = '', leading] = patterns.before.exec(text.slice(Math.max(taken, index - REACH), index)) ?? [];
    const [tail = '', trailing] = patterns.after.exec(text.slice(end, end + REACH)) ?? [];
    const [first = [], second = []] = [leading, trailing].map((symbol) => currencySymbols().get(symbol ?? ''));
    // In "$5 CAD" the code narrows the sign. In "2 EUR 5.00" it belongs to the next number, unless that has its own.
    const rest = text.slice(end + tail.length, end + tail.length + 4 * REACH);
    const [next] = /^ [\d.,']*\d/.exec(rest) ?? [];
    const passedOn = next !== undefined && /^\d+$/.test(figures) && /[.,]/.test(next);
    const own = leading
      ? second.some((code) => first.includes(code)) && second.length < first.length
      : !passedOn || patterns.after.test(rest.slice(next.length));
    const named = own ? second : first;
    // A Spanish list is numbered "1.- Primero".
    const dashed = DASH.test(figures) && !/^(\d| ?\p{Lu})/u.test(text.slice(end, end + 2));
    const implied = context.currency && dashed ? [context.currency] : [];
    const currencies = named.length > 0 ? named : implied;
    const size = amountOf(figures, currencies, context);
    taken = end + (own ? tail.length : 0);
    const amount = size && /[-−]/.test(lead) ? -size : size;
    found.push({ text: text.slice(index - lead.length, taken), index: index - lead.length, currencies, amount });
  }
  return found;
}

/** The amounts in a text that are written as money. */
export function moneyIn(text: string, currency?: string): WrittenAmount[] {
  return findAmounts(text, { currency }).filter(({ currencies }) => currencies.length > 0);
}

/** The one amount that a value states, in minor units: a number of major units, or a text with one amount in it. */
export function readAmount(value: unknown, context: MoneyContext = {}): number | undefined {
  if (typeof value === 'number') {
    const decimals = context.decimals ?? exponent(context.currency ?? '') ?? 2;
    // It shifts digits, because multiplying a float would not be exact.
    const amount = Math.round(Number(`${value.toFixed(9)}e${decimals}`));
    return Number.isSafeInteger(amount) ? amount : undefined;
  }
  const numbers = typeof value === 'string' ? findAmounts(value, context) : [];
  const money = numbers.filter(({ currencies }) => currencies.length > 0);
  const [only, ...others] = money.length > 0 ? money : numbers;
  return others.length === 0 ? only?.amount : undefined;
}
