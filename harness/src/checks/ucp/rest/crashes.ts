import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { admittedCalls, type BusinessCall } from '../../readings/business/calls.ts';
import { toldWithWords } from '../../readings/business/refusal.ts';
import { ucpDocuments } from '../../readings/ucp/documents.ts';

/** The probes whose requests fit their schema. */
const wellFormedProbes = view((trace: Trace): BusinessCall[] => {
  const malformed = new Set(
    ucpDocuments(trace)
      .filter(({ role, exchange }) => role === 'request' && exchange.deliberate)
      .flatMap(({ exchange, schema, value }) => (schema?.safeParse(value).success ? [] : exchange)),
  );
  return admittedCalls(trace).filter(
    ({ exchange, request }) => exchange.deliberate && !malformed.has(exchange) && (!request || request.value),
  );
});

export const oddRequestSurvived: Check = {
  id: 'ucp/odd-request-crashes-nothing',
  level: 'warning',
  rule: 'A request that fits its schema gets no internal error, even if it names what does not exist.',
  source: ucp('overview > Error Handling'),
  advice: 'Answer with an error that names the member. A platform takes HTTP 500 for an outage, and tries again.',
  judge: onEachSince(EVERY_RELEASE, wellFormedProbes, (call) => {
    const { operation, request, id, answer, httpStatus, rpcCode } = call;
    const message = `${operation} was sent ${quoted(request?.value ?? id)}, and gave ${toldWithWords(call)}`;
    return holds(httpStatus !== 500 && rpcCode !== -32603, answer, message, { cause: operation });
  }),
  faults: [
    faultIn(
      'ucp/unknown-references',
      'unknown-store-crashes',
      'The business crashes on a store that it does not know.',
      {
        on: { operation: 'update_checkout', has: "$..[?@ == 'no-such-store']" },
        answer: { status: 500, body: { code: 'internal_error', content: 'No such store.' } },
      },
    ),
  ],
};
