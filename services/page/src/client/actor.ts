import { ShopError } from '../errors.ts';
import { forPeople } from './api.ts';
import { load } from './navigation.ts';
import { type Question, state, update } from './state.ts';

/** Who set an action off. Buttons and tools call the same actions, and differ only in this. */
export interface Actor {
  byAgent: boolean;
  signal?: AbortSignal;
}

/** News to an agent, but not to the person who said no. */
export class Declined extends ShopError {
  constructor() {
    super('The buyer declined. Nothing was changed.');
  }
}

/** Resolves once the buyer approves in the dialog, and throws if they decline or the caller gives up. */
export async function ask(question: Omit<Question, 'byAgent' | 'answer'>, { byAgent, signal }: Actor): Promise<void> {
  signal?.throwIfAborted();
  if (state.question)
    throw new ShopError('The buyer is already being asked. Wait for that answer.', 'Answer your assistant first.');
  const approved = await new Promise<boolean>((answer) => {
    signal?.addEventListener('abort', () => answer(false));
    update({ question: { ...question, byAgent, answer } });
  });
  update({ question: undefined });
  if (!approved) throw new Declined();
}

let last: Promise<unknown> = Promise.resolve();

/** Runs a person's actions in turn, with the page busy meanwhile, and tells them what went wrong. */
export function byHand(action: (actor: Actor) => Promise<unknown>): void {
  update({ busy: true, error: undefined });
  const turn: Promise<unknown> = last
    .then(() => action({ byAgent: false }))
    .catch(async (error: unknown) => {
      if (error instanceof Declined) return;
      update({ error: forPeople(error) });
      // The shop may have acted although its answer was lost, or another tab may have got there first.
      await load();
      if (state.checkout?.order_id) update({ error: undefined });
    })
    .then(() => turn === last && update({ busy: false }));
  last = turn;
}
