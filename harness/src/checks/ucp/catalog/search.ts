import { isDeepStrictEqual } from 'node:util';
import { at, isObject, numberAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { type Check, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo, type CallWithResource, callsOf } from '../../readings/business/calls.ts';
import { messagesOf, parts, texts } from '../../readings/business/parts.ts';
import { hasInput } from '../../readings/business/search-input.ts';

const needsInput: Check = {
  id: 'ucp/empty-search-refused',
  level: 'warning',
  rule: "A search with no query, no filter and no extension's input gets an error.",
  source: ucp('catalog/search > Search Inputs'),
  advice: 'Answer such a search with an error, rather than list the whole catalog.',
  judge: onEach(
    callsOf('search_catalog'),
    ({ request, resource, answer }) =>
      isObject(request?.value) &&
      !hasInput(request.value) &&
      holds(
        !resource || messagesOf(resource, 'error').length > 0,
        answer,
        'A search with no query and no filter was accepted. Expected a refusal.',
      ),
  ),
  faults: [
    faultIn(
      'ucp/catalog-search',
      'empty-search-answered',
      'The business lists its catalog for a search without input.',
      { on: { operation: 'search_catalog', deliberate: true }, request: [{ merge: '$', with: { query: 'tea' } }] },
    ),
  ],
};

const noMatch: Check = {
  id: 'ucp/no-match-is-no-error',
  level: 'warning',
  rule: 'A search that matches nothing gives an empty list, and no error.',
  source: ucp('catalog > Empty Search'),
  advice: 'Answer with products: []. An error makes the platform retry or give up on the catalog.',
  judge: onEach(callsOf('search_catalog'), (call) => {
    const { resource, code, answer } = call;
    if (resource && parts(resource, 'products').length > 0) return undefined;
    const codes = resource ? messagesOf(resource, 'error').flatMap((error) => texts(error, 'code')) : [code ?? ''];
    const complains = codes.some((one) => /not_found|no_(results|match)/i.test(one));
    return (
      (!!resource || complains) &&
      holds(!complains, answer, `A search without a match got the error ${quoted(codes[0])}.`)
    );
  }),
  faults: [
    faultIn('ucp/catalog-search', 'no-match-as-error', 'The business reports an error when a search matches nothing.', {
      on: { answerHas: '$[?@.total_count==0]' },
      response: [
        {
          merge: '$',
          with: { messages: [{ type: 'error', code: 'not_found', content: 'No match.', severity: 'recoverable' }] },
        },
      ],
    }),
  ],
};

const DEFAULT_PAGE = 10;

const pageSize: Check = {
  id: 'ucp/page-within-limit',
  level: 'error',
  rule: 'A page holds no more products than were asked for, and in 2026-04-08 no more than ten by default.',
  source: ucp('catalog/rest > Conformance'),
  advice:
    'Return at most pagination.limit products, and give a cursor for the rest. Without a limit, the default is 10, which from 2026-08-25 is only recommended.',
  judge: onEach(answersTo('search_catalog'), ({ request, resource, release }) => {
    const asked = numberAt(request?.value, 'pagination', 'limit');
    const count = parts(resource, 'products').length;
    const message = `The answer holds ${count} products, and pagination.limit was ${asked ?? `${DEFAULT_PAGE} by default`}.`;
    // A cursor may carry the size of the first page.
    const known = asked !== undefined || (release === UCP_VERSION && !at(request?.value, 'pagination', 'cursor'));
    // A limit below one is for ucp/invalid-request-refused.
    return known && (asked ?? 1) > 0 && holds(count <= (asked ?? DEFAULT_PAGE), inside(resource, 'products'), message);
  }),
  faults: [
    faultIn('ucp/catalog-pages', 'limit-ignored', 'The business ignores the size of page that a search asks for.', {
      on: { nth: 1, has: '$.pagination.limit' },
      request: [{ remove: '$.pagination' }],
    }),
  ],
};

const laterPages = view((trace: Trace): (CallWithResource & { previous: CallWithResource })[] => {
  const byCursor = new Map<string | undefined, CallWithResource>();
  return answersTo('search_catalog')(trace).flatMap((page) => {
    const cursor = stringAt(page.request?.value, 'pagination', 'cursor');
    const previous = cursor === undefined ? undefined : byCursor.get(cursor);
    if (at(page.resource.value, 'pagination', 'has_next_page'))
      byCursor.set(stringAt(page.resource.value, 'pagination', 'cursor'), page);
    const same = ['query', 'filters'].every((member) =>
      isDeepStrictEqual(at(page.request?.value, member), at(previous?.request?.value, member)),
    );
    return previous && same ? { ...page, previous } : [];
  });
});

const cursorAdvances: Check = {
  id: 'ucp/cursor-advances',
  level: 'error',
  rule: 'The cursor of a page leads to other products.',
  source: ucp('catalog/rest > Conformance'),
  advice: 'Read pagination.cursor, and keep the order of results stable between pages.',
  judge: onEach(laterPages, ({ resource, previous }) => {
    const seen = new Set(texts(previous.resource, 'products', 'id'));
    const ids = texts(resource, 'products', 'id');
    return (
      ids.length > 0 &&
      holds(
        ids.some((id) => !seen.has(id)),
        inside(resource, 'products'),
        'A search with the cursor of the last answer gave products of that answer again. Expected the next page.',
      )
    );
  }),
  faults: [
    faultIn('ucp/catalog-pages', 'cursor-ignored', 'The business answers every cursor with the first page.', {
      request: [{ remove: '$.pagination.cursor' }],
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

const priceFiltered: Check = {
  id: 'ucp/price-filter-applied',
  level: 'warning',
  rule: 'A price filter in the currency of the prices leaves out every product that has no price within it.',
  source: ucp('catalog/lookup > Filters'),
  advice: 'Apply filters to search, lookup and get_product alike. Their bounds are in minor units.',
  judge: onEach(answersTo('catalog'), ({ request, resource }) => {
    const [min = 0, max = Number.POSITIVE_INFINITY] = ['min', 'max'].map((bound) =>
      numberAt(request?.value, 'filters', 'price', bound),
    );
    const currency = stringAt(request?.value, 'context', 'currency');
    return (
      !!currency &&
      !!at(request?.value, 'filters', 'price') &&
      parts(resource, 'products', 'price_range').map((range) => {
        const [lowest = min, highest = max] = ['min', 'max'].map((bound) => numberAt(range.value, bound, 'amount'));
        const shown = (from: number, to: number): string =>
          Number.isFinite(to)
            ? [...new Set([from, to])].map((amount) => formatMoney(amount, currency)).join(' to ')
            : `${formatMoney(from, currency)} or more`;
        const message = `The request filters for a price of ${shown(min, max)}, and the answer has a product that costs ${shown(lowest, highest)}.`;
        return (
          at(range.value, 'min', 'currency') === currency && holds(lowest <= max && highest >= min, range, message)
        );
      })
    );
  }),
  faults: [
    faultIn('ucp/catalog-search', 'price-filter-ignored', 'The business ignores a price filter.', {
      request: [{ set: '$.filters.price', to: { min: 0 } }],
    }),
  ],
};

export const SEARCH_CHECKS: readonly Check[] = [
  needsInput,
  noMatch,
  pageSize,
  cursorAdvances,
  cursorKnown,
  priceFiltered,
];
