import { at, sortedJson, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo, type BusinessCall, callsOf } from '../../readings/business/calls.ts';
import { distinct, hasActions, parts, textAt, texts } from '../../readings/business/parts.ts';
import { told, toldWithWords } from '../../readings/business/refusal.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';

export function productsIn(answer: Located): Located[] {
  return [...parts(answer, 'products'), ...parts(answer, 'product')];
}

function idsIn(answer: Located): string[] {
  return productsIn(answer).flatMap((product) => [...texts(product, 'id'), ...texts(product, 'variants', 'id')]);
}

/** What the catalog shows may depend on who asks, and on the market and the claims in the context. */
function audienceOf({ exchange }: BusinessCall, context: unknown): string {
  return sortedJson([exchange.request.headers.authorization, context]);
}

/** Stands for every context without claims. */
const ANY_MARKET = 'any';

/** For each audience, the ids of products and variants, with the tick at which the catalog first showed them. */
const listedAt = view((trace: Trace): Map<string, Map<string, number>> => {
  const audiences = new Map<string, Map<string, number>>();
  for (const call of answersTo('catalog')(trace)) {
    const context = at(call.request?.value, 'context');
    const contexts = context && !at(context, 'eligibility') ? [context, ANY_MARKET] : [context];
    for (const audience of contexts.map((one) => audienceOf(call, one))) {
      const ticks = audiences.get(audience) ?? new Map<string, number>();
      for (const id of idsIn(call.resource)) if (!ticks.has(id)) ticks.set(id, call.exchange.end);
      audiences.set(audience, ticks);
    }
  }
  return audiences;
});

/** The product of each variant that the catalog has shown. */
const parents = view((trace: Trace): Map<string, unknown> => {
  const products = answersTo('catalog')(trace).flatMap(({ resource }) => productsIn(resource));
  return new Map(products.flatMap((one) => texts(one, 'variants', 'id').map((id) => [id, at(one.value, 'id')])));
});

function isBatchRefusal(call: BusinessCall): boolean {
  const { code, httpStatus, rpcCode, answer } = call;
  if (rpcCode === -32602 && /too (many|large)|limit|exceed|maximum/i.test(toldWithWords(call))) return true;
  return httpStatus === 413 || [code, ...texts(answer, 'messages', 'code')].includes('request_too_large');
}

const findsKnown: Check = {
  id: 'ucp/listed-ids-resolve',
  level: 'error',
  rule: 'Lookup and get_product find a product by its own id and by the id of any variant. If it was listed for a context, to miss it without one is a warning.',
  source: ucp('catalog/lookup > Supported Identifiers'),
  advice: 'Index both kinds of id. A platform keeps the id of the variant, since that is what checkout takes.',
  judge: onEach(callsOf('lookup_catalog', 'get_product'), (call, trace) => {
    const { request, answer, exchange, operation } = call;
    if (at(request?.value, 'filters') || isBatchRefusal(call)) return undefined;
    // An Action may stand between the platform and a product [catalog > Actions].
    if (flawIn(trace)(call) || hasActions(answer)) return undefined;
    const found = new Set([...idsIn(answer), ...texts(answer, 'products', 'variants', 'inputs', 'id')]);
    const context = at(request?.value, 'context');
    const listed = (id: string, market: unknown): boolean =>
      (listedAt(trace).get(audienceOf(call, market))?.get(id) ?? Number.POSITIVE_INFINITY) < exchange.start;
    return [...texts(request, 'ids'), ...texts(request, 'id')]
      .filter((id) => listed(id, context) || (!context && listed(id, ANY_MARKET)))
      .map((id) =>
        holds(found.has(id), answer, `The catalog listed ${quoted(id)}, and ${operation} does not find it.`, {
          // Without a context the business picks the market, in which the product may not be sold.
          level: listed(id, context) ? 'error' : 'warning',
        }),
      );
  }),
  faults: [
    faultIn(
      'ucp/catalog-lookup',
      'listed-id-not-found',
      'The business does not find a product that its own search listed.',
      { on: { operation: 'lookup_catalog', nth: 1 }, response: [{ set: '$.products', to: [] }] },
    ),
  ],
};

const deduplicated: Check = {
  id: 'ucp/lookup-deduplicated',
  level: 'error',
  rule: 'A lookup returns each product once, however many of the ids lead to it.',
  source: ucp('catalog/lookup > Supported Identifiers'),
  advice: 'Drop repeated ids, then group the variants by product.',
  judge: onEach(answersTo('lookup_catalog'), ({ resource }) => [
    distinct(parts(resource, 'products', 'id'), 'products have the id'),
    parts(resource, 'products').map((product) => distinct(parts(product, 'variants', 'id'), 'variants have the id')),
    parts(resource, 'products', 'variants').map((variant) =>
      distinct(parts(variant, 'inputs', 'id'), 'inputs of a variant are'),
    ),
  ]),
  faults: [
    faultIn(
      'ucp/catalog-lookup',
      'lookup-repeats-product',
      'The business returns a product once for each time that it was asked for.',
      {
        on: { operation: 'lookup_catalog', has: '$.ids[1]' },
        response: [{ replace: /"products":\[(.+)\]/, with: '"products":[$1,$1]' }],
      },
    ),
  ],
};

