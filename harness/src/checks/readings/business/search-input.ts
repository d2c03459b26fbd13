import { isDeepStrictEqual } from 'node:util';
import { objectAt, stringAt } from '@seamline/protocols/json';

const NO_INPUT: readonly string[] = ['ucp', 'context', 'signals', 'attribution', 'pagination'];

/** Whether a search asks for anything. A blank query and an empty set of filters do not [catalog/search > Search Inputs]. */
export function hasInput(search: unknown): boolean {
  const isBlank = (value: unknown): boolean =>
    value === null || [{}, []].some((empty) => isDeepStrictEqual(value, empty)) || stringAt(value)?.trim() === '';
  return Object.entries(objectAt(search)).some(([member, value]) => !NO_INPUT.includes(member) && !isBlank(value));
}
