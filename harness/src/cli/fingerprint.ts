import { createHash } from 'node:crypto';
import { at } from '@seamline/protocols/json';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import manifest from '../../../package.json' with { type: 'json' };
import { foundAt } from '../discovery/summary.ts';
import type { Fingerprint } from '../report/model/report.ts';
import { redactText } from '../report/secrets/redact.ts';
import { withoutPorts } from '../report/verdict/baseline.ts';
import type { Plan } from '../run/play/run.ts';
import { loadConfig } from '../setup/config/load.ts';
import type { Target } from '../testbed/target/target.ts';
import type { RunningOptions } from './options.ts';

/** Each machine may start the target on a port of its own, and has secrets of its own. */
function digest(value: unknown): string {
  const text = withoutPorts(redactText(JSON.stringify(value)));
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

function offersOf(target: Target): unknown[] {
  return [
    foundAt(target).map(({ party, url, present, summary }) => present && [party, url, summary]),
    target.page?.tools.map(({ name }) => name).sort(),
    at(target.agent?.document, 'capabilities'),
    Object.keys(capabilitiesIn(target.checkout?.document)).sort(),
  ];
}

/** What the shards of one run share, from the plans of all of them. */
export function fingerprintOf(plans: readonly Plan[], options: RunningOptions, target?: Target): Fingerprint {
  const scenarios = [...new Set(plans.map(({ scenario }) => scenario))].map(({ file: _, steps, faults, ...stated }) => [
    stated,
    steps.map(({ written }) => written),
    faults.map(({ id }) => id),
  ]);
  const order = plans.map(({ scenario, seed, faults }) => [scenario.id, seed, faults.map(({ id }) => id)]);
  const { levels, allow } = loadConfig(options);
  const { flags, transport, passRate } = options;
  const own = options.catalogue.checks.flatMap(({ id, level, own }) => (own ? `${id} ${level}` : []));
  return {
    scenarios: digest([scenarios, order]),
    options: digest([manifest.version, flags, transport, passRate, levels, allow, ...own]),
    targets: digest(target ? offersOf(target) : []),
  };
}
