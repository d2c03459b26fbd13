import { randomInt } from 'node:crypto';
import type { Finding } from '../../core/check/judge.ts';
import { UsageError } from '../../core/errors.ts';
import type { Fault } from '../../core/faults/fault.ts';
import type { Sender } from '../../core/parties.ts';
import { bundledScenario } from './offer.ts';
import { playOn, type StudioState } from './state.ts';

/** Faults that a beginner can see in the traffic. All show in one scenario, which thus gives none of them away. */
export const MYSTERIES: readonly string[] = [
  'quantity-changed',
  'item-swapped',
  'currency-changed',
  'amounts-times-100',
  'page-understates-total',
  'order-total-raised',
  'hidden-surcharge',
  'buyer-swapped-by-agent',
  'field-renamed',
  'card-edited',
];

export interface Guess {
  /** The two parties of the handoff, in either order. */
  between: [Sender, Sender];
  culprit: Sender;
}

export interface Solved extends Pick<Fault, 'id' | 'summary'> {
  answer: Guess;
  right: { handoff: boolean; culprit: boolean };
}

export interface Mystery {
  fault: Fault;
  /** As of the end of the purchase, whatever the learner sends afterwards. */
  finding?: Finding;
  solved?: Solved;
}

/** Plays the purchase under one fault, by default one at random that is not the last. */
export async function beginMystery(state: StudioState, chosen?: string): Promise<void> {
  const others = MYSTERIES.filter((id) => id !== state.mystery?.fault.id);
  const mystery: Mystery = { fault: state.catalogue.faultNamed(chosen ?? others[randomInt(others.length)] ?? '') };
  const scenario = { ...bundledScenario('purchase', state.catalogue), faults: [mystery.fault] };
  await state.restart({ scenario, faults: [], sample: true, mystery });
  await playOn(state.session);
  mystery.finding = state.session.latest.judgement.findings.find(({ culprit }) => culprit === mystery.fault.culprit);
}

export function solveMystery({ mystery }: StudioState, guess: Guess): void {
  if (!mystery || mystery.solved) throw new UsageError('No mystery is open. Start one.');
  if (!mystery.finding) throw new UsageError('The purchase ended before the fault could show. Start another mystery.');
  const { from, to, culprit } = mystery.finding;
  const handoff = [from, to].every((party) => guess.between.includes(party));
  const { id, summary } = mystery.fault;
  const right = { handoff, culprit: culprit === guess.culprit };
  mystery.solved = { id, summary, answer: { between: [from, to], culprit }, right };
}
