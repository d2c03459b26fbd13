import { isDeepStrictEqual } from 'node:util';
import { at, numberAt, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { callsOf } from '../../readings/business/calls.ts';
import { isTurnedAway, locationCalls } from '../../readings/business/locations.ts';
import { parts, texts } from '../../readings/business/parts.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';

const DEFAULT_PAGE = 10;
/** A cursor may expire, but not this soon. */
const FRESH_MS = 60_000;

/** A search of the catalog or of locations. */
interface Page {
  exchange: HttpExchange;
  release: string;
  request?: Located;
  /** Absent after a refusal. */
  resource?: Located;
  member: 'products' | 'locations';
  flawed: boolean;
}

const pages = view((trace: Trace): Page[] => [
  ...callsOf('search_catalog')(trace).map(
    (call): Page => ({ ...call, member: 'products', flawed: !call.resource && !!flawIn(trace)(call) }),
  ),
  ...locationCalls(trace)
    .filter((call) => !call.isLookup && !isTurnedAway(call))
    .map((call): Page => ({ ...call, resource: call.result, member: 'locations', flawed: !!call.flaw })),
]);

const pageSize: Check = {
  id: 'ucp/page-within-limit',
  level: 'error',
  rule: 'A page holds no more products or locations than were asked for, and in 2026-04-08 no more than ten by default.',
  source: ucp('catalog/rest > Conformance'),
  advice:
    'Return at most pagination.limit products, and give a cursor for the rest. Without a limit, the default is 10, which from 2026-08-25 is only recommended.',
  judge: onEach(pages, ({ request, resource, release, member }) => {
    if (!resource) return undefined;
    const asked = numberAt(request?.value, 'pagination', 'limit');
    const count = parts(resource, member).length;
    const message = `The answer holds ${count} ${member}, and pagination.limit was ${asked ?? `${DEFAULT_PAGE} by default`}.`;
    // A cursor may carry the size of the first page.
    const known = asked !== undefined || (release === UCP_VERSION && !at(request?.value, 'pagination', 'cursor'));
    // A limit below one is for ucp/invalid-request-refused.
    return known && (asked ?? 1) > 0 && holds(count <= (asked ?? DEFAULT_PAGE), inside(resource, member), message);
  }),
  faults: [
    faultIn('ucp/catalog-pages', 'limit-ignored', 'The business ignores the size of page that a search asks for.', {
      on: { nth: 1, has: '$.pagination.limit' },
      request: [{ remove: '$.pagination' }],
    }),
  ],
};

/** A cursor may be a mere offset, which means something only together with its search. */
function cursorKey({ member, request }: Page, holder: Located | undefined): string | undefined {
  const cursor = stringAt(holder?.value, 'pagination', 'cursor');
  if (cursor === undefined) return undefined;
  return sortedJson([member, cursor, ['query', 'filters', 'distance', 'serves'].map((one) => at(request?.value, one))]);
}

const laterPages = view((trace: Trace): (Page & { previous: Page })[] => {
  const byCursor = new Map<string | undefined, Page>();
  return pages(trace).flatMap((page) => {
    const key = cursorKey(page, page.request);
    const previous = key && byCursor.get(key);
    if (at(page.resource?.value, 'pagination', 'has_next_page')) byCursor.set(cursorKey(page, page.resource), page);
    return previous ? { ...page, previous } : [];
  });
});

const cursorAdvances: Check = {
  id: 'ucp/cursor-advances',
  level: 'error',
  rule: 'The cursor of a page is accepted, and leads to other products or locations.',
  source: ucp('catalog/rest > Conformance'),
  advice: 'Read pagination.cursor, and keep the order of results stable between pages.',
  judge: onEach(laterPages, ({ exchange, request, resource, member, flawed, previous }) => {
    if (!resource) {
      const asked = (one?: Located): object => ({
        ...objectAt(one?.value),
        pagination: at(one?.value, 'pagination', 'limit'),
      });
      const due =
        !flawed &&
        exchange.at - previous.exchange.at < FRESH_MS &&
        isDeepStrictEqual(asked(request), asked(previous.request));
      return due && fail(locate(exchange, 'response'), 'A search with the cursor of the last answer was refused.');
    }
    const seen = new Set(texts(previous.resource, member, 'id'));
    const ids = texts(resource, member, 'id');
    return (
      ids.length > 0 &&
      holds(
        ids.some((id) => !seen.has(id)),
        inside(resource, member),
        `A search with the cursor of the last answer gave ${member} of that answer again. Expected the next page.`,
      )
    );
  }),
  faults: [
    faultIn('ucp/catalog-pages', 'cursor-ignored', 'The business answers every cursor with the first page.', {
      request: [{ remove: '$.pagination.cursor' }],
    }),
  ],
};

/** Each page, with the ids of the longest page that the same search has given before. */
const repeatedSearches = view((trace: Trace) => {
  const longest = new Map<string, string[]>();
  const previous = new Map(laterPages(trace).map((page) => [page.exchange, page.previous]));
  return pages(trace).flatMap(({ exchange, request, resource, member }) => {
    if (!resource) return [];
    const key = sortedJson([
      member,
      exchange.request.headers.authorization,
      { ...objectAt(request?.value), pagination: 0 },
    ]);
    const [ids, known = []] = [texts(resource, member, 'id'), longest.get(key)];
    const starts = !at(request?.value, 'pagination', 'cursor');
    if (starts && ids.length > known.length) longest.set(key, ids);
    const before = previous.get(exchange);
    if (!starts && (!before || at(before.request?.value, 'pagination', 'cursor'))) return [];
    return { resource, member, known, ids, passed: texts(before?.resource, member, 'id') };
  });
});

const nothingSkipped: Check = {
  id: 'ucp/pages-skip-nothing',
  level: 'warning',
  rule: 'Small pages give the products or locations that a larger page of the same search has: none is skipped, and they do not end early.',
  source: OWN_RULE,
  advice: 'Let the cursor lead to the result directly after its page, and set has_next_page while there is one.',
  judge: onEach(repeatedSearches, ({ resource, member, known, ids, passed }) => {
    const listed = [...passed, ...ids];
    // Results may come in another order each time.
    const inOrder = (some: string[]): boolean => some.every((id, index) => id === known[index]);
    const missing = known.find((id) => !listed.includes(id));
    if (missing === undefined || !inOrder(passed.length > 0 ? passed : ids) || listed.length === 0) return undefined;
    const skips = known.indexOf(ids[0] ?? '') > known.indexOf(missing);
    const ends = at(resource.value, 'pagination', 'has_next_page') === false;
    const message = `The pages ${skips ? 'skip' : 'end without'} ${quoted(missing)}, which a larger page of the same search has.`;
    return holds(!skips && !ends, inside(resource, member), message);
  }),
  faults: [
    faultIn('ucp/catalog-pages', 'second-page-called-last', 'The business ends its results after the second page.', {
      on: { has: '$.pagination.cursor', deliberate: false },
      response: [{ set: '$.pagination.has_next_page', to: false }, { remove: '$.pagination.cursor' }],
    }),
  ],
};

const cursorKnown: Check = {
  id: 'ucp/unknown-cursor-noticed',
  level: 'warning',
  rule: 'A cursor that the business never gave gets an error, a message or a page of products, and does not pass for the end of the results.',
  source: OWN_RULE,
  advice:
    'Answer 400 if a cursor cannot be read. Otherwise a platform whose cursor was damaged misses products unawares.',
  judge: onEach(callsOf('search_catalog'), ({ request, resource, answer, exchange }) => {
    const madeUp = exchange.deliberate && stringAt(request?.value, 'pagination', 'cursor') === 'no-such-cursor';
    const told = !resource || parts(resource, 'products').length + parts(resource, 'messages').length > 0;
    return madeUp && holds(told, answer, 'The cursor "no-such-cursor" gave an empty page, and no message.');
  }),
  faults: [
    faultIn(
      'ucp/catalog-pages',
      'bad-cursor-ends-results',
      'The business answers a damaged cursor with an empty page.',
      {
        on: { deliberate: true },
        request: [{ remove: '$.pagination' }, { set: '$.query', to: 'qzxjvkwq' }],
      },
    ),
  ],
};

export const PAGE_CHECKS: readonly Check[] = [pageSize, cursorAdvances, nothingSkipped, cursorKnown];
