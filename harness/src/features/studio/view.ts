import { detailOf } from '../../report/detail/detail.ts';
import type { RunDetail, StepReport } from '../../report/model/parts.ts';
import type { RunReport } from '../../report/model/report.ts';
import { runReport } from '../../report/run-report.ts';
import type { Testbed } from '../../testbed/testbed.ts';
import type { Bench } from './bench.ts';
import type { Solved } from './mystery.ts';
import { nextStep, type Sitting } from './sitting.ts';

export interface Script {
  id: string;
  name: string;
  steps: { title: string; status?: StepReport['status'] }[];
  over: boolean;
}

/** All that the browser is told of a bench. */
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

/** The sitting as last judged, redacted. */
export function runOf(sitting: Sitting, detail?: RunDetail): RunReport {
  const { scenario, latest, faults, steps, testbed } = sitting;
  return runReport({
    ...latest,
    name: scenario?.name ?? 'Live traffic',
    rerun: '',
    durationMs: 0,
    faults: faults.map(({ id }) => id),
    injections: testbed.injections,
    expected: nextStep(sitting) ? [] : scenario?.findings,
    steps,
    detail,
  });
}

/** While a mystery is unsolved, the report is made from the traffic alone. */
function concealed(sitting: Sitting): Sitting {
  const latest = { ...sitting.latest, judgement: { checks: [], findings: [] } };
  const steps = sitting.steps.map((step) => ({
    ...step,
    message: step.message && 'The reason is part of the mystery.',
  }));
  return { ...sitting, latest, steps, faults: [], testbed: { ...sitting.testbed, injections: [] } };
}

function scriptOf(sitting: Sitting): Script | undefined {
  const { scenario, played } = sitting;
  if (!scenario) return undefined;
  const steps = scenario.steps.map(({ title }, place) => ({ title, status: played[place]?.status }));
  return { id: scenario.id, name: scenario.name, steps, over: !nextStep(sitting) };
}

export async function viewOf({ sitting, version, round, open, mystery }: Bench): Promise<View> {
  const detail = await detailOf(sitting.latest.trace);
  return {
    version,
    round,
    urls: open ? sitting.testbed.urls : undefined,
    run: runOf(mystery && !mystery.solved ? concealed(sitting) : sitting, detail),
    script: scriptOf(sitting),
    picture: sitting.picture,
    mystery: mystery && { solved: mystery.solved },
  };
}
