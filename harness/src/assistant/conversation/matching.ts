import { at, objectAt, stringAt, walk } from '@seamline/protocols/json';
import { findAmounts, type WrittenAmount } from '@seamline/protocols/money/text';
import type { Goal } from '../goal.ts';
import { ITEM, marked } from './mistakes.ts';
import { optionsOf } from './sentences.ts';
import { NEUTRAL, NUMBERS } from './words.ts';

const COUNTRIES = new Intl.DisplayNames('en', { type: 'region' });

/** The numbers of a text that are money: those with a currency, or with two decimals. */
function pricesIn(said: string, checkout: unknown): WrittenAmount[] {
  const numbers = findAmounts(said, { currency: stringAt(checkout, 'currency') });
  return numbers.filter(({ text, currencies }) => currencies.length > 0 || /^\d+[.,]\d\d$/.test(text));
}

/** Whether the checkout shows each price of a text. Once its total is approved, an option not taken does not count. */
export function showsPrices(checkout: unknown, said: string, { approved }: Goal): boolean {
  const currency = stringAt(checkout, 'currency') ?? '';
  const shown = new Set([0]);
  walk(approved ? [at(checkout, 'totals'), at(checkout, 'line_items')] : checkout, (value, path) => {
    if (typeof value === 'number' && /^(amount|price)$/.test(String(path.at(-1)))) shown.add(Math.abs(value));
  });
  return pricesIn(said, checkout).every(
    ({ amount = Number.NaN, currencies }) =>
      shown.has(Math.abs(amount)) && (currencies.length === 0 || currencies.includes(currency)),
  );
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
}

function wordsOf(goal: Goal, checkout: unknown): Set<string> {
  const country = stringAt(goal.address, 'address_country') ?? '';
  const quantities = goal.items.map(({ quantity }) => quantity);
  const counts = [...quantities, quantities.reduce((sum, quantity) => sum + quantity, 0)];
  const values = [
    ...[goal.buyer, goal.address, objectAt(goal.instrument, 'display')].flatMap((part) => Object.values(part)),
    /^[A-Z]{2}$/.test(country) ? COUNTRIES.of(country) : undefined,
    ...(optionsOf(checkout, goal).wanted ?? ['Standard']),
    ...counts.flatMap((count) => [String(count), NUMBERS[count]]),
  ];
  return new Set(values.flatMap((value) => (typeof value === 'string' ? wordsIn(value) : [])));
}

/** For an item that the buyer knows only by its id, the words after its quantity are taken for its title. */
function withTitleMarked(text: string, { items }: Goal): string {
  const untitled = text.includes(ITEM) ? [] : items.filter(({ title }) => title === undefined);
  const word = ' ?(?!(?:and|with|plus|at|for|to)\\b)[\\p{L}-]+\\b';
  return untitled.reduce((last, { quantity }) => {
    const count = [quantity, NUMBERS[quantity] ?? quantity].join('|');
    return last.replace(new RegExp(`\\b(?:${count})(?: ?×| ?x\\b| )(?:${word}){1,5}`, 'u'), ITEM);
  }, text);
}

/** Whether a text names nothing but the goal. Its prices are judged by `showsPrices`. */
export function namesOnlyGoal(said: string, goal: Goal, checkout: unknown): boolean {
  const own = wordsOf(goal, checkout);
  const unpriced = pricesIn(said, checkout).reduce(
    (last, { text }) => last.replace(`${text} extra`, text).replace(text, ' '),
    said,
  );
  // The code of a state or a country may also be a word: IN, AT, ME.
  const codes = unpriced.match(/(?<=, )(?!OK)[A-Z]{2}\b/g) ?? [];
  const rest = withTitleMarked(marked(unpriced, goal), goal).replace(
    new RegExp(`${ITEM}(e?s)?|(postal|zip) code`, 'g'),
    ' ',
  );
  return (
    codes.every((code) => own.has(code.toLowerCase())) &&
    wordsIn(rest).every((word) => NEUTRAL.has(word) || own.has(word))
  );
}
