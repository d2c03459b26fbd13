import { parseRequest } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { CONTINUE_TO, fieldsIn, linkedItems, safePath } from '@seamline/protocols/ucp/permalink';
import { BASE_RELEASE } from '@seamline/protocols/ucp/releases/index';
import { Hono } from 'hono';
import type { Business, Caller } from './business.ts';
import { createCheckout } from './checkouts.ts';

export const PERMALINK_PATH = '/buy';

/** A browser names no platform. The checkout goes to whoever first opens it by its id. */
const NOBODY: Caller = { profileUrl: '', release: BASE_RELEASE, negotiated: new Map(), takesGroups: false };

/** The request that a link stands for. Of the query it takes the buyer, the context, the attribution and the codes. */
function requestIn(path: string, fields: Map<string, string[]>): object {
  const members = (parent: string): [string, string | undefined][] =>
    [...fields].flatMap(([field, [value]]) => (field.startsWith(parent) ? [[field.slice(parent.length), value]] : []));
  const codes = members('/discounts/codes/').sort(([one], [other]) => Number(one) - Number(other));
  return {
    line_items: linkedItems(path).map(({ id, quantity }) => ({ item: { id }, quantity })),
    ...Object.fromEntries(
      ['buyer', 'context', 'attribution'].map((one) => [one, Object.fromEntries(members(`/${one}/`))]),
    ),
    discounts: codes.length > 0 ? { codes: codes.map(([, code]) => code) } : undefined,
  };
}

/** The page of a new checkout, unless the business would refuse a platform this request. */
function checkoutFor(business: Business, request: object): string | undefined {
  const { data } = parseRequest('create_checkout', request, new Set([CAPABILITY.discount]));
  try {
    return data?.line_items.length ? `/checkout/${createCheckout(business, NOBODY, data).id}` : undefined;
  } catch {
    return undefined;
  }
}

/** Where in the shop a link leads. One that is malformed or ambiguous leads to the front page. */
function destinationOf(business: Business, path: string, query: URLSearchParams): string {
  const fields = fieldsIn(query);
  if ([...fields.values()].some((values) => values.length > 1)) return '/';
  return safePath(query.get(CONTINUE_TO) ?? '') ?? checkoutFor(business, requestIn(path, fields)) ?? '/';
}

/** Resolves permalinks [permalink > Redirect Resolution]. Of other parameters, only those of campaigns are passed on. */
export function permalinkRoutes(business: Business): Hono {
  return new Hono().get(`${PERMALINK_PATH}/*`, (c) => {
    const { pathname, searchParams } = new URL(c.req.url);
    const path = pathname.slice(PERMALINK_PATH.length + 1);
    const location = new URL(business.pageUrl + destinationOf(business, path, searchParams));
    for (const [name, value] of searchParams) if (/^utm_[a-z]+$/.test(name)) location.searchParams.set(name, value);
    return c.body(null, 303, {
      location: location.href,
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
    });
  });
}
