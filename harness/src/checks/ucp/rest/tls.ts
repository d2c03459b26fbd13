import { type Check, holds, ucp, untested, type Verdict } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { httpExchanges, TLS_OFFER, type Trace } from '../../../core/trace/trace.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';

export const modernTls: Check = {
  id: 'ucp/rest-speaks-tls-1-3',
  level: 'error',
  rule: 'A REST endpoint that is offered TLS 1.3 takes it.',
  source: ucp('checkout-rest > Transport Security'),
  advice: 'Enable TLS 1.3 on the server or load balancer. A platform may refuse anything older.',
  *judge(trace) {
    for (const { transport, exchange } of ucpCalls(trace)) {
      const version = transport === 'rest' && exchange.response?.tls;
      if (version)
        yield holds(version >= 'TLSv1.3', locate(exchange, 'response'), `The endpoint speaks ${version} at most.`);
    }
  },
  faults: [
    {
      id: 'old-tls',
      summary: 'The business speaks nothing newer than TLS 1.2.',
      culprit: 'checkout',
      scenario: 'transports/tls',
      rules: [{ on: { to: 'checkout' }, response: [{ tls: 'TLSv1.2' }] }],
    },
  ],
};

function* offersRefused(trace: Trace, protocol: string): Iterable<Verdict> {
  for (const exchange of httpExchanges(trace).filter(
    (one) => one.operation === TLS_OFFER && one.protocol === protocol,
  )) {
    const { response, failure = '' } = exchange;
    if (!response && !/SSL|TLS|ECONNRESET/i.test(failure)) yield untested(`The endpoint was not reached: ${failure}`);
    else
      yield holds(
        !response,
        locate(exchange, 'response'),
        `The endpoint accepted a connection over ${response?.tls}. Expected it to refuse that version.`,
      );
  }
}

export const oauthRefusesOldTls: Check = {
  id: 'ucp/oauth-refuses-old-tls',
  level: 'error',
  rule: 'The token endpoint takes nothing older than TLS 1.2.',
  source: ucp('identity-linking > Security Considerations'),
  advice: "Make TLS 1.2 the lowest version in the authorization server's security policy.",
  judge: (trace) => offersRefused(trace, 'oauth'),
  faults: [
    {
      id: 'tokens-over-old-tls',
      summary: 'The authorization server serves a client that speaks nothing newer than TLS 1.1.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-tls',
      rules: [{ on: { operation: TLS_OFFER }, answer: { status: 404 }, response: [{ tls: 'TLSv1.1' }] }],
    },
  ],
};

export const oldTlsRefused: Check = {
  id: 'ucp/rest-refuses-old-tls',
  level: 'warning',
  rule: 'A REST endpoint takes nothing older than TLS 1.3. Identity linking allows 1.2, often on the same host, so this only warns.',
  source: ucp('checkout-rest > Transport Security'),
  advice: "Make TLS 1.3 the lowest version in the endpoint's security policy.",
  judge: (trace) => offersRefused(trace, 'ucp'),
  faults: [
    {
      id: 'old-tls-accepted',
      summary: 'The business serves a client that speaks nothing newer than TLS 1.2.',
      culprit: 'checkout',
      scenario: 'conformance/ucp/old-tls',
      rules: [{ on: { operation: TLS_OFFER }, answer: { status: 404 }, response: [{ tls: 'TLSv1.2' }] }],
    },
  ],
};
