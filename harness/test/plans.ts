import { runAll } from '../src/run/batch/run-all.ts';
import { filesNamed } from '../src/run/scenario/find.ts';
import { loadScenario } from '../src/run/scenario/load.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';

/** One run of a bundled scenario, by its name or its file. */
export function plan(name, ...faults) {
  return { scenario: loadScenario(filesNamed(name)[0], CATALOGUE), faults, seed: 1 };
}

/** The report of such a run. */
export async function played(planned, settings = {}) {
  const { runs } = await runAll([planned], { catalogue: CATALOGUE, timeoutMs: 60_000, ...settings });
  return runs[0];
}

export const faultOf = (culprit, ...rules) => ({ id: 'edit', summary: '', culprit, rules });
