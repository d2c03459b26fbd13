import * as z from 'zod';
import { checkoutCalls } from '../../../checks/readings/ucp/calls.ts';
import type { Located } from '../../../core/trace/message.ts';
import { redact } from '../../../report/secrets/redact.ts';
import type { StudioState } from '../state.ts';
import { writtenScenario } from '../written.ts';
import { type Marked, marked } from './exercise.ts';
import type { Goal } from './goals.ts';

// The server never runs a learner's check. It makes the traffic, and marks what their browser reports of it.

export const CHECK_LESSON = '8-write-a-check';

export const VERDICTS = z.object({
  passes: z.int(),
  failures: z.array(z.object({ exchange: z.int(), path: z.string() })),
});
export type Verdicts = z.output<typeof VERDICTS>;

const BASKETS = [[2], [5, 5], [1, 6]];
const ITEMS = ['assam', 'matcha-whisk'];

type Evidence = Verdicts & { tooMany?: number };

export const CHECK_GOALS: readonly Goal<Evidence>[] = [
  {
    text: 'It fails the checkout with six of an item.',
    isMet: ({ failures, tooMany }) => failures.some(({ exchange }) => exchange === tooMany),
  },
  {
    text: 'It passes the others.',
    isMet: ({ passes, failures, tooMany }) => passes >= 2 && failures.every(({ exchange }) => exchange === tooMany),
  },
  {
    text: 'It points at the very quantity that is too high.',
    isMet: ({ failures }) => failures.length > 0 && failures.every(({ path }) => path === 'line_items/1/quantity'),
  },
];

/** What `checkoutCalls` gives, as far as the lesson uses it. */
export type SampleCalls = { resource: Located }[];

/** Plays the traffic that the check is to judge. */
export async function playSampleCalls(state: StudioState): Promise<SampleCalls> {
  const steps = BASKETS.map((quantities) => ({
    'checkout.call': 'create_checkout',
    with: { line_items: quantities.map((quantity, line) => ({ item: { id: ITEMS[line] }, quantity })) },
  }));
  await state.restart(
    writtenScenario(JSON.stringify({ name: 'Three checkouts for your check', steps }), state.catalogue),
    [],
  );
  await state.play();
  const { trace } = state.session.latest;
  return redact(
    checkoutCalls(trace).map(({ resource }) => ({ resource })),
    trace,
  );
}

export function markVerdicts({ session }: StudioState, verdicts: Verdicts): Marked {
  const tooMany = session.latest.trace.exchanges.findLast(({ operation }) => operation === 'create_checkout')?.id;
  return marked(CHECK_GOALS, { ...verdicts, tooMany });
}
