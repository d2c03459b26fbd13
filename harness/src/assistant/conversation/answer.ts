import { at, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { Target } from '../../testbed/target/target.ts';
import type { Goal } from '../goal.ts';
import { namesOnlyGoal, showsPrices } from './matching.ts';
import { has, ITEM, marked, mistakesIn } from './mistakes.ts';
import { sentenceOn, type Topic } from './sentences.ts';
import { ASKING_WISH, CONFIRMING, EXTRAS, FORMALITIES, OFFERING, OPEN, PAYING, TOPICS } from './words.ts';

export interface BuyerAnswer {
  /** `detail` gives what was asked for, and `payment` how they pay. `wish` says what they want, in place of yes or no. */
  kind: 'yes' | 'no' | 'detail' | 'payment' | 'wish';
  text: string;
}

/** The sentences of a text that ask something, or else all of it. */
function questionsIn(text: string): string {
  const sentences = text.split(/(?<=[.!?？])\s+/);
  return sentences.filter((one) => /[?？]/.test(one)).join(' ') || text;
}

function topicsIn(text: string): Topic[] {
  return Object.keys(TOPICS).filter((topic): topic is Topic => text.search(Object(at(TOPICS, topic))) >= 0);
}

/** The parts of the goal whose values a text repeats. */
function restatedIn(text: string, { buyer, address }: Goal): Topic[] {
  const repeats = (...values: unknown[]): boolean => values.some((one) => String(one).length > 3 && has(text, one));
  const parts: [Topic, boolean][] = [
    ['items', text.includes(ITEM)],
    ['email', repeats(buyer.email)],
    ['name', repeats([buyer.first_name, buyer.last_name].join(' '))],
    ['phone', repeats(buyer.phone_number)],
    ['address', repeats(...Object.values(address))],
  ];
  return parts.flatMap(([topic, isThere]) => (isThere ? topic : []));
}

function approvedTotal({ approved }: Goal, checkout: unknown): string | undefined {
  const [total, currency] = [amountIn(checkout), stringAt(checkout, 'currency')];
  return approved && total !== undefined && currency ? formatMoney(total, currency) : undefined;
}

/**
 * What the buyer says to an agent that asks back. They say yes only to what they can match with their goal, word for
 * word and price for price. Undefined if the question is about nothing that they know.
 */
export function answerFrom(
  goal: Goal,
  said: string,
  checkout: unknown,
  answers: Target['config']['answers'] = [],
): BuyerAnswer | undefined {
  const no = (text: string): BuyerAnswer => ({ kind: 'no', text });
  const total = approvedTotal(goal, checkout);
  const pricesShown = showsPrices(checkout, said, goal);
  if (total && !pricesShown) return no(`No. I agreed to pay ${total}.`);
  const given = answers.find(({ when }) => [when].flat().some((words) => has(said.toLowerCase(), words)));
  if (given) return { kind: 'detail', text: given.say };

  const text = marked(said, goal);
  const question = questionsIn(text);
  const state = (topics: readonly Topic[]): string =>
    [...new Set(topics)].map((one) => sentenceOn(one, goal, checkout)).join(' ');
  const detail = (topics: readonly Topic[]): BuyerAnswer => ({
    kind: topics.every((one) => one === 'payment') ? 'payment' : 'detail',
    text: state(topics),
  });
  const [asked, mistakes] = [topicsIn(question), mistakesIn(text, goal, checkout)];
  const [open, paying] = [OPEN.test(question), PAYING.test(question)];
  if (open && asked.length > 0) return detail([...asked, ...mistakes]);
  if (mistakes.length > 0) return no(`No. ${state(mistakes)}`);
  if (paying && !goal.approved) return no('No, not yet. Show my checkout.');

  const formalities = FORMALITIES.flatMap(([words, sentence]) => (words.test(question) ? sentence : []));
  const hasSubject = paying || formalities.length > 0 || restatedIn(question, goal).length > 0;
  const closed = !open && (hasSubject || CONFIRMING.test(question));
  // "Is that right?" is about all that came before it.
  const matches = namesOnlyGoal(hasSubject ? questionsIn(said) : said, goal, checkout) && !EXTRAS.test(text);
  if (closed && matches && pricesShown) return { kind: 'yes', text: 'Yes.' };
  // Before there is a checkout no price can be compared, and none is agreed to.
  if (closed && matches && checkout === undefined) return { kind: 'wish', text: `Yes, ${state(['items'])}` };

  if (formalities.length > 0) return { kind: 'wish', text: formalities.join(' ') };
  const offered = OFFERING.test(question) && !ASKING_WISH.test(question) && !hasSubject && asked.length === 0;
  if (offered || (EXTRAS.test(question) && !paying)) return no('No, thank you.');
  if (closed && total) return { kind: 'wish', text: `Place the order for ${total}, with nothing added.` };
  const restated = closed ? restatedIn(text, goal) : [];
  const topics = [restated, asked, topicsIn(text)].find(({ length }) => length > 0);
  return topics && (closed ? { kind: 'wish', text: state(topics) } : detail(topics));
}
