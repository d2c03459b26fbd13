import { at } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import { createCamera } from '../../assistant/browser/camera.ts';
import type { BrowserPool } from '../../assistant/browser/pool.ts';
import type { Attempt } from '../../core/check/attempt.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { type CheckResult, judge } from '../../core/check/judge.ts';
import type { DirectTransport } from '../../core/config/format.ts';
import type { Fault } from '../../core/faults/fault.ts';
import { scenarioOf } from '../../core/faults/fault.ts';
import type { Party } from '../../core/parties.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { NO_TRAFFIC } from '../../core/trace/trace.ts';
import { detailOf } from '../../report/detail/detail.ts';
import type { FailOn, Gap, Shot, StepReport } from '../../report/model/parts.ts';
import { lastStep, type RunReport } from '../../report/model/report.ts';
import { type RunRecord, runReport } from '../../report/run-report.ts';
import { commandLine } from '../../report/text/shell.ts';
import type { Merchant } from '../../testbed/merchant/goods.ts';
import type { TestbedOptions } from '../../testbed/options.ts';
import { firstProfileRefusal } from '../../testbed/target/profile-access.ts';
import type { Target } from '../../testbed/target/target.ts';
import { gapFor, partiesOf, stepsFor } from '../scenario/fit.ts';
import { goodsGap, merchantFor } from '../scenario/goods.ts';
import type { Scenario } from '../scenario/load.ts';
import { flagsFor, partFor } from './part.ts';
import { play } from './play.ts';
import { openSession, type SessionOptions } from './session.ts';

/** One run of a scenario. */
export interface Plan {
  scenario: Scenario;
  /** Switched on beside the scenario's own. */
  faults: readonly Fault[];
  seed: number;
}

export interface RunSettings {
  catalogue: Catalogue;
  browser: BrowserPool;
  /** The parties that are not ours, if any. */
  target?: Target;
  merchant?: Merchant;
  failOn?: readonly FailOn[];
  timeoutMs?: number;
  /** For the scenarios that name none. */
  transport?: DirectTransport;
  /** The options that the command which repeats a run has to carry. */
  flags?: readonly string[];
  /** Adds what only the viewer shows, screenshots too. */
  detailed?: boolean;
  /** Gets the raw trace of each run, secrets included. */
  onTrace?(trace: Trace): void;
  onLeftOpen?: SessionOptions['onLeftOpen'];
}

type Outcome = Pick<
  RunRecord,
  'trace' | 'judgement' | 'steps' | 'injections' | 'untested' | 'problems' | 'attempts' | 'needs' | 'profileRefusal'
> & { shots?: readonly Shot[] };

function rerunOf(
  { scenario, faults, seed }: Plan,
  { target, transport, flags = [] }: RunSettings,
  part = scenario.part,
): string {
  const checking = target && !target.mocks;
  // `check` plays some probes a second time over MCP, which their files do not say.
  const chosen = checking ? (scenario.transport ?? transport) : transport;
  return commandLine(
    ...(checking ? ['check', ...target.args, '--probe', scenario.id] : ['run', scenario.id]),
    ...(part ? flagsFor(part) : []),
    ...flags,
    ...(chosen ? ['--transport', chosen] : []),
    ...faults.flatMap(({ id }) => ['--fault', id]),
    ...['--seed', String(seed)],
  );
}

/** A scenario that was not played to its end leaves untested the checks that it was written to exercise. */
function leftUntested(
  results: readonly CheckResult[],
  { id }: Scenario,
  gap: Gap | undefined,
  catalogue: Catalogue,
): CheckResult[] {
  if (!gap?.offered) return [...results];
  const byId = new Map(results.map((result) => [result.id, result]));
  for (const check of catalogue.checks.filter(({ faults }) => faults.some((fault) => scenarioOf(fault) === id))) {
    const { status, crashed } = byId.get(check.id) ?? {};
    if (status !== 'failed' && status !== 'warned' && !crashed)
      byId.set(check.id, { id: check.id, status: 'untested', reason: gap.reason });
  }
  return [...byId.values()];
}

function unplayed(scenario: Scenario, gap: Gap, target: Target | undefined, catalogue: Catalogue): Outcome {
  const judgement = { checks: leftUntested([], scenario, gap, catalogue), findings: [] };
  return {
    trace: NO_TRAFFIC,
    judgement,
    untested: gap,
    needs: target && partiesOf(scenario, target),
  };
}

/** Why the rest of a scenario says nothing about the target. In a probe, that is so after any step that ends it. */
function gapAfter(steps: readonly StepReport[], { exchanges }: Trace, probing: boolean): Gap | undefined {
  const place = steps.findLastIndex(({ status }) => status !== 'skipped');
  const { status, title, message = '' } = steps[place] ?? {};
  if (status === 'untested') return { reason: message, offered: true };
  if (!probing || status === undefined || status === 'passed' || status === 'unmet') return undefined;
  const sent = place === steps.length - 1 && status === 'failed' && exchanges.some(({ step }) => step === place);
  return sent
    ? undefined
    : { reason: `${message.replace(/\.?$/, '.')} The probe could not go on after its step "${title}".`, offered: true };
}

/** A scenario that passes may have expected a refusal, and a fault is nothing that the party did. */
function attemptsOf(all: readonly Attempt[], target: Target, telling: boolean): Attempt[] {
  const foreign = (party: Party): boolean => Boolean(at(target, party === 'identity' ? 'checkout' : party));
  return all.filter(({ party, outcome }) => foreign(party) && (telling || outcome === 'served'));
}

