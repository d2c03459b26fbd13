import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import { CHECKS } from '../checks/catalogue.ts';
import { judge } from '../checks/judge.ts';
import { createAssistant } from '../drivers/assistant.ts';
import type { BrowserPool } from '../drivers/browser/pool.ts';
import type { DirectTransport } from '../drivers/channel.ts';
import { openPageDriver, type PageDriver } from '../drivers/page-driver.ts';
import type { Fault } from '../faults/fault.ts';
import type { RunReport } from '../report/report.ts';
import { type FailOn, runReport } from '../report/run-report.ts';
import { commandLine } from '../report/shell.ts';
import { startTestbed } from '../testbed/testbed.ts';
import type { Trace } from '../trace/trace.ts';
import type { Scenario } from './load.ts';
import { play } from './play.ts';

/** One run of a scenario. */
export interface Plan {
  scenario: Scenario;
  /** Switched on beside the scenario's own. */
  faults: readonly Fault[];
  seed: number;
}

export interface RunSettings {
  browser: BrowserPool;
  failOn?: readonly FailOn[];
  timeoutMs?: number;
  /** For the scenarios that name none. */
  transport?: DirectTransport;
  /** Gets the raw trace of each run, secrets included. */
  onTrace?(trace: Trace): void;
}

/** Starts a testbed, plays the scenario on it, and judges the trace. */
export async function runScenario({ scenario, faults: extra, seed }: Plan, settings: RunSettings): Promise<RunReport> {
  const began = performance.now();
  const faults = [...new Set([...scenario.faults, ...extra])];
  const testbed = await startTestbed({
    currency: scenario.shop?.currency,
    gates: scenario.shop?.gates,
    assistantCapabilities: DEFAULT_CAPABILITIES.filter((name) => !scenario.assistant?.without?.includes(name)),
    faults,
    seed,
    timeoutMs: settings.timeoutMs,
  });
  let driver: Promise<PageDriver> | undefined;
  const page = (): Promise<PageDriver> => {
    driver ??= openPageDriver(testbed, settings.browser);
    return driver;
  };

  try {
    const transport = scenario.transport ?? settings.transport;
    const steps = await play(scenario.steps, { testbed, assistant: createAssistant(testbed, transport), page });
    const trace = testbed.trace();
    settings.onTrace?.(trace);
    await (await driver?.catch(() => undefined))?.close(steps.every(({ status }) => status === 'passed'));
    return runReport({
      name: scenario.name,
      scenario: scenario.id,
      seed,
      faults: faults.map(({ id }) => id),
      injections: testbed.injections,
      expected: scenario.findings,
      steps,
      trace,
      judgement: await judge(trace, CHECKS),
      failOn: settings.failOn,
      rerun: commandLine(
        'run',
        scenario.id,
        ...extra.flatMap(({ id }) => ['--fault', id]),
        ...(transport ? ['--transport', transport] : []),
        '--seed',
        String(seed),
      ),
      durationMs: Math.round(performance.now() - began),
    });
  } finally {
    await testbed.close();
  }
}
