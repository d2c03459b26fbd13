import { at, type JsonObject, objectAt, stringAt } from '@seamline/protocols/json';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import * as z from 'zod';
import { need } from '../../discovery/need.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { needsFor } from './business.ts';
import { draftingOf } from './business-draft.ts';
import { casesOf } from './cases.ts';

const paying = (...instruments: unknown[]): JsonObject => ({ payment: { instruments } });

/** The approved card with a credential that holds nothing but its type, and with one whose members are empty. */
function unusable(approved: unknown): JsonObject[] {
  const { type, ...secrets } = objectAt(approved, 'credential');
  const empty = Object.fromEntries(Object.keys(secrets).map((name) => [name, '']));
  const credentials = Object.keys(secrets).length > 0 ? [{ type }, { type, ...empty }] : [];
  return credentials.map((credential) => paying({ ...objectAt(approved), credential }));
}

/** Tries each payment that must fail on one checkout, and at last the approved card, with a basket and a total of its own. */
async function tryPayments(kind: 'unusable' | 'declined', context: StepContext): Promise<void> {
  const { ask, open, lines, dare, pay } = await draftingOf(context);
  const { approved, declined } = context.testbed.shop.payment;
  const { id } = await open('checkout');
  let { body: checkout } = await ask({ operation: 'prepare_checkout', id });
  const totals = ['subtotal', 'total'].map((type) => ({ type, amount: 1 }));
  const complete = (body?: JsonObject) => (): Promise<unknown> => pay(checkout, body);
  const moves =
    kind === 'unusable'
      ? [{ payment: {} }, paying(), ...unusable(approved), { ...lines([2]), totals }].map(complete)
      : [
          complete(paying(declined)),
          complete(paying({ ...approved, selected: false }, { ...declined, selected: true })),
          // The card that a completion names replaces any that the checkout has.
          () => dare('update_checkout', id, { ...unchangedUpdate(checkout), ...paying(approved) }),
          complete(paying(declined)),
          complete(),
        ];
  for (const move of casesOf(moves, context)) {
    const answer = await move();
    if (stringAt(answer, 'id')) checkout = answer;
    if (at(checkout, 'status') === 'completed') return;
  }
}

export const ucpPayments: StepKind = stepKind(
  {
    'ucp.payments': z
      .enum(['unusable', 'declined'])
      .describe('Completes a checkout in each way that has such a card, and then with the approved one'),
  },
  async (step, context) => ({ value: await tryPayments(step['ucp.payments'], context) }),
  (step) => [
    ...needsFor('complete_checkout'),
    ...(step['ucp.payments'] === 'declined' ? [need('shop', 'payment.declined')] : []),
  ],
);
