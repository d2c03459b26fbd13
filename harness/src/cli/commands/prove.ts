import { FAULTS } from '../../checks/catalogue.ts';
import { UsageError } from '../../errors.ts';
import { proofPlans, prove } from '../../scenario/prove.ts';
import { unknownWord } from '../../spelling.ts';
import { runBatch, seedOf } from '../batch.ts';
import { conclude } from '../conclude.ts';
import type { RunningOptions } from '../options.ts';

function faultsFor(prefix: string): typeof FAULTS {
  const faults = FAULTS.filter(({ id, check }) => id.startsWith(prefix) || check.startsWith(prefix));
  if (faults.length > 0) return faults;
  throw new UsageError(
    unknownWord(
      'check or fault',
      prefix,
      FAULTS.flatMap(({ id, check }) => [id, check]),
    ),
  );
}

export default async function proveCommand(ids: string[], options: RunningOptions): Promise<number> {
  const faults = ids.length > 0 ? [...new Set(ids.flatMap(faultsFor))] : FAULTS;
  return conclude(await runBatch(prove, proofPlans(faults, seedOf(options)), options), options);
}
