import type { Flaw } from '@seamline/protocols/ap2/flaw';
import { scopeFlaw } from '@seamline/protocols/ap2/scope';
import { chosenInstrument } from '@seamline/protocols/ap2/verify';
import { at, stringAt, walk } from '@seamline/protocols/json';
import { type Check, fail, holds, PASS, ucp, untested, type Verdict } from '../../../core/check/check.ts';
import type { Rule } from '../../../core/faults/fault.ts';
import { bodyOf, inside, type Located, locate } from '../../../core/trace/message.ts';
import { arrived, type Exchange, type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { COMPLETED_ANYWAY } from '../../faults/stock-edits.ts';
import { lastShown, orders } from '../../readings/deal/sales.ts';
import { resourceIdOf } from '../../readings/ucp/calls.ts';
import { type Completion, securedCompletions } from '../../readings/ucp/mandates.ts';
import { refusedForSignature } from '../../readings/ucp/signature-refusal.ts';

/** `present` is the checkout that the mandates are used for. Without it, only its id can be compared. */
function flawOf({ call, verified, doubt }: Completion, present: unknown): Flaw | undefined {
  const flaw =
    'code' in verified
      ? verified
      : scopeFlaw(verified, present ?? { ...verified.checkout, id: call.id ?? verified.checkout.id });
  // A business that does not trust the issuer refuses for that.
  return flaw && doubt ? { ...flaw, approximate: true } : (flaw ?? doubt);
}

/** What was wrong with the mandates as far as the assistant could know. */
function flawAsSent(trace: Trace, completion: Completion): Flaw | undefined {
  const { call } = completion;
  return flawOf(completion, lastShown(trace, resourceIdOf(call), call.exchange.start)?.value);
}

const firstMentions = view((trace: Trace) => new Map(orders(trace).map((one) => [one.orderId, one])));

/** An order that is only named again, by an agent or in a replay, was judged when it was placed. */
function placesOrder(trace: Trace, { call }: Completion): boolean {
  const { exchange, resource } = call;
  const [status, orderId] = [stringAt(resource?.value, 'status'), stringAt(resource?.value, 'order', 'id')];
  if (status === 'complete_in_progress') return true;
  if (!orderId)
    return status === 'completed' && lastShown(trace, resourceIdOf(call), exchange.start)?.status !== 'completed';
  const first = firstMentions(trace).get(orderId);
  // A read may overtake the answer that places the order.
  const overtaken = first?.call?.operation === 'get_checkout' && first.exchange.start > exchange.start;
  return first?.exchange === exchange || overtaken;
}

function unjudged({ reason }: Flaw): Verdict {
  return untested(
    `${reason} Seamline verifies an issuer's signature only where a key of the platform's profile has made it directly.`,
  );
}

/** A handler may wrap the payment mandate in any form, so only its plain absence shows. */
function paymentMandateSent(request: Located): Verdict {
  const instrument = chosenInstrument(request.value);
  const copied = at(instrument, 'credential', 'token') === at(request.value, 'ap2', 'checkout_mandate');
  const lacks = instrument && (copied || !at(instrument, 'credential'));
  const message = 'The instrument has no credential with a payment mandate of its own.';
  return holds(!lacks, inside(request, 'payment', 'instruments'), message, { cause: 'payment' });
}

export const mandatesValid: Check = {
  id: 'ucp/mandates-valid',
  level: 'error',
  rule: 'Under AP2 a completion carries mandates that verify, have not expired, and are for this checkout and its total.',
  source: ucp('ap2-mandates > The Mandate Flow'),
  advice: 'Sign new mandates for the checkout as the buyer last saw it. An agent passes "ap2" on beside the payment.',
  async *judge(trace) {
    for (const completion of await securedCompletions(trace)) {
      const { exchange, request } = completion.call;
      const flaw = flawAsSent(trace, completion);
      if (!flaw) yield request ? paymentMandateSent(request) : PASS;
      else if (flaw.unverifiable) yield unjudged(flaw);
      else {
        const sent = request ?? locate(exchange, 'request');
        yield fail(flaw.code === 'mandate_required' ? inside(sent, 'ap2') : sent, flaw.reason, { cause: flaw.code });
      }
    }
  },
  faults: [
    {
      id: 'assistant-drops-mandate',
      summary: 'The assistant completes without a mandate after AP2 was negotiated.',
      culprit: 'assistant',
      scenario: 'mandates/rest',
      rules: [{ on: { from: 'assistant', operation: 'complete_checkout' }, request: [{ remove: '$.ap2' }] }],
    },
    {
      id: 'agent-drops-mandate',
      summary: 'The agent passes a completion on without its mandate.',
      culprit: 'agent',
      scenario: 'mandates/agent',
      rules: [{ on: { from: 'agent', operation: 'complete_checkout' }, request: [{ remove: '$.ap2' }] }],
    },
  ],
};

/** Turns the business's refusal with a code into an order. */
function accepting(code: string): Rule[] {
  return [
    {
      on: { to: 'checkout', operation: 'complete_checkout', answerHas: `$..messages[?@.code=='${code}']` },
      response: COMPLETED_ANYWAY,
    },
  ];
}

export const badMandateRefused: Check = {
  id: 'ucp/bad-mandate-refused',
  level: 'error',
  rule: 'Under AP2 no order is placed without valid mandates for this very checkout, its items and the total charged.',
  source: ucp('ap2-mandates > Business Verification'),
  advice: 'Compare the mandate with the checkout that you have stored under the id in the request, not with itself.',
  async *judge(trace) {
    for (const completion of await securedCompletions(trace)) {
      const { exchange, resource } = completion.call;
      const charged = placesOrder(trace, completion) ? resource : undefined;
      const flaw = charged ? flawOf(completion, charged.value) : flawAsSent(trace, completion);
      if (flaw?.unverifiable) yield unjudged(flaw);
      else if (flaw && charged) {
        const message = `${flaw.reason} The checkout was completed all the same. Expected the error ${flaw.code}.`;
        yield fail(inside(charged, 'status'), message, { cause: flaw.code, expected: flaw.code, actual: 'completed' });
      } else if ((flaw || charged) && exchange.response && arrived(exchange)) yield PASS;
    }
  },
  faults: [
    {
      id: 'mandate-checked-against-itself',
      summary: 'The checkout completes one checkout on the mandate for another.',
      culprit: 'checkout',
      scenario: 'conformance/ucp/mandate-other-checkout',
      rules: accepting('mandate_scope_mismatch'),
    },
    {
      id: 'expired-mandate-accepted',
      summary: 'The checkout does not look at when a mandate expires.',
      culprit: 'checkout',
      scenario: 'conformance/ucp/mandate-expired',
      rules: accepting('mandate_expired'),
    },
    {
      id: 'mandate-not-required',
      summary: 'The checkout falls back to a plain completion after AP2 was negotiated.',
      culprit: 'checkout',
      scenario: 'conformance/ucp/mandate-missing',
      rules: accepting('mandate_required'),
    },
  ],
};

function says(exchange: Exchange, code: string): boolean {
  let found = false;
  walk(bodyOf(exchange, 'response'), (value) => {
    found ||= typeof value === 'string' && value.includes(code);
  });
  return found;
}

export const mandateErrorNamed: Check = {
  id: 'ucp/mandate-error-named',
  level: 'warning',
  rule: "A mandate is refused with the extension's code for its flaw. For a missing one that is a MUST.",
  source: ucp('ap2-mandates > Error Codes'),
  advice: 'Send the code in a message of the answer, or as the code of a transport error. Any status will do.',
  async *judge(trace) {
    const completions = await securedCompletions(trace);
    const readsMandates = completions.some(({ call }) => at(call.resource?.value, 'status') === 'completed');
    for (const completion of completions) {
      const { exchange, resource } = completion.call;
      const flaw = flawAsSent(trace, completion);
      const before = lastShown(trace, resourceIdOf(completion.call), exchange.start);
      // A checkout that is not ready is refused for that, and a business that is overloaded or down reads no mandate.
      const reached = before?.status === 'ready_for_complete' && (exchange.response?.status ?? 500) < 429;
      if (!flaw || flaw.approximate || flaw.unverifiable || !reached) continue;
      if (
        refusedForSignature(completion.call) ||
        ['identity_required', 'insufficient_scope'].some((code) => says(exchange, code))
      )
        continue;
      if (stringAt(resource?.value, 'status')?.startsWith('complete')) continue;
      const named = says(exchange, flaw.code);
      // UCP leaves the form of a mandate to AP2, which has several. One that is not understood fails at its signature.
      if (!named && !readsMandates && flaw.code !== 'mandate_required' && says(exchange, 'mandate_invalid_signature')) {
        yield untested("The business could not verify the mandate, and has accepted none of the assistant's.");
        continue;
      }
      yield holds(named, locate(exchange, 'response'), `${flaw.reason} The refusal does not say ${flaw.code}.`, {
        cause: flaw.code,
        level: flaw.code === 'mandate_required' ? 'error' : 'warning',
        expected: flaw.code,
      });
    }
  },
  faults: [
    faultIn(
      'ucp/mandate-expired',
      'mandate-error-vague',
      'The checkout refuses an expired mandate as a failed payment.',
      {
        on: { operation: 'complete_checkout' },
        response: [{ set: "$.messages[?@.code=='mandate_expired'].code", to: 'payment_failed' }],
      },
    ),
  ],
};
