import { at, isObject, numberAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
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

export const SEARCH_CHECKS: readonly Check[] = [needsInput, noMatch, priceFiltered];
