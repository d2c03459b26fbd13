import type { Catalogue, Proof } from '../../core/check/catalogue.ts';
import { scenarioOf } from '../../core/faults/fault.ts';
import { amended, type ExpectedFinding, type RunReport, withConsequences } from '../../report/model/report.ts';
import type { Plan } from '../play/run.ts';
import { BUNDLED, filesNamed, isFileName } from '../scenario/find.ts';
import { loadScenario } from '../scenario/load.ts';
import { type Batch, type BatchSettings, runAll } from './run-all.ts';

function label({ check, culprit }: ExpectedFinding): string {
  return `${check} (${culprit})`;
}

function rootsOf({ check, culprit, alsoBreaks = [] }: Proof): ExpectedFinding[] {
  return [check, ...alsoBreaks].map((id) => ({ check: id, culprit }));
}

/** What keeps a fault from proving its check. */
function shortcomings(fault: Proof, clean: RunReport | undefined, faulty: RunReport): string[] {
  const problems: string[] = [];
  const status = clean?.checks.find(({ id }) => id === fault.check)?.status;
  if (status !== 'passed')
    problems.push(
      `Without the fault, ${fault.check} has to pass in the scenario ${scenarioOf(fault)}. Its status there is "${status ?? 'not run'}".`,
    );
  // A team's rule is often stricter than one of ours on the same value, and may then be folded under that.
  if (fault.own) {
    const wanted = label(fault);
    const found = faulty.findings.flatMap(withConsequences).map(label);
    return found.includes(wanted)
      ? problems
      : [...problems, `Expected ${wanted}, and got ${found.join(', ') || 'no finding'}.`];
  }
  if (clean && !clean.ok) problems.push(`Without the fault, ${clean.scenario} fails.`);
  const before = clean?.findings.map(label) ?? [];
  const caused = faulty.findings.map(label).filter((one) => !before.includes(one));
  const wanted = rootsOf(fault).map(label);
  if (caused.toSorted().join() !== wanted.toSorted().join())
    problems.push(`Expected as root findings ${wanted.join(', ')}, and got ${caused.join(', ') || 'none'}.`);
  return problems;
}

/** The runs that a proof takes: each scenario clean, once, and then each fault. */
export function proofPlans(faults: readonly Proof[], seed: number, catalogue: Catalogue): Plan[] {
  const names = [...new Set(faults.map(scenarioOf))];
  const scenarios = names
    .flatMap((name) => filesNamed(name, isFileName(name) ? undefined : BUNDLED))
    .map((file) => loadScenario(file, catalogue));
  return [
    ...scenarios.map((scenario) => ({ scenario, faults: [], seed })),
    ...faults.flatMap((fault) =>
      scenarios.filter(({ id }) => id === scenarioOf(fault)).map((scenario) => ({ scenario, faults: [fault], seed })),
    ),
  ];
}

/** One run per fault. It is ok if its check passes without the fault, and the new root findings are those it declares. */
export async function prove(plans: readonly Plan[], settings: BatchSettings): Promise<Batch> {
  const batch = await runAll(plans, settings);
  const runs = settings.catalogue.proofs.flatMap((fault) => {
    const inScenario = batch.runs.filter(({ scenario }) => scenario === scenarioOf(fault));
    const planned = plans.some(({ faults }) => faults.includes(fault));
    const faulty = planned && inScenario.findLast(({ faults }) => faults.at(-1) === fault.id);
    if (!faulty) return [];
    const problems = shortcomings(fault, inScenario[0], faulty);
    const expected = [...faulty.expected, ...rootsOf(fault)];
    return [amended(faulty, { name: fault.summary, ok: problems.length === 0, problems, expected })];
  });
  return { ...batch, runs };
}
