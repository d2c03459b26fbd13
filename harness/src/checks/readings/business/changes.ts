import { at, sortedJson } from '@seamline/protocols/json';
import { selection } from '../../../core/json-path.ts';
import type { Located } from '../../../core/trace/message.ts';
import { basketOf, messagesOf, parts, textAt, texts } from './parts.ts';

/** What an update can change in a checkout or cart, by its member. The status is left out: an error may move it. */
const CONTENTS: Record<string, (resource: Located) => unknown> = {
  line_items: basketOf,
  buyer: ({ value }) => at(value, 'buyer'),
  fulfillment: (resource) =>
    parts(resource, 'fulfillment', 'methods').map((method) => [
      texts(method, 'type'),
      texts(method, 'selected_destination_id'),
      texts(method, 'destinations', 'street_address'),
      texts(method, 'groups', 'selected_option_id'),
    ]),
  discounts: (resource) => texts(resource, 'discounts', 'codes'),
  totals: (resource) => parts(resource, 'totals', 'amount').map(({ value }) => value),
};

/** The first member in which a resource differs from an earlier view of it. */
export function changedMember(now: Located, earlier: Located): string | undefined {
  return Object.entries(CONTENTS).find(([, read]) => sortedJson(read(now)) !== sortedJson(read(earlier)))?.[0];
}

/** The errors of an answer that an earlier one did not have. */
export function newErrors(now: Located, earlier: Located | undefined): Located[] {
  const gist = ({ value }: Located): string => ['code', 'path', 'content'].map((one) => textAt(value, one)).join();
  const old = new Set(earlier && messagesOf(earlier, 'error').map(gist));
  return messagesOf(now, 'error').filter((error) => !old.has(gist(error)));
}

export function isRecoverable({ value }: Located): boolean {
  return at(value, 'severity') === 'recoverable';
}

/** Whether a message's path leads to a member of the answer's root, in dot or bracket notation. */
export function pointsInto({ value }: Located, member: string): boolean {
  return /^\$\.?(?:\[['"])?(\w+)/.exec(textAt(value, 'path'))?.[1] === member;
}

/** What a message's path selects in its answer. */
export function subjectsOf({ value }: Located, answer: Located): NonNullable<ReturnType<typeof selection>> {
  return selection(textAt(value, 'path'), answer.value) ?? [];
}
