import { UsageError } from '../../core/errors.ts';
import { unknownWord } from '../../core/spelling.ts';
import { proofPlans, prove } from '../../run/batch/prove.ts';
import { CATALOGUE } from '../../setup/catalogue.ts';
import { runBatch, seedOf } from '../batch.ts';
import { conclude } from '../conclude.ts';
import type { RunningOptions } from '../options.ts';

function faultsFor(prefix: string): typeof CATALOGUE.proofs {
  const faults = CATALOGUE.proofs.filter(({ id, check }) => id.startsWith(prefix) || check.startsWith(prefix));
  if (faults.length > 0) return faults;
  throw new UsageError(
    unknownWord(
      'check or fault',
      prefix,
      CATALOGUE.proofs.flatMap(({ id, check }) => [id, check]),
    ),
  );
}

export default async function proveCommand(ids: string[], options: RunningOptions): Promise<number> {
  const faults = ids.length > 0 ? [...new Set(ids.flatMap(faultsFor))] : CATALOGUE.proofs;
  return conclude(await runBatch(prove, proofPlans(faults, seedOf(options), CATALOGUE), options), options);
}
