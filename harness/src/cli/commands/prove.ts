import type { Catalogue, Proof } from '../../core/check/catalogue.ts';
import { UsageError } from '../../core/errors.ts';
import { unknownWord } from '../../core/spelling.ts';
import { proofPlans, prove } from '../../run/batch/prove.ts';
import type { Batch } from '../../run/batch/run-all.ts';
import { runBatch, seedOf } from '../batch.ts';
import { conclude } from '../conclude.ts';
import type { RunningOptions } from '../options.ts';

function proofsFor(prefix: string, { proofs }: Catalogue): Proof[] {
  return proofs.filter(({ id, check }) => id.startsWith(prefix) || check.startsWith(prefix));
}

function requireProof(prefix: string, catalogue: Catalogue): void {
  if (proofsFor(prefix, catalogue).length > 0) return;
  const unproven = catalogue.checks.find(({ id }) => id.startsWith(prefix));
  if (unproven) throw new UsageError(`${unproven.id} has no fault to prove it by. Give it "faults".`);
  throw new UsageError(
    unknownWord(
      'check or fault',
      prefix,
      catalogue.proofs.flatMap(({ id, check }) => [id, check]),
    ),
  );
}

export default async function proveCommand(ids: string[], options: RunningOptions): Promise<number> {
  const { catalogue } = options;
  for (const prefix of ids) requireProof(prefix, catalogue);
  const prefixes = ids.length > 0 ? ids : [''];
  for (const { id, faults } of catalogue.checks)
    if (faults.length === 0 && prefixes.some((prefix) => id.startsWith(prefix)))
      console.error(`${id} has no fault, and is not proven.`);
  const seed = seedOf(options);

  function proven(within: Catalogue, own?: true): Promise<Batch> {
    const proofs = new Set(prefixes.flatMap((prefix) => proofsFor(prefix, within)));
    const plans = proofPlans(
      [...proofs].filter((one) => one.own === own),
      seed,
      within,
    );
    return runBatch(prove, plans, options, { catalogue: within });
  }
  // Our checks are proven on our shop, which need not keep a team's rules.
  const ours = await proven(catalogue.extends?.base ?? catalogue);
  if (!catalogue.extends || ours.interruption) return conclude(ours, options);
  const theirs = await proven(catalogue, true);
  const { environment } = ours.environment.browser ? ours : theirs;
  return conclude({ ...theirs, environment, runs: [...ours.runs, ...theirs.runs] }, options);
}
