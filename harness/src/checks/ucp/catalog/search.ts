import { at, isObject, numberAt, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { type Check, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo, callsOf } from '../../readings/business/calls.ts';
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

function boundsOf(request: Located | undefined): [min: number, max: number] {
  const price = at(request?.value, 'filters', 'price');
  return [numberAt(price, 'min') ?? 0, numberAt(price, 'max') ?? Number.POSITIVE_INFINITY];
}

const priceFiltered: Check = {
  id: 'ucp/price-filter-applied',
  level: 'warning',
  rule: 'A price filter in the currency of the prices leaves out every product that has no price within it.',
  source: ucp('catalog/lookup > Filters'),
  advice: 'Apply filters to search, lookup and get_product alike. Their bounds are in minor units.',
  judge: onEach(answersTo('catalog'), ({ request, resource }) => {
    const [min, max] = boundsOf(request);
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

/** Each search that is narrowed by price alone, with the last answer to its query without a filter. */
const narrowedSearches = view((trace: Trace) => {
  const unfiltered = new Map<unknown, Located>();
  return answersTo('search_catalog')(trace).flatMap((call) => {
    const asked = call.request?.value;
    const key = sortedJson([call.profileUrl, at(asked, 'query'), { ...objectAt(asked, 'context'), currency: 0 }]);
    const filters = Object.keys(objectAt(asked, 'filters')).join();
    if (filters === '') unfiltered.set(key, call.resource);
    const wider = unfiltered.get(key);
    return wider && filters === 'price' && !at(asked, 'pagination', 'cursor') ? { ...call, wider } : [];
  });
});

const matchKept: Check = {
  id: 'ucp/price-filter-keeps-matches',
  level: 'warning',
  rule: 'A price filter leaves in a product that the same query finds without it, if its price is within the bounds or at one.',
  source: OWN_RULE,
  advice: 'Compare in minor units, include both bounds, and filter before you cut the page.',
  judge: onEach(narrowedSearches, ({ request, resource, wider }) => {
    const whole =
      at(resource.value, 'pagination', 'has_next_page') === false || parts(resource, 'products').length === 0;
    if (!whole || at(resource.value, 'pagination', 'cursor') || parts(resource, 'messages').length > 0)
      return undefined;
    const [min, max] = boundsOf(request);
    const currency = stringAt(request?.value, 'context', 'currency');
    return parts(wider, 'products').map(({ value }) => {
      const [id = '', price] = [stringAt(value, 'id'), numberAt(value, 'price_range', 'min', 'amount') ?? Number.NaN];
      if (!currency || at(value, 'price_range', 'min', 'currency') !== currency || !(price >= min && price <= max))
        return undefined;
      const message = `The product ${quoted(id)} costs ${formatMoney(price, currency)}, and the filter ${quoted(at(request?.value, 'filters'))} leaves it out.`;
      return holds(texts(resource, 'products', 'id').includes(id), inside(resource, 'products'), message);
    });
  }),
  faults: [
    faultIn('ucp/catalog-search', 'price-bound-excluded', 'The business leaves out what costs exactly the maximum.', {
      on: { has: '$.filters.price.min' },
      request: [{ raise: '$.filters.price.max', by: -1 }, { remove: '$.filters.price.min' }],
    }),
  ],
};

export const SEARCH_CHECKS: readonly Check[] = [needsInput, noMatch, priceFiltered, matchKept];
