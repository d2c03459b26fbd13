import { CHECKS, FAULTS } from '../checks/catalogue.ts';
import { UsageError } from '../errors.ts';
import { type Fault, scenarioOf } from '../faults/fault.ts';
import { NETWORK_FAULTS } from '../faults/network.ts';
import { type Rules, rulesOf } from '../report/rules.ts';
import { scenarioFiles, scenarioId } from '../scenario/find.ts';
import { loadScenario, type Scenario } from '../scenario/load.ts';
import { unknownWord } from '../spelling.ts';
import { view } from '../trace/trace.ts';
import { type Form, forms } from './forms.ts';

/** What the studio offers. It is the same for everybody, and never changes. */
export interface Catalogue {
  scenarios: Pick<Scenario, 'id' | 'name'>[];
  faults: (Pick<Fault, 'id' | 'summary' | 'culprit'> & { scenario: string })[];
  forms: Form[];
  rules: Rules;
}

/** A request names a scenario by its key here, and never by a path. */
const FILES = new Map(scenarioFiles([]).map((file) => [scenarioId(file), { file }]));
const loaded = view(({ file }: { file: string }) => loadScenario(file));

export function bundledScenario(id: string): Scenario {
  const entry = FILES.get(id);
  if (!entry) throw new UsageError(unknownWord('scenario', id, [...FILES.keys()]));
  return loaded(entry);
}

export function catalogue(): Catalogue {
  // Whether the parties serve HTTPS is settled when the studio starts.
  const scenarios = [...FILES.values()].map(loaded).filter(({ tls }) => !tls);
  const playable = new Set(scenarios.map(({ id }) => id));
  return {
    scenarios: scenarios.map(({ id, name }) => ({ id, name })),
    faults: [...FAULTS, ...NETWORK_FAULTS]
      .map((fault) => ({ id: fault.id, summary: fault.summary, culprit: fault.culprit, scenario: scenarioOf(fault) }))
      .filter(({ scenario }) => playable.has(scenario)),
    forms: forms(),
    rules: rulesOf(CHECKS),
  };
}
