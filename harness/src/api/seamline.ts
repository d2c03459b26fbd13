import * as z from 'zod';
import type { BrowserPool } from '../assistant/browser/pool.ts';
import { judge } from '../core/check/judge.ts';
import { UsageError } from '../core/errors.ts';
import { PARTIES, type Party } from '../core/parties.ts';
import { discoverTargets } from '../discovery/discover.ts';
import { holdTapsOfTargets } from '../net/taps.ts';
import type { LeftOpen } from '../report/model/parts.ts';
import type { RunReport } from '../report/model/report.ts';
import { leftOpenLines } from '../report/reporters/left-open.ts';
import { runReport } from '../report/run-report.ts';
import { redact } from '../report/secrets/redact.ts';
import { knownIn, readBaseline } from '../report/verdict/baseline.ts';
import { underPolicy } from '../report/verdict/policy.ts';
import { createPlayer } from '../run/play/play.ts';
import { openSession } from '../run/play/session.ts';
import { filesNamed } from '../run/scenario/find.ts';
import { stepsFor } from '../run/scenario/fit.ts';
import { needsSampleGoods } from '../run/scenario/goods.ts';
import { loadScenario, type Step, stepFrom } from '../run/scenario/load.ts';
import { loadConfig } from '../setup/config/load.ts';
import { merchantOf } from '../setup/merchant/merchant.ts';
import { loadCatalogue } from '../setup/project.ts';
import { startServers } from '../setup/servers/servers.ts';
import { callsIn, missedCall } from './calls.ts';
import { absence, countsIn, delaysOver, shortcomings, watchedTrace } from './held.ts';
import { checkOptions, parseArgument } from './options.ts';
import { createSwitches } from './switches.ts';
import type { Seamline, SeamlineOptions, StepKeys } from './types.ts';

function onLeftOpen(leftOpen: LeftOpen[]): void {
  for (const line of leftOpenLines(leftOpen)) console.error(line);
}

async function start(options: SeamlineOptions, browser: BrowserPool, discovery: BrowserPool): Promise<Seamline> {
  const ownShop = checkOptions(options);
  const config = loadConfig(options);
  if (options.merchant && config.targets.checkout)
    throw new UsageError('options.merchant describes our checkout, and another takes its place. Give one of the two.');
  const merchant = merchantOf({ ...config, merchant: ownShop ? { ...config.merchant, ...ownShop } : config.merchant });
  const { seed, timeout: timeoutMs = config.timeout } = options;
  const catalogue = await loadCatalogue(options);
  const { active: faults, used, ...switches } = createSwitches(options.faults, catalogue);
  const checks = [...catalogue.checks, ...(options.checks ?? []).map((check) => ({ ...check, own: true }))];
  const isKnown = config.baseline ? knownIn(readBaseline(config.baseline)) : undefined;
  const releaseTaps = await holdTapsOfTargets(config);
  const servers = await startServers(config.webServer).catch(async (error: unknown) => {
    await releaseTaps();
    throw error;
  });
  const session = await discoverTargets(config, { catalogue, browser: discovery, timeoutMs })
    .then((target) => openSession({ catalogue, merchant, faults, seed, timeoutMs, target, onLeftOpen }, browser))
    .catch(async (error: unknown) => {
      await servers.requireAlive().finally(servers.stop).finally(releaseTaps);
      throw error;
    });
  const { testbed } = session;
  const player = createPlayer(session);

  async function takeAll(steps: readonly Step[]): Promise<unknown> {
    let result: unknown;
    for (const step of steps) {
      const { report, value } = await player.take(step);
      // What comes between two steps is the doing of the test's own client.
      testbed.tap.step = undefined;
      if (report.status !== 'passed') await servers.requireAlive();
      if (report.status !== 'passed') throw new Error(redact(`${report.title}: ${report.message}`, testbed.trace()));
      result = value;
    }
    return result;
  }

  // The caller names the shape that it expects of a foreign result, as with `response.json()`.
  const step = async <Result>(written: object): Promise<Result> =>
    (await takeAll([stepFrom(written, player.variables)])) as Result;
  const action =
    (key: string) =>
    <Result>(name: string, input?: object, keys?: StepKeys): Promise<Result> =>
      step({ [key]: name, with: input, ...keys });

  const orderAction =
    (name: string): Seamline['ship'] =>
    async (id, line_items) =>
      void (await step({ 'merchant.order': name, id, with: line_items && { line_items } }));

  async function verdict(named: Party | undefined, counts?: typeof countsIn): Promise<RunReport> {
    const party = parseArgument(z.enum(PARTIES).optional(), named, 'party');
    await delaysOver(testbed);
    await servers.requireAlive();
    const trace = watchedTrace(testbed);
    const judgement = await judge(
      trace,
      checks,
      party ? ({ culprit }) => culprit === party : counts?.(testbed, used, trace),
    );
    const run = runReport({ name: '', rerun: '', durationMs: 0, trace, judgement, injections: testbed.injections });
    return underPolicy(run, { levels: config.levels, isKnown });
  }

  return {
    urls: { ...testbed.urls, profile: testbed.businessProfileUrl, platformProfile: testbed.assistantProfileUrl },
    shop: structuredClone(testbed.shop),
    step,
    open: (url) => step({ 'page.open': url }),
    callTool: action('page.call'),
    sendToAgent: action('agent.send'),
    callCheckout: action('checkout.call'),
    async play(name) {
      for (const scenario of filesNamed(name).map((file) => loadScenario(file, catalogue))) {
        const reason = merchant?.changed.includes('products') && needsSampleGoods(scenario, merchant);
        if (reason) throw new UsageError(`${scenario.id} cannot be played. ${reason}`);
        await takeAll(stepsFor(scenario, testbed.target));
      }
    },
    ...switches,
    advanceClock: async (span) => new Date(await step<string>({ 'clock.advance': span })),
    ship: orderAction('ship'),
    deliver: orderAction('deliver'),
    refund: orderAction('refund'),
    calls: (operation, filter) => callsIn(testbed.tap.exchanges, operation, filter),
    assertCalled(operation, filter) {
      const missed = missedCall(testbed.tap.exchanges, operation, filter);
      if (missed) throw new Error(redact(missed, testbed.trace()));
    },
    trace: testbed.trace,
    judge: (party) => verdict(party).then(({ checks: results, findings }) => ({ checks: results, findings })),
    async assertHeld(party) {
      const lines = [...shortcomings(await verdict(party, countsIn), used), ...absence(party, testbed.trace())];
      if (lines.length > 0) throw new Error(lines.join('\n'));
    },
    async close() {
      await session
        .close(false)
        .finally(() => discovery.close())
        .finally(servers.stop)
        .finally(releaseTaps);
    },
  };
}

/**
 * `browser` holds the tab that steps act in. `discovery` opens a foreign page once to learn its tools, and is closed
 * with the testbed, or when that does not start.
 */
export function startOn(options: SeamlineOptions, browser: BrowserPool, discovery = browser): Promise<Seamline> {
  return start(options, browser, discovery).catch(async (error: unknown) => {
    await discovery.close();
    if (error instanceof Error)
      Object.assign(error, redact({ message: error.message, stack: error.stack }, { exchanges: [] }));
    throw error;
  });
}
