import { at, listAt, stringAt } from '@seamline/protocols/json';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { isActive } from '../../readings/business/active.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { parts, sumOf, texts, totalsOf } from '../../readings/business/parts.ts';
import { entriesOf } from '../../readings/business/profiles.ts';
import { acceptanceOf, type Submission, submissions, wasReady } from '../../readings/payment/submissions.ts';
import { resourceIdOf, ucpCalls } from '../../readings/ucp/calls.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';

const SINCE = '2026-08-25';
const CARDINALITY = ucp('overview > Instrument Cardinality');

/** The checkouts for which a request or an answer has had an instrument. */
const instrumented = view((trace: Trace) => {
  const holding = ucpCalls(trace).filter(({ request, resource }) =>
    [request, resource].some((one) => listAt(one?.value, 'payment', 'instruments').length > 0),
  );
  return grouped(holding, resourceIdOf);
});

/** Whether there is something to pay through a handler, and nothing so far to pay it with. */
function lacksInstrument(trace: Trace, { before, id, exchange }: Submission): boolean {
  if (!before || (instrumented(trace).get(id)?.[0]?.exchange.start ?? exchange.start) < exchange.start) return false;
  return entriesOf(before.resource, 'payment_handlers').length > 0 && sumOf(totalsOf(before.resource, 'total')) > 0;
}

/** Without a list, the instrument may be one that an update has brought. An empty list says that there is none. */
function unsplit(trace: Trace): Submission[] {
  return submissions(trace).filter(
    (one) =>
      (Array.isArray(at(one.request?.value, 'payment', 'instruments')) || lacksInstrument(trace, one)) &&
      isActive(trace, one, NEW_CAPABILITY.split) === false,
  );
}

const oneInstrumentSent: Check = {
  id: 'ucp/one-instrument-sent',
  level: 'error',
  rule: 'From 2026-08-25, a platform completes with exactly one instrument, unless split payments were negotiated.',
  source: CARDINALITY,
  advice: "Send only the instrument that the buyer chose, and not the checkout's whole list.",
  judge: onEachSince(SINCE, unsplit, ({ request, instruments: { length } }) => {
    const message = `The completion has ${length} instruments, and split payments were not negotiated. Expected one.`;
    return request && holds(length === 1, inside(request, 'payment', 'instruments'), message);
  }),
  faults: [
    {
      id: 'every-card-sent',
      summary: "The assistant completes with all of the buyer's cards.",
      culprit: 'assistant',
      scenario: 'releases/august-rest',
      rules: [
        {
          on: { from: 'assistant', operation: 'complete_checkout' },
          request: [{ replace: /"instruments":\[/, with: '$&{"id":"spare","handler_id":"mockpay","type":"card"},' }],
        },
      ],
    },
  ],
};

const oneInstrument: Check = {
  id: 'ucp/one-instrument',
  level: 'error',
  rule: 'From 2026-08-25, a completion with several instruments or none fails with payment_failed, unless split payments were negotiated. HTTP 400 only warns.',
  source: CARDINALITY,
  advice:
    'Count the instruments before you charge one. Picking among them may charge a card that the buyer did not mean.',
  judge: onEachSince(SINCE, unsplit, (submission, trace) => {
    const { instruments, answer, resource, before } = submission;
    const { length } = instruments;
    // The instrument of an earlier update may be meant.
    if (length === 1 || (length === 0 && listAt(before?.resource.value, 'payment', 'instruments').length > 0))
      return undefined;
    if (acceptanceOf({ ...submission, decided: resource }))
      return fail(answer, `A completion with ${length} instruments was accepted. Expected payment_failed.`);
    // A body whose payment has the wrong form is rightly refused before any instrument is counted.
    const listed = Array.isArray(at(submission.request?.value, 'payment', 'instruments'));
    if (!resource && !listed && flawIn(trace)(submission)) return undefined;
    const named = texts(answer, 'messages', 'code').includes('payment_failed');
    const message = `The refusal of ${length} instruments does not say payment_failed.`;
    return wasReady(submission) && holds(named, answer, message, { level: resource ? 'error' : 'warning' });
  }),
  faults: [
    faultIn(
      'ucp/two-instruments',
      'first-instrument-charged',
      'The business charges the first of several instruments.',
      { on: { operation: 'complete_checkout' }, request: [{ remove: '$.payment.instruments[1]' }] },
    ),
  ],
};

const constraintsHavePath: Check = {
  id: 'ucp/instrument-constraints-have-path',
  level: 'error',
  rule: 'Request constraints on an available instrument say with a path which submitted instruments they are for.',
  source: ucp('payment-handler-guide > Handler Declaration'),
  advice: "Add a path such as $.payment.instruments[?@.handler_id=='h1' && @.type=='card'].",
  judge: onEachSince(SINCE, answersTo('checkout'), ({ resource }) =>
    entriesOf(resource, 'payment_handlers')
      .flatMap((handler) => parts(handler, 'available_instruments'))
      .map((available) => {
        const [constraints] = parts(available, 'ucp', 'request_constraints');
        const message = `The request constraints of the instrument ${quoted(at(available.value, 'type'))} have no path.`;
        return holds(!constraints || stringAt(constraints.value, 'path'), constraints ?? available, message);
      }),
  ),
  faults: [
    faultIn('ucp/units', 'instrument-constraints-without-path', 'The business constrains cards, and gives no path.', {
      on: { operation: 'get_checkout' },
      response: [
        {
          merge: '$.ucp.payment_handlers.*[0].available_instruments[0]',
          with: { ucp: { request_constraints: { required: ['billing_address'] } } },
        },
      ],
    }),
  ],
};

const networkKept: Check = {
  id: 'ucp/card-network-kept',
  level: 'error',
  rule: 'From 2026-08-25, a card is charged over the network that was chosen for it, or else declined.',
  source: ucp('reference > Card Payment Instrument'),
  advice: 'Route a co-badged card as the buyer chose. If you cannot, answer payment_failed.',
  judge: onEachSince(SINCE, submissions, ({ instruments, decided }) =>
    instruments.map(({ value }) => {
      const chosen = stringAt(value, 'network');
      const shown =
        decided && parts(decided, 'payment', 'instruments').find((one) => at(one.value, 'id') === at(value, 'id'));
      if (!chosen || !shown) return undefined;
      const used = stringAt(shown.value, 'network') ?? chosen;
      const message = `The card was sent for the network ${quoted(chosen)}, and the answer has ${quoted(used)}.`;
      return holds(used.toLowerCase() === chosen.toLowerCase(), inside(shown, 'network'), message);
    }),
  ),
  faults: [
    {
      id: 'card-network-replaced',
      summary: 'The business charges a co-badged card over its other network.',
      culprit: 'checkout',
      scenario: 'releases/card-network',
      rules: [
        {
          on: { operation: 'complete_checkout' },
          response: [{ merge: '$.payment.instruments[0]', with: { network: 'visa' } }],
        },
      ],
    },
  ],
};

export const INSTRUMENT_CHECKS: readonly Check[] = [oneInstrumentSent, oneInstrument, constraintsHavePath, networkKept];
