import { at, sortedJson, walk, withoutNulls } from '@seamline/protocols/json';
import { selection } from '../../../core/json-path.ts';
import type { Located } from '../../../core/trace/message.ts';
import type { BusinessCall, CallWithResource } from './calls.ts';
import { basketOf, messagesOf, parts, textAt, texts } from './parts.ts';

const valuesAt = (resource: Located, ...members: string[]): unknown[] =>
  parts(resource, ...members).map(({ value }) => withoutNulls(value));

/**
 * What an update can change in a checkout or cart, by its member. The status is left out, since an error may move it,
 * and so is what moves with the clock, such as a time of delivery.
 */
const CONTENTS: Record<string, (resource: Located) => unknown> = {
  line_items: (resource) => [
    basketOf(resource),
    parts(resource, 'line_items', 'item')
      .map(({ value }) => `${textAt(value, 'id')} ${textAt(value, 'price')}`)
      .sort(),
  ],
  ...Object.fromEntries(
    ['buyer', 'context', 'attribution', 'currency'].map((member) => [
      member,
      (resource: Located) => valuesAt(resource, member).filter((value) => sortedJson(value) !== '{}'),
    ]),
  ),
  fulfillment: (resource) =>
    parts(resource, 'fulfillment', 'methods').map((method) => [
      ['type', 'line_item_ids', 'selected_destination_id'].map((member) => texts(method, member)),
      ['street_address', 'postal_code', 'address_country'].map((member) => texts(method, 'destinations', member)),
      texts(method, 'groups', 'selected_option_id'),
    ]),
  discounts: (resource) => [
    texts(resource, 'discounts', 'codes'),
    texts(resource, 'discounts', 'applied', 'code'),
    valuesAt(resource, 'discounts', 'applied', 'amount'),
  ],
  payment: (resource) => texts(resource, 'payment', 'selected_term_id'),
  totals: (resource) => [texts(resource, 'totals', 'type'), valuesAt(resource, 'totals', 'amount')],
};

/** The members in which a resource differs from an earlier view of it. */
export function changedMembers(now: Located, earlier: Located): string[] {
  return Object.entries(CONTENTS).flatMap(([member, read]) =>
    sortedJson(read(now)) === sortedJson(read(earlier)) ? [] : member,
  );
}

/** The members, apart from the lines, that have taken a new value from a request. */
export function takenMembers(now: Located, earlier: Located, request: Located | undefined): string[] {
  const changed: string[] = [];
  walk(request?.value, (sent, path) => {
    const taken = typeof sent !== 'object' && at(now.value, ...path) === sent && at(earlier.value, ...path) !== sent;
    if (taken && !/^(ucp|status|signals|line_items)$/.test(String(path[0]))) changed.push(String(path[0]));
  });
  return changed;
}

/** The first member that has changed, or else the first that has taken a new value from the request. */
export function changedMember(now: Located, earlier: Located, request?: Located): string | undefined {
  return changedMembers(now, earlier)[0] ?? takenMembers(now, earlier, request)[0];
}

/** Whether an update was turned down as a whole: it has brought an error, and changed nothing. */
export function isTurnedDown({ resource, before }: CallWithResource): boolean {
  return !!before && newErrors(resource, before.resource).length > 0 && !changedMember(resource, before.resource);
}

/** The create or update that last said what a call's resource is to hold, however many reads came between. */
export function lastWrite({ before }: BusinessCall): CallWithResource | undefined {
  let call = before;
  while (call && !/^(create|update)_/.test(call.operation)) call = call.before;
  return call;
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
