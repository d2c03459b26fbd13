import { isUtf8 } from 'node:buffer';

const RAW_ID = /^[A-Za-z0-9._-]+$/;
export const CONTINUE_TO = 'continue_to';

/** `ga_session_id` counts visits, and lets nobody in. */
const SECRET_NAME =
  /(^|[/_.[-])(token|secret|password|credential|mandate|cookie|bearer|authorization|otp|api[_-]?key|(?<!ga_)session[_-]?id)s?([/\]]|$)/i;

/** Whether a name is of a parameter that no link may have, and that no redirect may pass on [permalink > Privacy]. */
export function namesSecret(name: string): boolean {
  return SECRET_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_'));
}

/** An item's id as a link writes it [permalink > Item ID Token]. */
export function itemToken(id: string): string {
  return RAW_ID.test(id) ? id : encodedToken(id);
}

export function encodedToken(id: string): string {
  return `~${Buffer.from(id).toString('base64url')}`;
}

function idIn(token: string): string | undefined {
  if (!token.startsWith('~')) return RAW_ID.test(token) ? token : undefined;
  const bytes = Buffer.from(token.slice(1), 'base64url');
  const id = bytes.toString();
  return isUtf8(bytes) && encodedToken(id) === token && /^\P{Cc}+$/u.test(id) ? id : undefined;
}

/** One pair of the compact path. What is malformed is undefined. */
export interface LinkedItem {
  token: string;
  id?: string;
  quantity?: number;
}

/** The items of a compact path, as it stands in the URL. */
export function linkedItems(path: string): LinkedItem[] {
  return (path ? path.split(',') : []).map((pair) => {
    const [, token = pair, digits] = /^(.*):([1-9]\d*)$/.exec(pair) ?? [];
    const quantity = Number(digits);
    return { token, id: idIn(token), quantity: Number.isSafeInteger(quantity) ? quantity : undefined };
  });
}

/** The values of a query by the field that each means. `buyer/email` and `/buyer/email` are one. */
export function fieldsIn(query: URLSearchParams): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  for (const [name, value] of query) {
    const field = name === CONTINUE_TO ? name : name.replace(/^\/*/, '/');
    if (!fields.get(field)?.push(value)) fields.set(field, [value]);
  }
  return fields;
}

/** The canonical path that a decoded `continue_to` asks for, if it is safe [permalink > Destination Preference]. */
export function safePath(value: string): string | undefined {
  if (!/^\/(?!\/)/.test(value) || /[\\\s\p{Cc}]|:\/\//u.test(value)) return undefined;
  const { pathname, search, hash } = new URL(value, 'https://origin.invalid');
  return pathname + search + hash;
}

/** The compact path of a URL, if that is a permalink at this endpoint. */
export function pathBelow(endpoint: string, url: string): string | undefined {
  const path = url.startsWith(endpoint) ? /^(?:\/([^?#]*))?(?:[?#]|$)/.exec(url.slice(endpoint.length)) : null;
  if (!path) return undefined;
  // An endpoint without a path of its own shares its origin with all the shop's other pages. And a permalink has
  // one segment, so a deeper path may be any page too.
  const shared = URL.parse(endpoint)?.pathname === '/' || path[1]?.includes('/');
  return !shared || /:[^/]*$/.test(path[1] ?? '') ? (path[1] ?? '') : undefined;
}