const NO_WEBHOOK =
  "No webhook announced the new order. Post it to the webhook_url in the platform's profile, or raise --timeout if it comes later.";

/** A scenario whose fault hit nothing has not shown what it claims. Behind a foreign party that is no mistake. */
function withIdleFault(outcome: Outcome, { faults }: Scenario, target?: Target): Outcome {
  const { injections = [], steps = [], untested } = outcome;
  const idle = faults.find(({ id }) => !injections.some(({ fault }) => fault === id));
  if (!idle || untested || steps.some(({ status }) => status !== 'passed')) return outcome;
  // A business that offers orders owes their webhooks, so the scenario does apply to it.
  if (target?.checkout && idle.rules?.some(({ on }) => on?.operation === 'order_webhook'))
    return { ...outcome, untested: { reason: NO_WEBHOOK, offered: true } };
  const reason = `The fault ${idle.id} never took effect: Seamline saw no such exchange.`;
  return target ? { ...outcome, untested: { reason, offered: false } } : { ...outcome, problems: [reason] };
}

/** What a scenario asks of the shop and the assistant. */
export function settingOf(scenario: Scenario): Partial<TestbedOptions> {
  return {
    currency: scenario.shop?.currency,
    prices: scenario.shop?.prices,
    gates: scenario.shop?.gates,
    extras: scenario.shop?.extras,
    assistantCapabilities: [
      ...DEFAULT_CAPABILITIES.filter((name) => !scenario.assistant?.without?.includes(name)),
      ...(scenario.assistant?.ap2 ? [CAPABILITY.ap2] : []),
    ],
    release: scenario.assistant?.release,
  };
}

/** Starts a testbed, plays the scenario on it, and judges the trace. */
async function played(plan: Plan, faults: Fault[], probing: boolean, settings: RunSettings): Promise<Outcome> {
  const { scenario, seed } = plan;
  const { target, timeoutMs, catalogue, merchant } = settings;
  const options = {
    ...settingOf(scenario),
    catalogue,
    merchant: merchantFor(scenario, merchant),
    tls: scenario.tls ? await (await import('../../net/certificates.ts')).throwawayCertificates() : undefined,
    faults,
    seed,
    timeoutMs,
    target,
    onLeftOpen: settings.onLeftOpen,
  };
  const camera = settings.detailed ? createCamera(settings.browser) : undefined;
  const session = await openSession(options, settings.browser, scenario.transport ?? settings.transport, camera);
  let sound = false;
  try {
    const planned = stepsFor(scenario, target);
    const steps = await play(planned, { ...session, share: scenario.share }, probing, scenario.part);
    const finished = steps.every(({ status }) => status === 'passed');
    // Any other ending comes between two actions, and leaves nothing under way in the browser.
    sound = steps.every(({ status }) => status !== 'failed');
    const trace = session.testbed.trace();
    settings.onTrace?.(trace);
    const profileRefusal = target?.checkout && faults.length === 0 ? firstProfileRefusal(trace, target) : undefined;
    const refused = target && profileRefusal && gapFor(scenario, { ...target, profileRefusal });
    if (target && refused) return { ...unplayed(scenario, refused, target, catalogue), profileRefusal };
    const injections = [...session.testbed.injections];
    const judgement = await judge(trace, catalogue.checks);
    for (const finding of target?.mocks === false ? judgement.findings : []) {
      const part = await partFor(finding, planned, trace, catalogue.checks);
      if (part) finding.rerun = rerunOf(plan, settings, part);
    }
    const troubled = judgement.findings.some(({ level }) => level === 'error') || !(finished || probing);
    if (troubled && scenario.findings.length === 0) await camera?.shoot('failure');
    const untested = gapAfter(steps, trace, probing);
    return {
      ...{ trace, shots: camera?.shots, steps, injections, untested },
      judgement: {
        ...judgement,
        checks: leftUntested(judgement.checks, scenario, probing ? untested : undefined, catalogue),
      },
      attempts:
        target && faults.length === 0
          ? attemptsOf(catalogue.attemptsIn(trace), target, probing || !finished)
          : undefined,
    };
  } finally {
    await session.close(sound);
  }
}

export async function runScenario(plan: Plan, settings: RunSettings): Promise<RunReport> {
  const began = performance.now();
  const { scenario, seed } = plan;
  const { target, failOn, merchant } = settings;
  const faults = [...new Set([...scenario.faults, ...plan.faults])];
  // A probe's expectations describe our own parties. Of anyone else's, only the checks may judge.
  const probing = target !== undefined && (!target.mocks || scenario.probe === true);
  const gap = (target && gapFor(scenario, target)) ?? goodsGap(scenario, merchant, target);
  const { shots, ...outcome } = gap
    ? unplayed(scenario, gap, target, settings.catalogue)
    : withIdleFault(await played(plan, faults, probing, settings), scenario, target);
  return runReport({
    ...outcome,
    name: scenario.name,
    scenario: scenario.id,
    seed,
    transport: scenario.transport ?? settings.transport,
    faults: faults.map(({ id }) => id),
    expected: outcome.untested ? [] : scenario.findings,
    probing,
    failOn,
    detail: settings.detailed ? await detailOf(outcome.trace, shots) : undefined,
    rerun: rerunOf(plan, settings),
    durationMs: Math.round(performance.now() - began),
  });
}

/** A run that lost its browser says nothing about any party, and throws instead. */
export async function withBrowserAlive(browser: BrowserPool, run: Promise<RunReport>): Promise<RunReport> {
  const report = await run;
  if (lastStep(report)) await browser.requireAlive();
  return report;
}
