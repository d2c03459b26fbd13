import { at, type JsonPath, listAt, numberAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { select } from '../../../core/json-path.ts';
import type { Located } from '../../../core/trace/message.ts';
import { messagesOf, parts } from '../business/parts.ts';

export function selectedTerm(checkout: Located | undefined): Located | undefined {
  const id = stringAt(checkout?.value, 'payment', 'selected_term_id');
  return (
    checkout && parts(checkout, 'payment', 'terms').find(({ value }) => id !== undefined && at(value, 'id') === id)
  );
}

/** Whether any of a term's money is due after the completion. */
export function defers(term: Located | undefined): boolean {
  return listAt(term?.value, 'schedules').some((schedule) => at(schedule, 'type') !== 'immediate');
}

const DAY_MS = 86_400_000;
const SLACK_MS = 60_000;

/** What differs between two views of one term. A date that is counted from the moment of the answer drifts with it. */
export function rewriting(now: Located, earlier: Located): 'timing' | 'amounts' | 'texts' | undefined {
  const [mine = [], theirs = []] = [now, earlier].map(({ value }) => listAt(value, 'schedules'));
  const drift = Math.min(Math.abs(now.exchange.at - earlier.exchange.at) + now.exchange.durationMs + SLACK_MS, DAY_MS);
  const due = (schedule: unknown): number => Date.parse(stringAt(schedule, 'due_at') ?? '');
  const differ = (test: (one: unknown, other: unknown) => boolean): boolean =>
    mine.some((one, index) => test(one, theirs[index]));
  // A date may become known that was open.
  const moved = (one: unknown, other: unknown): boolean =>
    at(one, 'type') !== at(other, 'type') || Math.abs((due(one) || 0) - due(other)) >= drift;
  if (mine.length !== theirs.length || differ(moved)) return 'timing';
  if (differ((one, other) => numberAt(one, 'amount') !== numberAt(other, 'amount'))) return 'amounts';
  const reworded = (one: unknown, other: unknown): boolean =>
    at(one, 'due_at') === at(other, 'due_at') &&
    sortedJson(at(one, 'description')) !== sortedJson(at(other, 'description'));
  return differ(reworded) ? 'texts' : undefined;
}

export function disclosuresIn(answer: Located): Located[] {
  return messagesOf(answer, 'warning').filter(({ value }) => at(value, 'presentation') === 'disclosure');
}

/** The places that a message's path or a policy's target selects in its answer. A malformed one selects none. */
export function targetsOf(query: unknown, answer: Located): JsonPath[] {
  try {
    return select(String(stringAt(query)), answer.value).map(({ path }) => path);
  } catch {
    return [];
  }
}

/** The targets of an answer's disclosures and policies, and of its other messages on the payment terms. */
export function pointersIn(answer: Located): Located[] {
  const disclosures = disclosuresIn(answer).map(({ value }) => value);
  const messages = parts(answer, 'messages').filter(
    ({ value }) =>
      disclosures.includes(value) || /^\$\W+payment\W+(terms|accepted_term)\b/.test(stringAt(value, 'path') ?? ''),
  );
  return [...messages.flatMap((one) => parts(one, 'path')), ...parts(answer, 'policies', 'applies_to')];
}
