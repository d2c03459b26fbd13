import { at, isObject, listAt, stringAt } from '@seamline/protocols/json';
import type { Statement } from '../../../core/trace/facts.ts';
import { view } from '../../../core/trace/trace.ts';

/** An error, a warning or an order's adjustment: how a business accounts for a change. */
export interface Notice {
  isError: boolean;
  code: string;
  /** The member names of its path, as in `line_items.quantity`. */
  path: string;
  /** The item or the discount code that its path selects. */
  subject?: string;
  /** Its place in `messages`. */
  index: number;
}

/** A disclosure describes an item, and "missing" is the usual state of an open checkout. Neither tells of a change. */
const NO_CHANGE = /^(missing|required|field_required|allergens?|prop65|final_sale)$/;

function subjectAt({ value, call }: Statement, [member, ...rest]: string[]): string | undefined {
  const index = rest.find((step) => /^\d+$/.test(step));
  if (index === undefined) return undefined;
  // Where a line or a code was removed, the path counts those of the request.
  const documents = [call?.request?.value, value];
  const removed = listAt(documents[0], 'line_items').length > listAt(value, 'line_items').length;
  const read = (document: unknown): string | undefined =>
    member === 'discounts'
      ? rest[0] === 'codes'
        ? stringAt(document, 'discounts', 'codes', Number(index))?.toUpperCase()
        : undefined
      : stringAt(document, member ?? '', Number(index), 'item', 'id');
  return (removed || member === 'discounts' ? documents : [value]).map(read).find(Boolean);
}

export const noticesIn = view((statement: Statement): Notice[] => {
  const notices = listAt(statement.value, 'messages').flatMap((message, index) => {
    const code = stringAt(message, 'code')?.toLowerCase() ?? '';
    const type = at(message, 'type');
    // A revised quantity may be explained by a message of any type [checkout > Quantity and sale basis].
    const aside = type === 'info' && !/quantity|increment/.test(`${code} ${stringAt(message, 'path')}`);
    if (!isObject(message) || aside || message.presentation === 'disclosure' || NO_CHANGE.test(code)) return [];
    // Shops write a path as a JSONPath, as a pointer or as a bare name. A filter selects nothing that can be told here.
    const steps = (stringAt(message, 'path') ?? '').replace(/\[\?[^\]]{0,200}\]/g, '').match(/\w+/g) ?? [];
    const path = steps.filter((step) => !/^\d+$/.test(step)).join('.');
    return { isError: type === 'error', code, path, subject: subjectAt(statement, steps), index };
  });
  const adjusted = listAt(statement.value, 'adjustments').length > 0;
  return adjusted ? [...notices, { isError: false, code: 'adjustment', path: '', index: 0 }] : notices;
});

/** The messages about a fact: by their path, or else by their code. */
export function about(paths: RegExp, codes: RegExp): (notice: Notice) => boolean {
  return ({ path, code }) => paths.test(path) || codes.test(code);
}

/** The same, for a fact that each item or code has for itself. A message about one says nothing of another. */
export function aboutEach(paths: RegExp, codes: RegExp): (notice: Notice, key: string) => boolean {
  return (notice, key) => (notice.subject ?? key) === key && about(paths, codes)(notice);
}
