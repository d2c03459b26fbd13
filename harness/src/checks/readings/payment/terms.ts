import { at, type JsonPath, listAt, stringAt } from '@seamline/protocols/json';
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

/** The paths of an answer's messages and policies that point into the payment terms. */
export function pointersToTerms(answer: Located): Located[] {
  return [...parts(answer, 'messages', 'path'), ...parts(answer, 'policies', 'applies_to')].filter(({ value }) =>
    /^\$\W+payment\W+(terms|accepted_term)\b/.test(stringAt(value) ?? ''),
  );
}
