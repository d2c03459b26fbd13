import { at, listAt, numberAt } from '@seamline/protocols/json';
import { DELEGATION, delegationIn, delegationsOf } from '@seamline/protocols/ucp/embedded';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Place } from '../../../core/trace/message.ts';
import { AUGUST } from '../../on-each.ts';
import { totalsOf } from '../../readings/business/parts.ts';
import { checkoutCalls } from '../../readings/ucp/calls.ts';
import { embeddedSessions, framedIn, succeeded } from '../../readings/ucp/embedded.ts';
import { EMBEDDED_PURCHASE, frameFault, misread } from './fault.ts';

export const embeddedDelegationAgreed: Check = {
  id: 'ucp/embedded-delegation-agreed',
  level: 'error',
  rule: 'A frame accepts only the delegations that its host asked for, and requests only those it accepted. From 2026-08-25, one that config.delegate lacks is an error in a cart, and warns in a checkout.',
  source: ucp('embedded-checkout > Delegation Negotiation'),
  advice: "Intersect the URL's ec_delegate with the checkout's config.delegate, and handle the rest in the frame.",
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      let accepted: unknown[] = [];
      let grounds: Place[] = [];
      const allowed = delegationsOf(framedIn(trace, session)?.value);
      for (const { terms, rpc, method, name } of session) {
        const requested = delegationIn(name);
        if (requested)
          yield holds(
            accepted.includes(requested),
            rpc,
            `${method} was sent, and the handshake did not accept ${requested}.`,
            { grounds },
          );
        if (name !== 'ready') continue;
        accepted = listAt(rpc.value, 'params', 'delegate');
        grounds = [inside(rpc, 'params', 'delegate')];
        const asked: unknown[] = terms.delegate;
        const surplus = accepted.filter((one) => !asked.includes(one));
        yield holds(
          surplus.length === 0,
          inside(rpc, 'params', 'delegate'),
          `${method} accepts ${quoted(surplus)}, which the host did not ask for.`,
        );
        const unlisted = accepted.filter((one) => asked.includes(one) && allowed?.includes(one) === false);
        const message = `${method} accepts ${quoted(unlisted)}, which config.delegate does not allow.`;
        // The page on checkout also calls this a SHOULD.
        const level = terms.resource === 'cart' ? 'error' : 'warning';
        if ((terms.version ?? '') >= AUGUST)
          yield holds(unlisted.length === 0, inside(rpc, 'params', 'delegate'), message, { level });
      }
    }
  },
  faults: [
    frameFault('frame-delegates-unasked', 'The frame accepts a delegation that the host never asked for.', 'ec.ready', [
      { set: '$.params.delegate', to: ['payment.credential', 'window.open'] },
    ]),
  ],
};

export const embeddedPaymentDelegated: Check = {
  id: 'ucp/embedded-payment-delegated',
  level: 'error',
  rule: 'A frame that has left the payment to its host completes only after the host has given it a credential. Nor does it complete while the buyer is picking a card or an address there.',
  source: ucp('embedded-checkout > Binding Requirements'),
  advice: 'Send ec.payment.credential_request, wait for the answer, and stop if that is an error.',
  *judge(trace) {
    const completedByHost = new Set(
      checkoutCalls(trace).flatMap(({ operation, exchange, resource }) =>
        operation === 'complete_checkout' && exchange.from === 'assistant' ? [at(resource.value, 'id')] : [],
      ),
    );
    for (const session of embeddedSessions(trace)) {
      const end = session.find(({ name }) => name === 'complete');
      if (!end) continue;
      const earlier = session.slice(0, session.indexOf(end));
      const [ready, start] = ['ready', 'start'].map((one) => earlier.findLast(({ name }) => name === one));
      const open = earlier.find(
        ({ name, exchange }) =>
          name.endsWith('_change_request') && (!exchange.response?.body || exchange.end > end.exchange.start),
      );
      if (open) yield fail(end.rpc, `The frame completed the checkout before its host had answered ${open.method}.`);
      if (!listAt(ready?.rpc.value, 'params', 'delegate').includes(DELEGATION.credential)) continue;
      // The frame may only finish a payment that was made before it, as after a bank's challenge. Or nothing is due.
      const paid =
        String(at(start?.resource.value, 'status')).startsWith('complete') ||
        completedByHost.has(at(end.resource.value, 'id'));
      if (paid || numberAt(totalsOf(end.resource, 'total')[0]?.value, 'amount') === 0) continue;
      const given = earlier.some(
        (one) =>
          delegationIn(one.name) === DELEGATION.credential && succeeded(one) && one.exchange.end < end.exchange.start,
      );
      yield holds(given, end.rpc, 'The frame completed the checkout without a credential from its host.');
    }
  },
  faults: [
    {
      id: 'frame-pays-by-itself',
      summary: 'The frame leaves the payment to its host, and then takes it itself.',
      culprit: 'page',
      scenario: EMBEDDED_PURCHASE,
      rules: [
        misread([{ set: '$.ucp.services.*[*].config.delegate', to: [] }]),
        { on: { operation: 'ec.ready' }, request: [{ set: '$.params.delegate', to: [DELEGATION.credential] }] },
      ],
    },
  ],
};
