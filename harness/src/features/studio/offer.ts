import { NETWORK_FAULTS } from '../../checks/faults/network.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { UsageError } from '../../core/errors.ts';
import { type Fault, scenarioOf } from '../../core/faults/fault.ts';
import { unknownWord } from '../../core/spelling.ts';
import { view } from '../../core/trace/trace.ts';
import { type Rules, rulesOf } from '../../report/model/rules.ts';
import { scenarioFiles, scenarioId } from '../../run/scenario/find.ts';
import { loadScenario, type Scenario } from '../../run/scenario/load.ts';
import type { ShopDetails } from '../../testbed/sample.ts';
import { type Form, forms } from './forms.ts';

/** What the studio offers. It is the same for everybody, and never changes. */
export interface Offer {
  scenarios: Pick<Scenario, 'id' | 'name'>[];
  faults: (Pick<Fault, 'id' | 'summary' | 'culprit'> & { scenario: string })[];
  forms: Form[];
  rules: Rules;
}

/** A request names a scenario by its key here, and never by a path. */
const FILES = new Map(scenarioFiles([]).map((file) => [scenarioId(file), { file }]));
const loaded = view((catalogue: Catalogue) => view(({ file }: { file: string }) => loadScenario(file, catalogue)));

export function bundledScenario(id: string, catalogue: Catalogue): Scenario {
  const entry = FILES.get(id);
  if (!entry) throw new UsageError(unknownWord('scenario', id, [...FILES.keys()]));
  return loaded(catalogue)(entry);
}

export function offerOf(catalogue: Catalogue, shop?: ShopDetails): Offer {
  // Whether the parties serve HTTPS is settled when the studio starts.
  const scenarios = [...FILES.values()].map(loaded(catalogue)).filter(({ tls }) => !tls);
  const playable = new Set(scenarios.map(({ id }) => id));
  return {
    scenarios: scenarios.map(({ id, name }) => ({ id, name })),
    faults: [...catalogue.proofs, ...NETWORK_FAULTS]
      .map((fault) => ({ id: fault.id, summary: fault.summary, culprit: fault.culprit, scenario: scenarioOf(fault) }))
      .filter(({ scenario }) => playable.has(scenario)),
    forms: forms(shop),
    rules: rulesOf(catalogue.checks),
  };
}
