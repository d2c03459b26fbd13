import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { Swappable } from '../../core/parties.ts';
import { detailOf } from '../../report/detail/detail.ts';
import type { RunDetail, StepReport } from '../../report/model/parts.ts';
import type { RunReport } from '../../report/model/report.ts';
import { runReport } from '../../report/run-report.ts';
import { redact } from '../../report/secrets/redact.ts';
import { foreignParties } from '../../testbed/target/target.ts';
import type { Testbed } from '../../testbed/testbed.ts';
import type { Solved } from './mystery.ts';
import type { Sent } from './send.ts';
import { nextStep, type StudioSession } from './session.ts';
import type { StudioState } from './state.ts';

const HIDDEN = 'The reason is part of the mystery.';

export interface Script {
  id: string;
  name: string;
  steps: { title: string; status?: StepReport['status'] }[];
  over: boolean;
}

/** All that the browser is told of the studio's state. */
export interface View {
  version: number;
  round: number;
  /** Absent where the parties are out of the browser's reach, as in a class. */
  urls?: Testbed['urls'];
  /** The parties that are the team's own. */
  theirs: Swappable[];
  /** A lesson or a mystery has put our parties in place of the team's. */
  standingIn: boolean;
  /** Whether the shop can be used in a frame. Under HTTPS, and with a team's page, it takes a tab of its own. */
  framed: boolean;
  working: boolean;
  run: RunReport;
  script?: Script;
  /** Those that the page offers now. Absent until the assistant has opened it. */
  tools?: Tool[];
  picture?: string;
  sent?: Sent;
  mystery?: { solved?: Solved };
}

/** The session as last judged, redacted. */
export function runOf(session: StudioSession, detail?: RunDetail): RunReport {
  const { scenario, latest, faults, steps, testbed, probing } = session;
  return runReport({
    ...latest,
    name: scenario?.name ?? 'Live traffic',
    rerun: '',
    durationMs: 0,
    faults: faults.map(({ id }) => id),
    injections: testbed.injections,
    expected: nextStep(session) ? [] : scenario?.findings,
    steps,
    probing,
    detail,
  });
}

/** While a mystery is unsolved, the report is made from the traffic alone. */
function concealed(session: StudioSession): StudioSession {
  const latest = { ...session.latest, judgement: { checks: [], findings: [] } };
  const steps = session.steps.map((step) => ({
    ...step,
    message: step.message && HIDDEN,
  }));
  const sent = session.sent && { ...session.sent, problem: session.sent.problem && HIDDEN };
  return { ...session, latest, steps, sent, faults: [], testbed: { ...session.testbed, injections: [] } };
}

function withoutObjections(detail: RunDetail): RunDetail {
  return { ...detail, signatures: detail.signatures?.map((signature) => ({ ...signature, objections: [] })) };
}

function scriptOf(session: StudioSession): Script | undefined {
  const { scenario, script, played } = session;
  if (!scenario) return undefined;
  const steps = script.map(({ title }, place) => ({ title, status: played[place]?.status }));
  return { id: scenario.id, name: scenario.name, steps, over: !nextStep(session) };
}

export async function viewOf({ session, version, round, options, working, mystery }: StudioState): Promise<View> {
  const unsolved = mystery && !mystery.solved;
  const shown = unsolved ? concealed(session) : { ...session };
  const { testbed, tab, sent, latest } = shown;
  const { confined, tls, target } = options.testbed;
  const view = {
    version,
    round,
    urls: confined ? undefined : redact(testbed.urls, latest.trace),
    theirs: testbed.target ? foreignParties(testbed.target) : [],
    standingIn: target !== undefined && testbed.target === undefined,
    framed: !confined && !tls && !target?.page,
    working: working !== undefined,
    script: scriptOf(shown),
    ...redact({ tools: tab.tools, sent }, latest.trace),
    picture: tab.picture,
    mystery: mystery && { solved: mystery.solved },
  };
  const detail = await detailOf(latest.trace);
  return { ...view, run: runOf(shown, unsolved ? withoutObjections(detail) : detail) };
}
