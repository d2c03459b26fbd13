import fc, { type Arbitrary } from 'fast-check';
import type { Journey } from './journey.ts';

/** The one journey that a seed stands for. Without `unbiased`, a first value is mostly a small one. */
function drawing(seed: number): { seed: number; numRuns: number; unbiased: boolean } {
  return { seed, numRuns: 1, unbiased: true };
}

export function journeyAt(arbitrary: Arbitrary<Journey>, seed: number): Journey[] {
  return fc.sample(arbitrary, drawing(seed));
}

function* withOneLess(journey: Journey): Iterable<Journey> {
  const { moves, networkFaults, basket, codes } = journey;
  for (const at of moves.keys()) yield { ...journey, moves: moves.toSpliced(at, 1) };
  for (const at of networkFaults.keys()) yield { ...journey, networkFaults: networkFaults.toSpliced(at, 1) };
  for (const at of codes.keys()) yield { ...journey, codes: codes.toSpliced(at, 1) };
  if (basket.length > 1) for (const at of basket.keys()) yield { ...journey, basket: basket.toSpliced(at, 1) };
}

/** fast-check passes over a list once, and a part that was needed then may be spare after the rest has shrunk. */
async function pruned(journey: Journey, fails: (journey: Journey) => Promise<boolean>): Promise<Journey> {
  for (const smaller of withOneLess(journey)) if (await fails(smaller)) return pruned(smaller, fails);
  return journey;
}

/** The smallest form of a seed's journey that still fails. */
export async function shrink(
  arbitrary: Arbitrary<Journey>,
  seed: number,
  fails: (journey: Journey) => Promise<boolean>,
): Promise<Journey | undefined> {
  const thrown: unknown[] = [];
  // fast-check would take an error of our own for a failure of the journey.
  const holds = async (journey: Journey): Promise<boolean> =>
    thrown.length > 0 || !(await fails(journey).catch((error) => void thrown.push(error)));
  const { counterexample } = await fc.check(fc.asyncProperty(arbitrary, holds), drawing(seed));
  if (thrown.length > 0) throw thrown[0];
  return counterexample ? pruned(counterexample[0], fails) : undefined;
}
