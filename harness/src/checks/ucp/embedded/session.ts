import { at, isObject, listAt } from '@seamline/protocols/json';
import { delegationsAskedIn } from '@seamline/protocols/ucp/embedded';
import { embeddedSessions } from '../../../trace/embedded.ts';
import { inside, locate } from '../../../trace/message.ts';
import { httpExchanges } from '../../../trace/trace.ts';
import { type Check, fail, holds, quoted, ucp } from '../../check.ts';
import { EMBEDDED_PURCHASE, frameFault } from './fault.ts';

export const embeddedJsonRpc: Check = {
  id: 'ucp/embedded-json-rpc',
  level: 'error',
  rule: "An embedded checkout's messages are JSON-RPC 2.0 with params. Requests have an id, and notifications none.",
  source: ucp('embedded-protocol > Message Format'),
  advice: 'Only ec.ready, ec.auth and the methods that end in _request are requests.',
  *judge(trace) {
    for (const { rpc, method } of embeddedSessions(trace).flat()) {
      // A frame may post other things to its parent, such as its height.
      if (typeof method !== 'string' || !method.startsWith('ec.')) continue;
      const asks = /^ec\.(ready|auth|.+_request)$/.test(method);
      const flaw = asks ? 'is a request, and has no id' : 'is a notification, and has an id';
      if (at(rpc.value, 'jsonrpc') !== '2.0' || !isObject(at(rpc.value, 'params')))
        yield fail(rpc, `${method} lacks "jsonrpc": "2.0" or params.`);
      else yield holds(asks === (at(rpc.value, 'id') !== undefined), rpc, `${method} ${flaw}.`);
    }
  },
  faults: [
    frameFault('frame-notifies-with-id', 'The frame gives a notification an id.', 'ec.start', [
      { merge: '$', with: { id: 'start' } },
    ]),
  ],
};

export const embeddedHandshake: Check = {
  id: 'ucp/embedded-handshake',
  level: 'error',
  rule: 'An embedded checkout begins with ec.ready and its delegations. Given a port, it repeats that there and stays there.',
  source: ucp('embedded-protocol > Handshake'),
  advice: 'Send nothing else until the host has answered ec.ready, and send delegate even if it is empty.',
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      let [ready, upgraded] = [false, false];
      for (const { exchange, rpc, method } of session.filter((one) => String(one.method).startsWith('ec.'))) {
        if (upgraded && !exchange.request.overPort)
          yield fail(rpc, `${method} went to the window after the upgrade to a port.`);
        if (method !== 'ec.ready')
          yield holds(ready || method === 'ec.error', rpc, `${method} came without a finished handshake.`);
        else {
          const result = locate(exchange, 'response', ['result']).value;
          ready = at(result, 'ucp', 'status') === 'success' && !at(result, 'upgrade');
          upgraded ||= at(result, 'upgrade') !== undefined;
          yield holds(
            Array.isArray(at(rpc.value, 'params', 'delegate')),
            inside(rpc, 'params'),
            'ec.ready lists no delegate.',
          );
        }
      }
    }
  },
  faults: [
    frameFault('frame-ready-without-delegate', 'The frame leaves delegate out of ec.ready.', 'ec.ready', [
      { remove: '$.params.delegate' },
    ]),
  ],
};

export const embeddedDelegationAgreed: Check = {
  id: 'ucp/embedded-delegation-agreed',
  level: 'error',
  rule: 'An embedded checkout accepts only the delegations that its host asked for, and requests only those it accepted.',
  source: ucp('embedded-checkout > Delegation Negotiation'),
  advice: "Intersect the URL's ec_delegate with the checkout's config.delegate, and handle the rest in the frame.",
  follows: ['ucp/embedded-handshake'],
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      let accepted: unknown[] = [];
      for (const { exchange, rpc, method } of session) {
        const [, requested] = /^ec\.(.+)_request$/.exec(String(method)) ?? [];
        if (requested)
          yield holds(
            accepted.includes(requested),
            rpc,
            `${method} was sent, and ec.ready did not accept ${requested}.`,
          );
        if (method !== 'ec.ready') continue;
        accepted = listAt(rpc.value, 'params', 'delegate');
        const asked: unknown[] = delegationsAskedIn(exchange.request.url);
        const surplus = accepted.filter((name) => !asked.includes(name));
        yield holds(
          surplus.length === 0,
          inside(rpc, 'params', 'delegate'),
          `ec.ready accepts ${quoted(surplus)}, which the host did not ask for.`,
        );
      }
    }
  },
  faults: [
    frameFault('frame-delegates-unasked', 'The frame accepts a delegation that the host never asked for.', 'ec.ready', [
      { set: '$.params.delegate', to: ['payment.credential', 'window.open'] },
    ]),
  ],
};

export const embeddedAncestorsLimited: Check = {
  id: 'ucp/embedded-ancestors-limited',
  level: 'error',
  rule: 'The page of an embedded checkout names the hosts that may frame it, in frame-ancestors.',
  source: ucp('embedded-protocol > Content Security Policy (CSP)'),
  advice:
    'Send Content-Security-Policy: frame-ancestors <host origins>. The directive has no effect in a meta element.',
  *judge(trace) {
    for (const exchange of httpExchanges(trace).filter(({ operation }) => operation === 'embedded_page')) {
      const policy = exchange.response?.headers['content-security-policy'] ?? '';
      const sources = /(?:^|[;,\n])\s*frame-ancestors\s+([^;,\n]*)/i.exec(policy)?.[1]?.split(/\s+/);
      const limited = sources && !sources.some((source) => /^(\*|https?:)$/.test(source));
      yield holds(limited, locate(exchange, 'response'), 'Any site may frame the checkout.');
    }
  },
  faults: [
    {
      id: 'frame-open-to-all',
      summary: 'The page lets any site frame its checkout.',
      culprit: 'page',
      scenario: EMBEDDED_PURCHASE,
      rules: [{ on: { operation: 'embedded_page' }, response: [{ header: 'content-security-policy' }] }],
    },
  ],
};
