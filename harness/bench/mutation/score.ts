import { type BrowserPool, createBrowserPool } from '../../src/assistant/browser/pool.ts';
import type { Finding } from '../../src/core/check/judge.ts';
import type { Config } from '../../src/core/config/format.ts';
import { discoverOrigin } from '../../src/discovery/discover.ts';
import { runScenario } from '../../src/run/play/run.ts';
import { onBothTransports } from '../../src/run/scenario/both-transports.ts';
import { probeFiles } from '../../src/run/scenario/find.ts';
import { involves } from '../../src/run/scenario/fit.ts';
import { loadScenario, type Scenario } from '../../src/run/scenario/load.ts';
import { CATALOGUE } from '../../src/setup/catalogue.ts';
import type { Target } from '../../src/testbed/target/target.ts';

/** Starts the instrumented program afresh, and gives the config that its user would write. */
export type Start = (probe?: Scenario) => Promise<{ config: Config; close(): Promise<void> }>;

export interface Mutant {
  id: string;
  /** The probes in which the original's guard refused. No other can tell the mutant from it. */
  reachedBy: string[];
  /** The first finding that the original does not get. */
  killedBy?: string;
}

interface Played {
  probe: Scenario;
  fired: Set<string>;
  findings: string[];
  exchanges: number;
}

/** Ends a mutant's wait for an answer that never comes. */
const TIMEOUT_MS = 20_000;

/** Ids, ports and times differ from run to run, and make no new finding. A further member does, as in a baseline. */
function namesOf(findings: readonly Finding[]): string[] {
  return findings.flatMap(({ check, cause, members = [], consequences }) => {
    const name = `${check} (${cause.replace(/[\w-]*\d[\w-]*/g, '#')})`;
    return [name, ...members.map((member) => `${name} at ${member}`), ...namesOf(consequences)];
  });
}

async function onTarget<Result>(
  running: ReturnType<Start>,
  browser: BrowserPool,
  work: (target: Target) => Promise<Result>,
): Promise<Result> {
  const { config, close } = await running;
  const settings = { catalogue: CATALOGUE, browser, timeoutMs: TIMEOUT_MS, args: [] };
  return discoverOrigin(undefined, config, settings).then(work).finally(close);
}

/** Those that `check` plays, but for the ones that need a browser. */
function probesFor(target: Target): Scenario[] {
  const suited = probeFiles([])
    .map((file) => loadScenario(file, CATALOGUE))
    .filter((probe) => probe.faults.every(({ culprit }) => !culprit) && probe.findings.length === 0)
    .filter((probe) => involves(probe, target) && !probe.steps.some(({ needs }) => needs.includes('frame')));
  return onBothTransports(suited, target);
}

/** Plays every probe on the original, and then on each mutant those that reached its guard, the shortest first. */
export async function tryMutants(ids: readonly string[], start: Start): Promise<Mutant[]> {
  const browser = createBrowserPool({});

  function play(probe: Scenario, disabled?: string): Promise<Played> {
    const fired = new Set<string>();
    Reflect.set(globalThis, 'throughGuard', (id: string, refusesOn: boolean, value: unknown): unknown => {
      if (Boolean(value) !== refusesOn) return value;
      fired.add(id);
      return id === disabled ? !refusesOn : value;
    });
    return onTarget(start(probe), browser, async (target) => {
      const settings = { catalogue: CATALOGUE, browser, target, timeoutMs: TIMEOUT_MS };
      const { findings, exchanges } = await runScenario({ scenario: probe, faults: [], seed: 1 }, settings);
      return { probe, fired, findings: namesOf(findings), exchanges: exchanges.length };
    });
  }

  Reflect.set(globalThis, 'throughGuard', (_id: string, _refusesOn: boolean, value: unknown): unknown => value);
  const original: Played[] = [];
  for (const probe of await onTarget(start(), browser, async (target) => probesFor(target)))
    original.push(await play(probe));
  original.sort((a, b) => a.exchanges - b.exchanges);
  const usual = new Set(original.flatMap(({ findings }) => findings));
  console.error(`The original's findings in ${original.length} probes: ${[...usual].join(', ') || 'none'}.`);

  async function killerOf(id: string, probes: readonly Scenario[]): Promise<string | undefined> {
    for (const probe of probes) {
      const finding = (await play(probe, id)).findings.find((one) => !usual.has(one));
      if (finding) return `${finding} in ${probe.id}`;
    }
    return undefined;
  }

  const mutants: Mutant[] = [];
  for (const id of ids) {
    const probes = original.filter(({ fired }) => fired.has(id)).map(({ probe }) => probe);
    mutants.push({
      id,
      reachedBy: [...new Set(probes.map((probe) => probe.id))],
      killedBy: await killerOf(id, probes),
    });
  }
  await browser.close();
  return mutants;
}
