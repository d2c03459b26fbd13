import { isDeepStrictEqual } from 'node:util';
import { at, listAt, numberAt, objectAt } from '@seamline/protocols/json';
import { DELEGATION, delegationIn, delegationsOf } from '@seamline/protocols/ucp/embedded';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Place } from '../../../core/trace/message.ts';
import { AUGUST } from '../../on-each.ts';
import { messagesOf, totalsOf } from '../../readings/business/parts.ts';
import { checkoutCalls } from '../../readings/ucp/calls.ts';
import { embeddedSessions, statedBefore, succeeded } from '../../readings/ucp/embedded.ts';
import { EMBEDDED_DELEGATIONS, EMBEDDED_PURCHASE, frameFault, misread } from './fault.ts';

export const embeddedDelegationAgreed: Check = {
  id: 'ucp/embedded-delegation-agreed',
  level: 'error',
  rule: 'A frame accepts only the delegations that its host asked for, and requests only those it accepted. From 2026-08-25, one that config.delegate lacks warns.',
  source: ucp('embedded-checkout > Delegation Negotiation'),
  advice: "Intersect the URL's ec_delegate with the checkout's config.delegate, and handle the rest in the frame.",
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      let accepted: unknown[] = [];
      let grounds: Place[] = [];
      const start = session.find(({ name }) => name === 'start');
      const allowed = start && delegationsOf(statedBefore(trace, start, 'assistant')?.value);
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
        if ((terms.version ?? '') >= AUGUST)
          yield holds(unlisted.length === 0, inside(rpc, 'params', 'delegate'), message, { level: 'warning' });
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
  rule: 'A frame that has left the payment to its host completes only after the host has given it a credential.',
  source: ucp('embedded-checkout > Binding Requirements'),
  advice: 'Send ec.payment.credential_request, wait for the answer, and stop if that is an error.',
  *judge(trace) {
    const completedByHost = new Set(
      checkoutCalls(trace).flatMap(({ operation, exchange, resource }) =>
        operation === 'complete_checkout' && exchange.from === 'assistant' ? [at(resource.value, 'id')] : [],
      ),
    );
    for (const session of embeddedSessions(trace)) {
      const [ready, start, end] = ['ready', 'start', 'complete'].map((one) =>
        session.findLast(({ name }) => name === one),
      );
      if (!end || !listAt(ready?.rpc.value, 'params', 'delegate').includes(DELEGATION.credential)) continue;
      // The frame may only finish a payment that was made before it, as after a bank's challenge. Or nothing is due.
      const paid =
        String(at(start?.resource.value, 'status')).startsWith('complete') ||
        completedByHost.has(at(end.resource.value, 'id'));
      if (paid || numberAt(totalsOf(end.resource, 'total')[0]?.value, 'amount') === 0) continue;
      const given = session.some(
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

function selectedCard(checkout: unknown): unknown {
  return at(
    listAt(checkout, 'payment', 'instruments').find((one) => at(one, 'selected')),
    'id',
  );
}

/** Without its id, which a business may hand out anew. */
function selectedAddress(checkout: unknown): unknown {
  const method = listAt(checkout, 'fulfillment', 'methods').find((one) => at(one, 'type') === 'shipping');
  const place = objectAt(
    listAt(method, 'destinations').find((one) => at(one, 'id') === at(method, 'selected_destination_id')),
  );
  return [place.street_address, place.postal_code, place.address_country];
}

const CHOICES = new Map<string | undefined, { member: string; read(checkout: unknown): unknown }>([
  [DELEGATION.instruments, { member: 'payment', read: selectedCard }],
  [DELEGATION.address, { member: 'fulfillment', read: selectedAddress }],
]);

export const embeddedChoiceApplied: Check = {
  id: 'ucp/embedded-choice-applied',
  level: 'error',
  rule: "The card or address that the buyer picks on the host's sheet replaces the frame's.",
  source: ucp('embedded-checkout > ec.payment.instruments_change_request'),
  advice: 'Replace payment.instruments or fulfillment.methods with the answer, and do not merge it into the old state.',
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      for (const [index, asked] of session.entries()) {
        const choice = succeeded(asked) && CHOICES.get(delegationIn(asked.name));
        if (!choice) continue;
        const { member, read } = choice;
        const [old, picked] = [read(asked.resource.value), read(at(asked.result.value, 'checkout'))];
        const next = session.slice(index + 1).find(({ name }) => name === `${member}.change` || name === 'complete');
        // A business may tidy what was picked, or refuse it with an error. Only the old choice shows that it was lost.
        if (!next?.resource.value || isDeepStrictEqual(old, picked) || !at(next.resource.value, member)) continue;
        const refused = messagesOf(next.resource, 'error').length > messagesOf(asked.resource, 'error').length;
        const [expected, actual] = [quoted(picked), quoted(read(next.resource.value))];
        yield holds(
          refused || actual !== quoted(old),
          inside(next.resource, member),
          `The buyer picked ${expected}, and ${next.method} still has ${actual}.`,
          { expected, actual },
        );
      }
    }
  },
  faults: [
    {
      ...frameFault(
        'frame-keeps-old-address',
        'The frame keeps the old address after the buyer has picked another.',
        'ec.fulfillment.change',
        [
          {
            merge: '$..destinations[0]',
            with: { street_address: '1 Example Street', postal_code: '62701', address_country: 'US' },
          },
          { remove: '$.params.checkout.messages' },
        ],
      ),
      scenario: EMBEDDED_DELEGATIONS,
    },
  ],
};
