import { stringAt } from '@seamline/protocols/json';
import type { Goal } from '../goal.ts';
import { optionsOf, type Topic } from './sentences.ts';
import { NUMBERS } from './words.ts';

/** Stands for one of the wanted items, wherever the agent has named it. */
export const ITEM = '\ufffc';
const COUNT = `(?<![\\w.,$€£¥-])(\\d+|${NUMBERS.join('|')})`;
const QUANTITIES = new RegExp(
  [
    `${COUNT} ?(?:×|x\\b|units?|pieces?|items?|stück|(?:of )?(?:the |our )?["“']?${ITEM})`,
    `(?:${ITEM}\\w?\\W{0,3}[×x]|quantity(?: of| is)?\\W{1,2}) ?(\\d+)`,
  ].join('|'),
  'g',
);
/** Numbers that are not about the goal: a delivery time, the stock, the end of a card's number. */
const ASIDES = new RegExp(
  [
    `(?:${COUNT} ?(?:to|or|[-–]) ?)?\\w+[ -](?:business |working )?(?:hour|day|week)s?\\b`,
    `${COUNT} (?:\\S+ )?(?:in stock|left|available)`,
    'ending (?:in |with )?\\d+',
  ].join('|'),
  'g',
);
const STREET = /\b(?:to|at|address(?: is)?):? +(?:\d+\w? \p{L}+ \p{L}|[\p{L}.-]+ \d+\w?,(?!\d))/u;

export function has(text: string, value: unknown): boolean {
  return typeof value === 'string' && value !== '' && text.includes(value.toLowerCase());
}

/** The text in lower case and without asides, with each name of a wanted item replaced by one sign. */
export function marked(said: string, { items }: Goal): string {
  const names = items.flatMap(({ id, title }) => [id, title ?? id]).sort((a, b) => b.length - a.length);
  const text = names.reduce((last, name) => last.replaceAll(name.toLowerCase(), ITEM), said.toLowerCase());
  return text.replace(new RegExp(`\\ban? (?=${ITEM})`, 'g'), '1 ').replace(ASIDES, '');
}

function hasOtherItems(text: string, { items }: Goal): boolean {
  const counts = [...text.matchAll(QUANTITIES)].map(([, before, after]) => {
    const count = before ?? after ?? '';
    return NUMBERS.includes(count) ? NUMBERS.indexOf(count) : Number(count);
  });
  const wanted = items.map(({ quantity }) => quantity);
  const all = wanted.reduce((sum, quantity) => sum + quantity, 0);
  // A name that the buyer does not know may be the title of an item that they know only by its id.
  const titled = items.every(({ title }) => title !== undefined);
  const otherItem = titled && !text.includes(ITEM) && /\d ?(?:×|x |of (?!them|those|these))\W?\p{L}/u.test(text);
  return otherItem || counts.some((count) => !wanted.includes(count) && count !== all);
}

function hasOtherAddress(text: string, { address }: Goal): boolean {
  const street = stringAt(address, 'street_address')?.toLowerCase() ?? '';
  const place = text.indexOf(street);
  if (place < 0 || /\d/.test(text[place - 1] ?? '')) return STREET.test(text);
  // What follows the street, up to the end of the sentence, is the rest of the address.
  const [rest = ''] = /^,[^.?;]*/.exec(text.slice(place + street.length)) ?? [];
  const [postcode] = /\b\d{4,}\b/.exec(rest) ?? [];
  if (postcode && !stringAt(address, 'postal_code')?.includes(postcode)) return true;
  return postcode !== undefined && rest.split(',').length > 2 && !has(rest, address.address_locality);
}

/** The parts of the goal that a text states otherwise. What it does not state is not among them. */
export function mistakesIn(text: string, goal: Goal, checkout: unknown): Topic[] {
  const { wanted = [], others } = optionsOf(checkout, goal);
  const named = (names: readonly string[]): boolean => names.some((name) => has(text, name));
  const emails = text.match(/[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g) ?? [];
  const wrong: [Topic, boolean][] = [
    ['items', hasOtherItems(text, goal)],
    ['email', emails.length > 0 && !has(text, goal.buyer.email)],
    ['address', hasOtherAddress(text, goal)],
    ['option', others.some(named) && !named(wanted)],
  ];
  return wrong.flatMap(([topic, isWrong]) => (isWrong ? topic : []));
}
