import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { UNSIGNED } from '../../faults/stock-edits.ts';
import { answersTo, served } from '../../readings/business/calls.ts';
import { businessCheck } from '../business-check.ts';

const CREDENTIAL = /signature|authorization|(?<!idempotency-)key|token|secret|cookie/;

const authenticated = businessCheck({
  id: 'ucp/order-needs-authentication',
  level: 'error',
  rule: 'An order is not shown to a caller who brings no signature, key or token.',
  source: ucp('order > Authorization'),
  advice: "Anyone can name a profile in UCP-Agent, and an order holds the buyer's address. Ask for a credential.",
  each: served,
  judge({ operation, exchange, resource, answer }) {
    // A client certificate does not show in a trace. Only a probe is known to have none.
    const anonymous =
      exchange.deliberate && !Object.keys(exchange.request.headers).some((name) => CREDENTIAL.test(name));
    return (
      operation === 'get_order' &&
      anonymous &&
      holds(!resource, answer, 'The business showed an order to a caller without a credential.')
    );
  },
  fault: {
    id: 'order-open-to-all',
    summary: 'The business shows an order to whoever knows its id.',
    probe: 'order',
    on: { operation: 'get_order', deliberate: true },
    answer: { copyOf: { operation: 'get_order' } },
  },
});

const signed = businessCheck({
  id: 'ucp/order-answer-signed',
  level: 'warning',
  rule: 'An order that is read over REST comes signed.',
  source: ucp('order-rest > Conformance'),
  advice: 'Sign @status, content-digest and content-type with a key from the profile.',
  each: answersTo('get_order'),
  judge: ({ transport, exchange: { response }, resource }) =>
    transport === 'rest' && response && holds(isSigned(response), resource, 'The answer to get_order is not signed.'),
  fault: {
    id: 'order-unsigned',
    summary: 'The business shows an order without signing.',
    probe: 'order',
    on: { operation: 'get_order' },
    response: UNSIGNED,
  },
});

export const ACCESS_CHECKS: readonly Check[] = [authenticated, signed];
