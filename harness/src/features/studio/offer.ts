import { NETWORK_FAULTS } from '../../checks/faults/network.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { UsageError } from '../../core/errors.ts';
import { type Fault, scenarioOf } from '../../core/faults/fault.ts';
import { unknownWord } from '../../core/spelling.ts';
import { view } from '../../core/trace/trace.ts';
import { type Rules, rulesOf } from '../../report/model/rules.ts';
import { scenarioFiles, scenarioId } from '../../run/scenario/find.ts';
import { gapFor, involves } from '../../run/scenario/fit.ts';
import { goodsGap } from '../../run/scenario/goods.ts';
import { loadScenario, type Scenario } from '../../run/scenario/load.ts';
import { detailsAt } from '../../testbed/merchant/goods.ts';
import type { TestbedOptions } from '../../testbed/options.ts';
import { type Form, forms } from './forms.ts';

/** What the studio offers. It is the same for everybody, and never changes. */
export interface Offer {
  scenarios: (Pick<Scenario, 'id' | 'name'> & { obstacle?: string })[];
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

/** Why a bundled scenario cannot be played with the team's parties or goods, if it cannot. */
export function obstacleTo(scenario: Scenario, { target, merchant }: TestbedOptions): string | undefined {
  return ((target && gapFor(scenario, target)) ?? goodsGap(scenario, merchant, target))?.reason;
}

export function offerOf(testbed: TestbedOptions): Offer {
  const { catalogue, target, merchant } = testbed;
  const scenarios = [...FILES.values()]
    .map(loaded(catalogue))
    // Whether the parties serve HTTPS is settled when the studio starts.
    .filter(({ tls }) => !tls)
    // As in `seamline run`, those that only show off our own parties are left out.
    .filter((one) => !target || (involves(one, target) && one.findings.length === 0));
  const listed = new Set(scenarios.map(({ id }) => id));
  return {
    scenarios: scenarios.map((one) => ({ id: one.id, name: one.name, obstacle: obstacleTo(one, testbed) })),
    faults: [...catalogue.proofs, ...NETWORK_FAULTS]
      .map((fault) => ({ id: fault.id, summary: fault.summary, culprit: fault.culprit, scenario: scenarioOf(fault) }))
      .filter(({ scenario }) => listed.has(scenario)),
    forms: forms(detailsAt(target, merchant)),
    rules: rulesOf(catalogue.checks),
  };
}
