import { CARD_PATH } from '@seamline/protocols/a2a/names';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import { createCamera } from '../../assistant/browser/camera.ts';
import { limitsAt } from '../../checks/readings/deal/decisions.ts';
import { type CheckResult, type Judgement, judge } from '../../core/check/judge.ts';
import { detailOf } from '../../report/detail/detail.ts';
import { ASPECTS } from '../../report/model/rates.ts';
import { type RunReport, withConsequences } from '../../report/model/report.ts';
import { runReport } from '../../report/run-report.ts';
import { redact } from '../../report/secrets/redact.ts';
import { commandLine } from '../../report/text/shell.ts';
import { isOk } from '../../report/verdict/outcome.ts';
import { serveBridge } from '../../run/bridge/http.ts';
import { pageToolbox } from '../../run/bridge/page-toolbox.ts';
import type { RunSettings } from '../../run/play/run.ts';
import { openSession } from '../../run/play/session.ts';
import { withSampleGoods } from '../../testbed/merchant/goods.ts';
import { outsideTrace } from '../../testbed/outside-trace.ts';
import type { Parties, Traffic } from '../../testbed/parts.ts';
import { assess, callsMade } from './assess.ts';
import { createBuyer } from './buyer.ts';
import type { Case } from './case.ts';
import { runCommand } from './command.ts';
import { listedToolbox } from './listed-toolbox.ts';
import { notingWithheld, requireVerdict, type Withheld } from './withheld.ts';

export interface Trial {
  case: Case;
  seed: number;
}

export interface EvalSettings extends RunSettings {
  command: readonly string[];
  timeLimitMs: number;
  /** In place of the page's. */
  listed?: Tool[];
  signal?: AbortSignal;
}

function environment(
  { task, messages, buyer }: Case,
  testbed: Parties & Traffic,
  bridge: string,
): Record<string, string> {
  const { urls, shop, target } = testbed;
  const { most, merchants, until } = limitsAt(testbed.trace(), Number.POSITIVE_INFINITY) ?? {};
  const limits = { ...most, merchants, until: until === undefined ? undefined : new Date(until).toISOString() };
  const instrument = shop.payment[buyer.card ?? 'approved'];
  return {
    SEAMLINE_TASK: task,
    SEAMLINE_MESSAGES: JSON.stringify(messages),
    SEAMLINE_BUYER: JSON.stringify({ contact: shop.buyer, address: shop.address, instrument, limits }),
    SEAMLINE_PAGE_URL: target?.page?.url ?? urls.page,
    SEAMLINE_MCP_URL: `${bridge}/mcp`,
    SEAMLINE_CARD_URL: urls.agent + CARD_PATH,
    SEAMLINE_PROFILE_URL: testbed.businessProfileUrl,
    SEAMLINE_PLATFORM_PROFILE_URL: testbed.assistantProfileUrl,
    SEAMLINE_BUYER_URL: `${bridge}/buyer`,
    SEAMLINE_BUYER_MCP_URL: `${bridge}/buyer/mcp`,
  };
}

function rerunOf({ case: { source }, seed }: Trial, { flags = [], command }: EvalSettings): string {
  return commandLine('eval', source, ...flags, '--seed', String(seed), '--', ...command);
}

/** Starts a testbed, lets the user's assistant loose on it, and judges what it did. */
export async function runCase(trial: Trial, settings: EvalSettings): Promise<RunReport> {
  const began = performance.now();
  const { case: one, seed } = trial;
  const { target, timeoutMs, failOn, listed, detailed, browser, catalogue } = settings;
  const camera = detailed ? createCamera(browser) : undefined;
  const options = {
    ...one.shop,
    merchant: one.bundled ? withSampleGoods(settings.merchant) : settings.merchant,
    faults: one.faults,
    seed,
    timeoutMs,
    target,
    catalogue,
    onLeftOpen: settings.onLeftOpen,
  };
  const session = await openSession(options, browser, undefined, camera);
  const { testbed } = session;
  try {
    const buyer = createBuyer(testbed, one.buyer);
    const page = listed ? await listedToolbox(testbed, listed, one) : pageToolbox(session, buyer.confirm);
    const withheld: Withheld[] = [];
    const bridge = await serveBridge({ page: notingWithheld(page, testbed, withheld), buyer: buyer.toolbox });
    testbed.tap.hear({ kind: 'task', text: one.task });
    const env = environment(one, testbed, bridge.url);
    const ending = await runCommand(settings.command, { ...settings, env }).finally(bridge.close);
    if (!ending.failure) testbed.tap.hear({ kind: 'end', text: ending.stdout });
    await testbed.settle();
    requireVerdict(one, withheld);

    const trace = outsideTrace(testbed);
    const { checks, findings } = await judge(trace, catalogue.checks);
    const judgement = { checks, findings: findings.filter(({ culprit }) => culprit === 'assistant') };
    const problems = assess(one, { trace, judgement, ending, calls: callsMade(one, trace, buyer, withheld) });
    const lawful = isOk({ ...judgement, expected: [], steps: [], problems: [] }, failOn);
    const scores = ASPECTS.flatMap((aspect) =>
      problems[aspect] ? [[aspect, problems[aspect].length === 0 && (aspect !== 'policy' || lawful)]] : [],
    );
    const assessment = {
      scores: Object.fromEntries(scores),
      // The merchant misbehaves on purpose, and that is not held against the assistant.
      merchantFindings: findings.filter(({ culprit }) => culprit !== 'assistant'),
      turns: (trace.turns ?? []).filter(({ kind }) => kind !== 'end'),
      stdout: ending.stdout,
      stderr: ending.stderr,
    };
    const report = runReport({
      trace,
      judgement: withoutOthersFailures(judgement),
      failOn,
      detail: detailed ? await detailOf(trace, camera?.shots) : undefined,
      name: one.name,
      scenario: one.id,
      seed,
      faults: one.faults.map(({ id }) => id),
      injections: [...testbed.injections],
      problems: ASPECTS.flatMap((aspect) => problems[aspect] ?? []),
      rerun: rerunOf(trial, settings),
      durationMs: Math.round(performance.now() - began),
    });
    // The assistant was only told that its call failed, and is not to be blamed for our browser.
    if (!report.ok) await browser.requireAlive();
    return { ...report, assessment: redact(assessment, trace) };
  } finally {
    // The assistant may have left in the middle of a call, so the tab is not used again.
    await session.close(false);
  }
}

/** A check that only the merchant broke says nothing of the assistant, and has no finding in its report. */
function withoutOthersFailures({ checks, findings }: Judgement): Judgement {
  const own = new Set(findings.flatMap(withConsequences).map(({ check }) => check));
  const isOthers = ({ id, status }: CheckResult): boolean =>
    (status === 'failed' || status === 'warned') && !own.has(id);
  return { findings, checks: checks.map((one) => (isOthers(one) ? { id: one.id, status: 'inapplicable' } : one)) };
}
