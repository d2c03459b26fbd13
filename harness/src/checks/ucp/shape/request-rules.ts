import { at, isObject, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { onEach } from '../../on-each.ts';
import { distinct, parts } from '../../readings/business/parts.ts';
import { hasInput } from '../../readings/business/search-input.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';

/** `pan` came with 2026-08-25. */
const RAW_CARDS: readonly unknown[] = ['card', 'pan'];

export const noRawCard: Check = {
  id: 'ucp/raw-card-not-sent',
  level: 'error',
  rule: "A platform sends a checkout no card credential that holds the card's number. A test card from the config only warns.",
  source: ucp('overview > Credential Flow & PCI Scope'),
  advice: 'Have the payment handler tokenize or encrypt the card, and send what it gives back.',
  *judge(trace) {
    const configured = new Set(trace.testCards?.map((card) => at(card, 'credential', 'number')));
    for (const { request } of ucpCalls(trace)) {
      if (!request) continue;
      const instruments = [...parts(request, 'payment', 'instruments'), ...parts(request, 'payment_data')];
      for (const credential of instruments.flatMap((one) => parts(one, 'credential'))) {
        const type = stringAt(credential.value, 'type');
        const number = RAW_CARDS.includes(type) ? (at(credential.value, 'number') ?? undefined) : undefined;
        const flaw = `The credential of type ${quoted(type)} holds a card's number`;
        // Seamline sends what it was given, and a sandbox may take nothing else.
        if (number !== undefined && configured.has(number))
          yield fail(credential, `${flaw}, from shop.payment. No platform may pay so.`, {
            cause: 'config',
            level: 'warning',
          });
        else yield holds(number === undefined, credential, `${flaw}.`, { cause: 'raw' });
      }
    }
  },
  faults: [
    {
      id: 'card-number-sent',
      summary: "The assistant sends the card's number to the checkout.",
      culprit: 'assistant',
      scenario: 'signatures/signed-purchase',
      rules: [
        {
          on: { operation: 'complete_checkout' },
          request: [
            { merge: '$..credential', with: { type: 'card', card_number_type: 'fpan', number: '4242424242424242' } },
          ],
        },
      ],
    },
  ],
};

export const optionSelectedOnce: Check = {
  id: 'ucp/option-selected-once',
  level: 'error',
  rule: 'A get_product request selects each option once at most.',
  source: ucp('catalog/lookup > Get Product'),
  advice: 'When the buyer picks another value, replace the entry for that option in `selected`.',
  *judge(trace) {
    for (const { operation, request } of ucpCalls(trace)) {
      if (operation === 'get_product' && request)
        yield* distinct(parts(request, 'selected', 'name'), 'selections are for the option');
    }
  },
  faults: [
    {
      id: 'option-selected-twice',
      summary: 'The assistant adds a new choice to its selection, and leaves the old one in.',
      culprit: 'assistant',
      scenario: 'conformance/ucp/catalog-product',
      rules: [
        {
          on: { operation: 'get_product', has: '$..selected' },
          request: [{ replace: /"selected":\[(\{[^}]*\})/, with: '$&,$1' }],
        },
      ],
    },
  ],
};

export const searchHasInput: Check = {
  id: 'ucp/search-has-input',
  level: 'error',
  rule: "A search has a query, a filter or an extension's input.",
  source: ucp('catalog/search > Search Inputs'),
  advice: 'To browse without words, send a filter such as a category.',
  judge: onEach(
    ucpCalls,
    ({ operation, request }) =>
      operation === 'search_catalog' &&
      isObject(request?.value) &&
      holds(hasInput(request.value), request, 'The search has neither a query nor a filter.'),
  ),
  faults: [
    {
      id: 'search-without-input',
      summary: 'The assistant searches for nothing.',
      culprit: 'assistant',
      scenario: 'journeys/rest-alone',
      rules: [{ on: { operation: 'search_catalog' }, request: [{ remove: '$.query' }] }],
    },
  ],
};

export const linesNamedOnce: Check = {
  id: 'ucp/request-line-ids-distinct',
  level: 'warning',
  rule: 'No two lines of a request have the same id.',
  source: OWN_RULE,
  advice: 'Leave the id out of a new line. A business cannot tell which of the two replaces the line.',
  judge: onEach(
    ucpCalls,
    ({ request }) => request && distinct(parts(request, 'line_items', 'id'), 'lines of the request have the id'),
  ),
  faults: [
    {
      id: 'line-sent-twice',
      summary: 'The assistant sends a line twice in an update.',
      culprit: 'assistant',
      scenario: 'journeys/rest-alone',
      rules: [
        {
          on: { operation: 'update_checkout' },
          request: [{ replace: /"line_items":\[(\{"id":.*?"quantity":\d+\})/, with: '$&,$1' }],
        },
      ],
    },
  ],
};
