import { detailOf } from '../../report/detail/detail.ts';
import type { RunDetail, StepReport } from '../../report/model/parts.ts';
import type { RunReport } from '../../report/model/report.ts';
import { runReport } from '../../report/run-report.ts';
import type { Testbed } from '../../testbed/testbed.ts';
import type { Solved } from './mystery.ts';
import { nextStep, type StudioSession } from './session.ts';
import type { StudioState } from './state.ts';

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
  run: RunReport;
  script?: Script;
  picture?: string;
  mystery?: { solved?: Solved };
}

/** The session as last judged, redacted. */
export function runOf(session: StudioSession, detail?: RunDetail): RunReport {
  const { scenario, latest, faults, steps, testbed } = session;
  return runReport({
    ...latest,
    name: scenario?.name ?? 'Live traffic',
    rerun: '',
    durationMs: 0,
    faults: faults.map(({ id }) => id),
    injections: testbed.injections,
    expected: nextStep(session) ? [] : scenario?.findings,
    steps,
    detail,
  });
}

/** While a mystery is unsolved, the report is made from the traffic alone. */
function concealed(session: StudioSession): StudioSession {
  const latest = { ...session.latest, judgement: { checks: [], findings: [] } };
  const steps = session.steps.map((step) => ({
    ...step,
    message: step.message && 'The reason is part of the mystery.',
  }));
  return { ...session, latest, steps, faults: [], testbed: { ...session.testbed, injections: [] } };
}

function scriptOf(session: StudioSession): Script | undefined {
  const { scenario, played } = session;
  if (!scenario) return undefined;
  const steps = scenario.steps.map(({ title }, place) => ({ title, status: played[place]?.status }));
  return { id: scenario.id, name: scenario.name, steps, over: !nextStep(session) };
}

export async function viewOf({ session, version, round, open, mystery }: StudioState): Promise<View> {
  const detail = await detailOf(session.latest.trace);
  return {
    version,
    round,
    urls: open ? session.testbed.urls : undefined,
    run: runOf(mystery && !mystery.solved ? concealed(session) : session, detail),
    script: scriptOf(session),
    picture: session.picture,
    mystery: mystery && { solved: mystery.solved },
  };
}
