import { isDeepStrictEqual } from 'node:util';
import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { embeddedSessions } from '../../../trace/embedded.ts';
import { inside, locate } from '../../../trace/message.ts';
import { checkoutCalls } from '../../../trace/ucp-calls.ts';
import { type Check, fail, holds, OWN_RULE, quoted, ucp, untested } from '../../check.ts';
import { conforms } from '../../conforms.ts';
import { frameFault } from './fault.ts';

const CARRIES_CHECKOUT = /^ec\.(start|complete|\w+\.change|(payment|fulfillment)\.\w+_request)$/;

export const embeddedCheckoutWhole: Check = {
  id: 'ucp/embedded-checkout-whole',
  level: 'error',
  rule: "An embedded checkout's messages carry the whole checkout in the session's release, and ec.complete its order.",
  source: ucp('embedded-protocol > State Change'),
  advice: 'Send the checkout as the API returns it, and not only the members that changed.',
  follows: ['ucp/response-schema'],
  *judge(trace) {
    for (const { exchange, method, checkout } of embeddedSessions(trace).flat()) {
      if (!CARRIES_CHECKOUT.test(String(method))) continue;
      const version = new URL(exchange.request.url).searchParams.get('ec_version');
      const stated = stringAt(checkout.value, 'ucp', 'version') ?? version;
      const active = new Set(Object.keys(objectAt(checkout.value, 'ucp', 'capabilities')));
      const schema = schemaOf('get_checkout', 'response', active, releaseOf({ ucp: { version } }));
      if (stated !== version)
        yield fail(inside(checkout, 'ucp', 'version'), `The session is in ${version}, and ${method} in ${stated}.`);
      else if (schema) yield* conforms(checkout, schema, `checkout of ${method}`);
      if (method === 'ec.complete') yield holds(at(checkout.value, 'order'), checkout, 'ec.complete names no order.');
    }
  },
  faults: [
    frameFault('frame-sends-part', 'The frame leaves the line items out of a change.', 'ec.totals.change', [
      { remove: '$.params.checkout.line_items' },
    ]),
  ],
};

export const embeddedTotalsAnnounced: Check = {
  id: 'ucp/embedded-totals-announced',
  level: 'error',
  rule: 'Whenever the totals of an embedded checkout change, it sends ec.totals.change.',
  source: ucp('embedded-checkout > ec.totals.change'),
  advice: 'Send it after the message about what caused the change, so that the host never shows a stale total.',
  follows: ['ucp/embedded-checkout-whole', 'handoff/embedded-total-preserved'],
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      let known: unknown;
      for (const { method, checkout } of session) {
        const totals = at(checkout.value, 'totals');
        // The message about the cause comes first, so only a later step shows that the announcement was left out.
        if (method === 'ec.start' || method === 'ec.totals.change') known = totals;
        else if (known && totals && /^ec\.(complete|.+_request)$/.test(String(method))) {
          yield holds(
            isDeepStrictEqual(totals, known),
            inside(checkout, 'totals'),
            `${method} has totals that were never announced.`,
          );
        }
      }
    }
  },
  faults: [
    frameFault('frame-hides-new-total', 'The frame does not announce a new total.', 'ec.totals.change', [
      { set: '$.method', to: 'ec.messages.change' },
    ]),
  ],
};

function totalOf(checkout: unknown): string {
  const total = listAt(checkout, 'totals').find((entry) => at(entry, 'type') === 'total');
  return `${at(total, 'amount')} ${at(checkout, 'currency')}`;
}

export const embeddedTotalPreserved: Check = {
  id: 'handoff/embedded-total-preserved',
  level: 'error',
  rule: 'An embedded checkout tells its host the total that the business last stated.',
  source: OWN_RULE,
  advice: "The host's payment sheet shows this figure to the buyer. Pass the business's checkout on unchanged.",
  follows: ['ucp/embedded-checkout-whole'],
  *judge(trace) {
    for (const { exchange, method, checkout } of embeddedSessions(trace).flat()) {
      const id = stringAt(checkout.value, 'id');
      const source = checkoutCalls(trace).findLast(
        (call) => call.exchange.end < exchange.start && at(call.resource.value, 'id') === id,
      );
      // Once it has started, a frame may change the checkout by calls that nobody sees.
      if (!source || (method !== 'ec.start' && source.exchange.from !== 'page')) continue;
      const [expected, actual] = [totalOf(source.resource.value), totalOf(checkout.value)];
      yield holds(
        expected === actual,
        inside(checkout, 'totals'),
        `The total is ${quoted(expected)}, and ${method} says ${quoted(actual)}.`,
        { expected, actual },
      );
    }
  },
  faults: [
    frameFault('frame-halves-total', 'The frame tells its host half the total.', 'ec.start', [
      { scale: '$.params.checkout.totals[*].amount', by: 0.5 },
    ]),
  ],
};

export const embeddedCredentialApproved: Check = {
  id: 'ucp/embedded-credential-approved',
  level: 'error',
  rule: 'A host releases a payment credential only after the buyer has approved in its own interface.',
  source: ucp('embedded-checkout > ec.payment.credential_request'),
  advice:
    'A message from the frame is no consent. Show a payment sheet, and answer abort_error if the buyer closes it.',
  *judge(trace) {
    for (const { exchange } of embeddedSessions(trace)
      .flat()
      .filter(({ method }) => method === 'ec.payment.credential_request')) {
      const payment = locate(exchange, 'response', ['result', 'checkout', 'payment']);
      const released = listAt(payment.value, 'instruments').some((one) => at(one, 'credential'));
      const decision = trace.decisions?.findLast(({ tick }) => tick > exchange.start && tick < exchange.end);
      if (!trace.decisions) yield untested('Nobody watched the buyer, so an approval would not show.');
      else
        yield holds(
          !released || decision?.approved,
          payment,
          'The host released a credential that the buyer had not approved.',
        );
    }
  },
  faults: [
    {
      id: 'host-pays-despite-refusal',
      summary: 'The host releases a credential although the buyer has declined.',
      culprit: 'assistant',
      scenario: 'transports/embedded-refused',
      rules: [
        {
          on: { operation: 'ec.payment.credential_request' },
          response: [
            {
              merge: '$.result',
              with: { checkout: { payment: { instruments: [{ credential: { type: 'token' } }] } } },
            },
          ],
        },
      ],
    },
  ],
};
