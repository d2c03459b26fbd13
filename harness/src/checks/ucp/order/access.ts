import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { CREDENTIAL_HEADER } from '../../../core/check/credentials.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { UNSIGNED } from '../../faults/stock-edits.ts';
import { onEach } from '../../on-each.ts';
import { answersTo, callsWithResponse } from '../../readings/business/calls.ts';

const authenticated: Check = {
  id: 'ucp/order-needs-authentication',
  level: 'error',
  rule: 'An order is not shown to a caller who brings no signature, key or token.',
  source: ucp('order > Authorization'),
  advice: "Anyone can name a profile in UCP-Agent, and an order holds the buyer's address. Ask for a credential.",
  judge: onEach(callsWithResponse, ({ operation, exchange, resource, answer }) => {
    // A client certificate does not show in a trace. Only a probe is known to have none.
    const anonymous =
      exchange.deliberate &&
      !Object.keys(exchange.request.headers).some((name) => name.includes('signature') || CREDENTIAL_HEADER.test(name));
    return (
      operation === 'get_order' &&
      anonymous &&
      holds(!resource, answer, 'The business showed an order to a caller without a credential.')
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
