import type { Target } from '../../testbed/target/target.ts';
import { gapFor } from './fit.ts';
import type { Scenario } from './load.ts';

/** A long probe as several short ones, so that no one waits for it alone. One that cannot be played stays one. */
export function inShares(probe: Scenario, target: Target): Scenario[] {
  const { shares, name } = probe;
  if (!shares || gapFor(probe, target)) return [probe];
  return Array.from({ length: shares }, (_, index) => ({
    ...probe,
    name: `${name} (${index + 1} of ${shares})`,
    share: { index, of: shares },
  }));
}
