import { isSecureUrl } from '@seamline/protocols/http';
import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { awaitsAnswer, DELEGATION, delegationIn, isEarly } from '@seamline/protocols/ucp/embedded';
import { type Check, holds, quoted, ucp, untested } from '../../../core/check/check.ts';
import type { Edit } from '../../../core/faults/edits.ts';
import type { Fault } from '../../../core/faults/fault.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import { onEach } from '../../on-each.ts';
import { textAt } from '../../readings/business/parts.ts';
import { decisionDuring } from '../../readings/deal/decisions.ts';
import { embeddedMessages, succeeded } from '../../readings/ucp/embedded.ts';
import { EMBEDDED_DELEGATIONS, EMBEDDED_REFUSAL, misread } from './fault.ts';

/** A host that edits its answers to one kind of request. */
function hostFault(
  id: string,
  summary: string,
  scenario: string,
  delegation: string,
  response: readonly Edit[],
): Fault {
  return {
    id,
    summary,
    culprit: 'assistant',
    scenario,
    rules: [{ on: { operation: `ec.${delegation}_request` }, response }],
  };
}

export const embeddedRequestAnswered: Check = {
  id: 'ucp/embedded-request-answered',
  level: 'error',
  rule: "A host answers each request of its frame in JSON-RPC 2.0, under the request's id, with either a result or an error.",
  source: ucp('embedded-protocol > Message Types'),
  advice: 'The frame waits for the answer. Send one also when the buyer cancels, or the method is unknown.',
  judge: onEach(embeddedMessages, ({ exchange, rpc, method, name }) => {
    const [id, answer] = [at(rpc.value, 'id'), locate(exchange, 'response')];
    if (!awaitsAnswer(name, rpc.value) || exchange.failure) return undefined;
    const outcomes = ['result', 'error'].filter((member) => at(answer.value, member) !== undefined);
    return holds(
      at(answer.value, 'jsonrpc') === '2.0' && at(answer.value, 'id') === id && outcomes.length === 1,
      answer,
      `${method} got no JSON-RPC 2.0 answer with the id ${quoted(id)}.`,
    );
  }),
  faults: [
    hostFault(
      'host-answers-without-id',
      "The host leaves the request's id out of an answer.",
      EMBEDDED_DELEGATIONS,
      DELEGATION.link,
      [{ remove: '$.id' }],
    ),
  ],
};

/** The errors that JSON-RPC itself defines: of parsing, the request, the method, the params, and the receiver. */
const TRANSPORT_CODES = [-32700, -32600, -32601, -32602, -32603];
/** Those that UCP adds for its transports. They may as well stand for an outcome, so they give a warning. */
const UCP_CODES = [-32000, -32001];
const OUTCOME_CODE = /\b(abort|security|invalid_state|not_supported|timeout|not_allowed|window_open_rejected)_error\b/;

export const embeddedFailureIsResult: Check = {
  id: 'ucp/embedded-failure-is-result',
  level: 'error',
  rule: 'A host gives the outcome of a request as a result with ucp.status, which is error if the buyer declines to pay. It keeps JSON-RPC errors for transport.',
  source: ucp('embedded-protocol > Response Handling'),
  advice: 'Answer a cancellation or a refusal with a result that has ucp.status "error" and messages.',
  judge: onEach(embeddedMessages, ({ exchange, terms, method, name, result }, trace) => {
    if (isEarly(terms)) return undefined;
    const [error, status] = [locate(exchange, 'response', ['error']), at(result.value, 'ucp', 'status')];
    const pays = delegationIn(name) === DELEGATION.credential;
    const declined = pays && decisionDuring(trace, exchange, exchange.end, 'assistant')?.approved === false;
    const [code = 0, isOutcome] = [numberAt(error.value, 'code'), declined || OUTCOME_CODE.test(textAt(error.value))];
    if (error.value !== undefined)
      return holds(
        TRANSPORT_CODES.includes(code) && !isOutcome,
        error,
        `${method} got the JSON-RPC error ${quoted(at(error.value, 'code'))}. Only a failure of the transport may be a JSON-RPC error.`,
        { level: UCP_CODES.includes(code) && !isOutcome ? 'warning' : 'error' },
      );
    if (result.value === undefined) return undefined;
    return declined
      ? holds(status === 'error', result, `The buyer declined, and the result of ${method} has no ucp.status "error".`)
      : holds(status === 'success' || status === 'error', result, `The result of ${method} has no ucp.status.`);
  }),
  faults: [
    hostFault(
      'host-cancels-with-rpc-error',
      "The host reports the buyer's cancellation as a JSON-RPC error.",
      EMBEDDED_REFUSAL,
      DELEGATION.credential,
      [{ remove: '$.result' }, { merge: '$', with: { error: { code: 'abort_error', message: 'Canceled' } } }],
    ),
  ],
};

export const embeddedLinkSecure: Check = {
  id: 'ucp/embedded-link-secure',
  level: 'error',
  rule: 'A host opens a link of its frame only if that is HTTPS, or stays on this machine.',
  source: ucp('embedded-checkout > Window Extension'),
  advice: 'Answer any other scheme with window_open_rejected_error. A javascript: link would run in the host.',
  *judge(trace) {
    for (const posted of embeddedMessages(trace).filter(({ name }) => delegationIn(name) === DELEGATION.link)) {
      const url = stringAt(posted.rpc.value, 'params', 'url');
      yield holds(
        !succeeded(posted) || isSecureUrl(url ?? ''),
        posted.result,
        `The host agreed to open ${quoted(url)}.`,
      );
    }
  },
  faults: [
    {
      id: 'host-opens-any-link',
      summary: 'The host opens a link whatever its scheme.',
      culprit: 'assistant',
      scenario: EMBEDDED_DELEGATIONS,
      rules: [
        misread([{ set: '$.links[*].url', to: 'http://shop.example/terms' }]),
        {
          on: { operation: 'ec.window.open_request' },
          response: [{ set: '$.result.ucp.status', to: 'success' }, { remove: '$.result.messages' }],
        },
      ],
    },
  ],
};

export const embeddedCredentialApproved: Check = {
  id: 'ucp/embedded-credential-approved',
  level: 'error',
  rule: 'A host releases a payment credential only after the buyer has approved in its own interface.',
  source: ucp('embedded-checkout > ec.payment.credential_request'),
  advice:
    'A message from the frame is no consent. Show a payment sheet, and answer abort_error if the buyer closes it.',
  judge: onEach(embeddedMessages, ({ exchange, name, result }, trace) => {
    const payment = inside(result, 'checkout', 'payment');
    const released = listAt(payment.value, 'instruments').some((one) => at(one, 'credential'));
    if (!released && delegationIn(name) !== DELEGATION.credential) return undefined;
    const decision = decisionDuring(trace, exchange, exchange.end, 'assistant');
    if (!trace.decisions) return untested('Nobody watched the buyer, so an approval would not show.');
    return holds(
      !released || decision?.approved,
      payment,
      'The host released a credential that the buyer had not approved.',
    );
  }),
  faults: [
    hostFault(
      'host-pays-despite-refusal',
      'The host releases a credential although the buyer has declined.',
      EMBEDDED_REFUSAL,
      DELEGATION.credential,
      [{ merge: '$.result', with: { checkout: { payment: { instruments: [{ credential: { type: 'token' } }] } } } }],
    ),
  ],
};
