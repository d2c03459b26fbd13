import { at, listAt, objectAt } from '@seamline/protocols/json';
import { DELEGATION, delegationIn } from '@seamline/protocols/ucp/embedded';
import { type Check, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { messagesOf, statusOf, textAt } from '../../readings/business/parts.ts';
import { tokenOf } from '../../readings/identity/tokens.ts';
import { embeddedSessions, type Posted, statedBefore, succeeded } from '../../readings/ucp/embedded.ts';
import { EMBEDDED_DELEGATIONS, frameFault } from './fault.ts';

/** The cards or addresses of a checkout, each as a message quotes it. */
interface Entries {
  all: string[];
  selected: string[];
}

function cardsIn(checkout: unknown): Entries {
  const cards = listAt(checkout, 'payment', 'instruments');
  const names = (some: unknown[]): string[] => some.map((one) => quoted(at(one, 'id')));
  return { all: names(cards), selected: names(cards.filter((one) => at(one, 'selected'))) };
}

/** Without their ids, which a business may hand out anew. */
function addressesIn(checkout: unknown): Entries {
  const method = listAt(checkout, 'fulfillment', 'methods').find((one) => at(one, 'type') === 'shipping');
  const places = listAt(method, 'destinations').map((one) => objectAt(one));
  const all = places.map((one) => quoted([one.street_address, one.postal_code, one.address_country]));
  return { all, selected: all.filter((_, index) => places[index]?.id === at(method, 'selected_destination_id')) };
}

const CHOICES = [
  { member: 'payment', read: cardsIn, delegation: DELEGATION.instruments },
  { member: 'fulfillment', read: addressesIn, delegation: DELEGATION.address },
];
type Choice = (typeof CHOICES)[number];

/** A business may tidy what was picked, or refuse it with an error. Only an old entry shows that the answer was lost. */
function* replaced({ member, read }: Choice, asked: Posted, next: Posted, trace: Trace): Iterable<Verdict> {
  const errors = ({ resource }: Posted): string[] => messagesOf(resource, 'error').map(({ value }) => textAt(value));
  if (errors(next).some((one) => !errors(asked).includes(one))) return;
  // What comes after a credential may be the business's record of the payment.
  if (delegationIn(asked.name) === DELEGATION.credential && statusOf(next.resource)?.startsWith('complete')) return;
  const [old, picked, now] = [
    read(asked.resource.value),
    read(at(asked.result.value, 'checkout')),
    read(next.resource.value),
  ];
  const place = inside(next.resource, member);
  const [before, expected, actual] = [old, picked, now].map(
    ({ selected }) => selected.toSorted().join(' and ') || 'nothing',
  );
  const leftOver = (list: keyof Entries): string | undefined =>
    now[list].find((one) => old[list].includes(one) && !picked[list].includes(one));
  if (place.value && before !== expected)
    yield holds(
      actual !== before && !leftOver('selected'),
      place,
      `The buyer picked ${expected}, and ${next.method} still has ${actual}.`,
      { expected, actual },
    );
  // A business may fill in what it has saved for a signed-in buyer.
  const source = statedBefore(trace, asked, 'assistant')?.exchange;
  if (source?.kind === 'http' && tokenOf(trace, source)?.personal) return;
  const kept = leftOver('all');
  yield holds(!kept, place, `${next.method} still lists ${kept}, which the host's answer has replaced.`);
}

function* followed(choice: Choice, session: readonly Posted[], trace: Trace): Iterable<Verdict> {
  const { member, read, delegation } = choice;
  let asked: Posted | undefined;
  let [delegated, hostSpoke] = [false, false];
  let first: string[] = [];
  for (const posted of session) {
    const { name, method, rpc, resource, result, exchange } = posted;
    if (name === 'ready') delegated = listAt(rpc.value, 'params', 'delegate').includes(delegation);
    const shows = resource.value && (name === `${member}.change` || !name.endsWith('.change'));
    if (shows && asked && exchange.start > asked.exchange.end) {
      yield* replaced(choice, asked, posted, trace);
      asked = undefined;
    }
    const { selected } = read(resource.value);
    if (first.length === 0) first = selected;
    // A gift card that the frame adds beside the chosen card leaves that choice as it was.
    if (delegated && !hostSpoke && selected.length > 0 && name === `${member}.change`)
      yield holds(
        selected.some((one) => first.includes(one)),
        inside(resource, member),
        `The frame left ${delegation} to its host, and ${method} has ${selected[0]} without asking.`,
      );
    const given = succeeded(posted) && at(result.value, 'checkout', member);
    hostSpoke ||= Boolean(given);
    if (given && name !== 'ready') asked = posted;
  }
}

export const embeddedChoiceApplied: Check = {
  id: 'ucp/embedded-choice-applied',
  level: 'error',
  rule: "The cards or addresses in a host's answer replace the frame's. A frame that has left that choice to its host does not make it itself.",
  source: ucp('embedded-checkout > ec.payment.instruments_change_request'),
  advice: 'Replace payment.instruments or fulfillment.methods with the answer, and do not merge it into the old state.',
  *judge(trace) {
    for (const session of embeddedSessions(trace))
      for (const choice of CHOICES) yield* followed(choice, session, trace);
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