const correlated: Check = {
  id: 'ucp/lookup-inputs-correlate',
  level: 'error',
  rule: "A variant's inputs are the ids of the request that led to it. Its own id is an exact match, and leads to no other variant.",
  source: ucp('catalog/lookup > Client Correlation'),
  advice:
    'Repeat each id as it was sent. Results have no order, so this is how a platform pairs them with its request.',
  judge: onEach(answersTo('lookup_catalog'), ({ request, resource }, trace) => {
    const asked = new Set(texts(request, 'ids'));
    const listed = new Set(texts(resource, 'products', 'variants', 'inputs', 'id'));
    // A filter may have removed the variant that stood for a product.
    const products = at(request?.value, 'filters') ? [] : parts(resource, 'products', 'id');
    const unlisted = [...products, ...parts(resource, 'products', 'variants', 'id')].filter(
      ({ value }) => asked.has(textAt(value)) && !listed.has(textAt(value)),
    );
    const inputs = parts(resource, 'products').map((product) =>
      parts(product, 'variants').map((variant) =>
        parts(variant, 'inputs').map((input) => {
          const id = stringAt(input.value, 'id') ?? '';
          const own = id === at(variant.value, 'id') && id !== at(product.value, 'id');
          const sibling =
            ![variant, product].some(({ value }) => at(value, 'id') === id) &&
            parents(trace).get(id) === at(product.value, 'id');
          return [
            holds(
              !sibling,
              inside(input, 'id'),
              `${quoted(id)} is a variant, and led to another variant of its product.`,
            ),
            holds(
              asked.has(id),
              inside(input, 'id'),
              `A variant lists ${quoted(id)} among its inputs, and the request has no such id.`,
            ),
            own &&
              holds(
                at(input.value, 'match') !== 'featured',
                inside(input, 'match'),
                `${quoted(id)} is the variant's own id, and the match is "featured".`,
              ),
          ];
        }),
      ),
    );
    const verdicts = inputs.flat(3);
    if (verdicts.some((one) => one && one.kind === 'fail')) return verdicts;
    return [
      verdicts,
      unlisted.map((id) => fail(id, `${quoted(id.value)} was asked for and found, and is among no variant's inputs.`)),
    ];
  }),
  faults: [
    faultIn('ucp/catalog-lookup', 'lookup-inputs-rewritten', 'The business correlates results by an id of its own.', {
      response: [{ set: '$..inputs[*].id', to: 'row-17' }],
    }),
  ],
};

const USUAL_BATCH = 10;

const tolerant: Check = {
  id: 'ucp/lookup-tolerates-unknown-ids',
  level: 'error',
  rule: 'lookup_catalog with up to ten ids succeeds, and leaves out those that are unknown.',
  source: ucp('catalog/rest > Conformance'),
  advice: 'Return the products that you found, even if there are none. An info message may name the rest.',
  judge: onEach(callsOf('lookup_catalog'), (call, trace) => {
    if (flawIn(trace)(call)) return undefined;
    const count = texts(call.request, 'ids').length;
    // Ten is only what a business should accept.
    const level = isBatchRefusal(call) ? 'warning' : 'error';
    return (
      count > 0 &&
      count <= USUAL_BATCH &&
      holds(
        call.resource,
        call.answer,
        `lookup_catalog with ${count} ids got ${told(call)}. Expected the products that were found.`,
        { level },
      )
    );
  }),
  faults: [
    faultIn('ucp/catalog-lookup', 'unknown-id-fails-lookup', 'The business fails a whole lookup for one unknown id.', {
      on: { operation: 'lookup_catalog', has: '$.ids[9]', nth: 1 },
      answer: { status: 400, body: { code: 'invalid_request', content: 'Unknown id.' } },
    }),
  ],
};

const batchLimit: Check = {
  id: 'ucp/large-lookup-refused-plainly',
  level: 'error',
  rule: 'A lookup that is refused for its size gets HTTP 400 with request_too_large.',
  source: ucp('catalog/lookup > Batch Size'),
  advice:
    'Answer HTTP 400 with request_too_large, which tells a platform to split the batch. Over MCP, answer the JSON-RPC error -32602.',
  judge: onEach(callsOf('lookup_catalog'), (call, trace) => {
    const count = texts(call.request, 'ids').length;
    if (!(isBatchRefusal(call) || (count > USUAL_BATCH && !call.resource)) || flawIn(trace)(call)) return undefined;
    const fits =
      call.transport === 'rest'
        ? call.httpStatus === 400 && call.code === 'request_too_large'
        : call.rpcCode === -32602;
    return holds(
      fits,
      call.answer,
      `lookup_catalog with ${count} ids was refused with ${told(call)}. Expected ${call.transport === 'mcp' ? 'JSON-RPC error -32602' : 'HTTP 400 (code "request_too_large")'}.`,
    );
  }),
  faults: [
    faultIn(
      'ucp/catalog-lookup',
      'large-lookup-as-413',
      'The business refuses a large lookup with a status of its own choosing.',
      { on: { operation: 'lookup_catalog', status: 400 }, response: [{ status: 413 }] },
    ),
  ],
};

export const LOOKUP_CHECKS: readonly Check[] = [tolerant, findsKnown, deduplicated, correlated, batchLimit];
