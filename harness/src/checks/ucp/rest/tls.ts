import { locate } from '../../../trace/message.ts';
import { ucpCalls } from '../../../trace/ucp-calls.ts';
import { type Check, holds, ucp } from '../../check.ts';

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
