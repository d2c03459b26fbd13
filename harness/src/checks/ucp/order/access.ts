import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { CREDENTIAL_HEADER } from '../../../core/check/credentials.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { UNSIGNED } from '../../faults/stock-edits.ts';
import { onEach } from '../../on-each.ts';
import { answersTo, type BusinessCall, callsWithResponse } from '../../readings/business/calls.ts';
import { parts } from '../../readings/business/parts.ts';

function hasCredential({ exchange }: BusinessCall): boolean {
  return Object.entries(exchange.request.headers).some(
    ([name, value]) => value && (name.includes('signature') || CREDENTIAL_HEADER.test(name)),
  );
}

/** The platforms that have shown a credential in a header. */
const credited = view(
  (trace: Trace) => new Set(callsWithResponse(trace).flatMap((call) => (hasCredential(call) ? call.profileUrl : []))),
);

const authenticated: Check = {
  id: 'ucp/order-needs-authentication',
  level: 'error',
  rule: 'An order is not shown to a caller who brings no signature, key or token. A client certificate does not show, so outside a probe this only warns, and only if the caller brings one elsewhere.',
  source: ucp('order > Authorization'),
  advice: "Anyone can name a profile in UCP-Agent, and an order holds the buyer's address. Ask for a credential.",
  judge: onEach(callsWithResponse, (call, trace) => {
    const { operation, exchange, resource, answer, profileUrl } = call;
    if (operation !== 'get_order' || hasCredential(call)) return undefined;
    // A handler may set the status of a refusal, and go on to send the order.
    const shown = resource || parts(answer, 'line_items').length > 0;
    const message = 'The business showed an order to a caller without a credential.';
    return (
      (exchange.deliberate || credited(trace).has(profileUrl)) &&
      holds(!shown, answer, message, { level: exchange.deliberate ? 'error' : 'warning' })
    );
  }),
  faults: [
    faultIn('ucp/order', 'order-open-to-all', 'The business shows an order to whoever knows its id.', {
      on: { operation: 'get_order', deliberate: true },
      answer: { copyOf: { operation: 'get_order' } },
    }),
  ],
};

const signed: Check = {
  id: 'ucp/order-answer-signed',
  level: 'warning',
  rule: 'An order that is read over REST comes signed.',
  source: ucp('order-rest > Conformance'),
  advice: 'Sign @status, content-digest and content-type with a key from the profile.',
  judge: onEach(
    answersTo('get_order'),
    ({ transport, exchange: { response }, resource }) =>
      transport === 'rest' && response && holds(isSigned(response), resource, 'The answer to get_order is not signed.'),
  ),
  faults: [
    faultIn('ucp/order', 'order-unsigned', 'The business shows an order without signing.', {
      on: { operation: 'get_order' },
      response: [...UNSIGNED, { header: 'content-digest' }],
    }),
  ],
};

export const ACCESS_CHECKS: readonly Check[] = [authenticated, signed];
