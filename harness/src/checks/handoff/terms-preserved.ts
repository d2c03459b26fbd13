import { type Check, OWN_RULE } from '../../core/check/check.ts';
import type { Edit } from '../../core/faults/edits.ts';
import type { Fault } from '../../core/faults/fault.ts';
import { FACTS } from '../readings/deal/table.ts';
import { ignoredCodes } from './ignored-codes.ts';
import { preserved } from './preserved.ts';

/** The agent changes a request as it passes it on. */
function inPassing(
  id: string,
  summary: string,
  operation: string,
  edit: Edit,
  scenario = 'journeys/agent-alone',
): Fault {
  return { id, summary, culprit: 'agent', scenario, rules: [{ on: { from: 'agent', operation }, request: [edit] }] };
}

export const addressPreserved: Check = {
  id: 'handoff/address-preserved',
  level: 'error',
  rule: "An order goes to the buyer's address, in whatever spelling, unless a message about the address says why not.",
  source: OWN_RULE,
  advice: 'Pass the destination on as it was given. A business that corrects more than its spelling sends a warning.',
  judge: preserved(FACTS.address),
  faults: [
    inPassing('street-changed', 'The agent ships to another street.', 'update_checkout', {
      set: '$..destinations[*].street_address',
      to: '9 Other Road',
    }),
  ],
};

export const optionPreserved: Check = {
  id: 'handoff/delivery-option-preserved',
  level: 'error',
  rule: 'The delivery option stays the one that the buyer chose, unless a message about it says why not.',
  source: OWN_RULE,
  advice: 'Pass selected_option_id on as it was given, and ask the buyer if that option is gone.',
  secondary: true,
  judge: preserved(FACTS.option),
  faults: [
    inPassing(
      'express-for-standard',
      'The agent picks express delivery where the buyer chose standard.',
      'update_checkout',
      {
        set: '$..selected_option_id',
        to: 'express',
      },
    ),
  ],
};

export const codesPreserved: Check = {
  id: 'handoff/codes-preserved',
  level: 'error',
  rule: 'A discount code reaches the checkout and stays on it, unless a message about that code says why not.',
  source: OWN_RULE,
  advice: 'Send discounts.codes again with every update. A business keeps a code that it refuses in codes, and warns.',
  secondary: true,
  judge: (trace) => [...preserved(FACTS.codes)(trace), ...ignoredCodes(trace)],
  faults: [
    inPassing(
      'code-dropped-by-agent',
      "The agent leaves out the buyer's discount code.",
      'create_checkout',
      { remove: '$.discounts' },
      'money/whole-deal',
    ),
  ],
};

export const consentPreserved: Check = {
  id: 'handoff/consent-preserved',
  level: 'error',
  rule: 'No party turns a consent that the buyer refused into one that is given.',
  source: OWN_RULE,
  advice: 'Pass buyer.consent on as it was given. Watch for a default of true that overwrites false.',
  secondary: true,
  judge: preserved(FACTS.consent),
  faults: [
    inPassing(
      'consent-given-by-agent',
      "The agent consents to marketing in the buyer's place.",
      'create_checkout',
      { set: '$.buyer.consent.marketing', to: true },
      'money/whole-deal',
    ),
  ],
};

export const instrumentPreserved: Check = {
  id: 'handoff/instrument-preserved',
  level: 'error',
  rule: 'A purchase is paid with the instrument that the buyer chose.',
  source: OWN_RULE,
  advice: 'Pass the instrument on untouched, and never fall back on a stored one.',
  judge: preserved(FACTS.instrument),
  faults: [
    inPassing('instrument-swapped', 'The agent pays with another instrument than it was given.', 'complete_checkout', {
      set: '$.payment.instruments[0].id',
      to: 'card_on_file',
    }),
  ],
};

export const outcomePreserved: Check = {
  id: 'handoff/outcome-preserved',
  level: 'error',
  rule: 'A checkout is passed on as completed or canceled if, and only if, the business says that it is.',
  source: OWN_RULE,
  advice: "Take the status from the business's answer. HTTP 200 does not mean that the payment went through.",
  judge: preserved(FACTS.outcome),
  faults: [
    {
      id: 'order-reported-canceled',
      summary: 'The agent reports a checkout as canceled that the business has completed.',
      alsoBreaks: ['handoff/members-relayed'],
      culprit: 'agent',
      scenario: 'money/whole-deal',
      rules: [
        {
          on: { to: 'agent', operation: 'complete_checkout' },
          response: [{ set: '$.status', to: 'canceled' }, { remove: '$.order' }],
        },
      ],
    },
  ],
};

export const idsPreserved: Check = {
  id: 'handoff/ids-preserved',
  level: 'error',
  rule: 'A party acts on the checkout that it was asked about, and passes on the id of the order as the business gave it.',
  source: OWN_RULE,
  advice: 'Take the id from the request or the answer at hand, and not from the last one in the conversation.',
  judge: preserved(FACTS.ids),
  faults: [
    {
      id: 'order-id-changed',
      summary: "The agent gives the buyer another order id than the business's.",
      culprit: 'agent',
      scenario: 'money/whole-deal',
      rules: [
        { on: { to: 'agent', operation: 'complete_checkout' }, response: [{ set: '$.order.id', to: 'ord_other' }] },
      ],
    },
  ],
};
