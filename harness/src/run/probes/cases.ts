import type { StepContext } from '../steps/step.ts';

/**
 * Gives in turn the things that a step tries, none of which depends on another. Each has a number, which the exchanges
 * made for it carry, so that a rerun can leave out the rest.
 */
export function* casesOf<Case>(all: readonly Case[], { testbed: { tap }, share }: StepContext): Iterable<Case> {
  const { cases } = tap;
  for (const [place, one] of all.entries()) {
    const number = ++cases.count;
    if (cases.only && !cases.only.includes(number)) continue;
    if (share && Math.floor((place * share.of) / all.length) !== share.index) continue;
    cases.current = [number];
    yield one;
    cases.current = undefined;
  }
}
