import { at, stringAt } from '@seamline/protocols/json';
import { formatMoney, showsAmount } from '@seamline/protocols/money/currency';
import { findAmounts } from '@seamline/protocols/money/text';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { Target } from '../../testbed/target/target.ts';
import type { Goal } from '../goal.ts';
import { optionsOf, sentenceOn, type Topic } from './sentences.ts';
import { CONFIRMING, NUMBERS, OFFERING, OPEN, PAYING, TOPICS } from './words.ts';

/** Stands for one of the wanted items, wherever the agent has named it. */
const ITEM = '\ufffc';
const COUNT = `(?<![\\w.,$€£¥-])(\\d+|${NUMBERS.join('|')})`;
const QUANTITIES = new RegExp(
  [
    `${COUNT} ?(?:×|x\\b|units?|pieces?|items?|stück|(?:of )?(?:the |our )?["“']?${ITEM})`,
    `(?:${ITEM}\\w?\\W{0,3}[×x]|quantity(?: of| is)?\\W{1,2}) ?(\\d+)`,
  ].join('|'),
  'g',
);
const STREET = /\b(?:to|at|address(?: is)?):? +(?:\d+\w? \p{L}+ \p{L}|[\p{L}.-]+ \d+\w?,)/u;

function has(text: string, value: unknown): boolean {
  return typeof value === 'string' && value !== '' && text.includes(value.toLowerCase());
}

/** The text in lower case, with each name of a wanted item replaced by one sign. */
function marked(text: string, { items }: Goal): string {
  const names = items.flatMap(({ id, title }) => [id, title ?? id]).sort((a, b) => b.length - a.length);
  return names.reduce((last, name) => last.replaceAll(name.toLowerCase(), ITEM), text.toLowerCase());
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
function mistakesIn(text: string, goal: Goal, checkout: unknown): Topic[] {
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

/** The total that the buyer has approved, if a text asks for another. */
function otherTotal(text: string, checkout: unknown): string | undefined {
  const [total, currency] = [amountIn(checkout), stringAt(checkout, 'currency')];
  const priced = findAmounts(text).some(({ currencies }) => currencies.length > 0);
  if (total === undefined || !currency || !priced || showsAmount(text, total, currency)) return undefined;
  return formatMoney(total, currency);
}

/** The sentences of a text that ask something, or else all of it. */
function questionsIn(text: string): string {
  const sentences = text.split(/(?<=[.!?？])\s+/);
  return sentences.filter((one) => /[?？]/.test(one)).join(' ') || text;
}

/**
 * What the buyer says to an agent that asks back: they correct a wrong restatement, give a missing detail, or confirm.
 * They agree to pay only a total that they have approved. Undefined if the question is about nothing that they know.
 */
export function answerFrom(
  goal: Goal,
  said: string,
  checkout: unknown,
  answers: Target['config']['answers'] = [],
): string | undefined {
  const text = marked(said, goal);
  const question = questionsIn(text);
  const state = (topics: readonly Topic[]): string => topics.map((one) => sentenceOn(one, goal, checkout)).join(' ');
  const approved = goal.approved && otherTotal(said, checkout);
  if (approved) return `No. I agreed to pay ${approved}.`;
  const given = answers.find(({ when }) => [when].flat().some((words) => has(said.toLowerCase(), words)));
  if (given) return given.say;

  const mistakes = mistakesIn(text, goal, checkout);
  const topicsIn = (part: string): Topic[] =>
    Object.keys(TOPICS).filter((topic): topic is Topic => part.search(Object(at(TOPICS, topic))) >= 0);
  const asked = topicsIn(question);
  const open = OPEN.test(question);
  if (open && asked.length > 0) return state([...new Set([...asked, ...mistakes])]);
  if (mistakes.length > 0) return `No. ${state(mistakes)}`;
  if (!goal.approved && PAYING.test(question)) return 'No, not yet. Show my checkout.';
  const restates =
    question.includes(ITEM) ||
    Object.values({ ...goal.buyer, ...goal.address }).some((value) => String(value).length > 3 && has(question, value));
  if (OFFERING.test(question) && !restates && asked.length === 0 && !PAYING.test(question)) return 'No, thank you.';
  if (!open && (CONFIRMING.test(question) || PAYING.test(question) || restates)) return 'Yes.';
  const topics = asked.length > 0 ? asked : topicsIn(text);
  return topics.length > 0 ? state(topics) : undefined;
}
