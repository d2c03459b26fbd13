import type { HttpRequest } from '@seamline/protocols/http';
import * as z from 'zod';
import { UsageError } from '../../core/errors.ts';
import { PARTIES } from '../../core/parties.ts';
import type { StepReport } from '../../report/model/parts.ts';
import { redact } from '../../report/secrets/redact.ts';
import type { Bench } from './bench.ts';
import { beginMystery, solveMystery } from './mystery.ts';
import { bundledScenario } from './offer.ts';
import { draftOf, resend } from './resend.ts';
import { verifyExercise } from './workshop/exercise.ts';
import { markVerdicts, playSpecimen, VERDICTS } from './workshop/own-check.ts';
import { writtenStep } from './written.ts';

const MOST_FAULTS = 20;

export interface Action<Input, Output> {
  input: z.ZodType<Input>;
  perform(bench: Bench, input: Input): Promise<Output>;
}

function action<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  perform: (bench: Bench, input: z.output<z.ZodObject<Shape>>) => Promise<Output>,
): Action<z.output<z.ZodObject<Shape>>, Output> {
  return { input: z.object(shape), perform };
}

export interface Called extends Pick<StepReport, 'status' | 'message'> {
  value?: unknown;
}

const flag = z.boolean().optional();
const party = z.enum(PARTIES);
const request = z.object({
  method: z.string().regex(/^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/, 'Write a method such as GET or POST.'),
  url: z.string(),
  headers: z.record(z.string(), z.string()),
  body: z.string().optional(),
});

/** What the browser can ask for, each as `POST /api/<name>`. */
export const ACTIONS = {
  reset: action({}, (bench) => bench.reset()),

  start: action({ scenario: z.string(), steps: z.int().min(0).optional() }, async (bench, { scenario, steps }) => {
    await bench.restart(bundledScenario(scenario, bench.catalogue));
    await bench.play(steps);
  }),

  resume: action({ steps: z.int().min(0).optional() }, (bench, { steps }) => bench.play(steps)),

  fault: action({ id: z.string(), on: z.boolean() }, async (bench, { id, on }) => {
    if (bench.mystery && !bench.mystery.solved) throw new UsageError('Faults stay as they are during a mystery.');
    const added = on ? [bench.catalogue.faultNamed(id)] : [];
    if (on && bench.switched.length >= MOST_FAULTS) throw new UsageError(`At most ${MOST_FAULTS} faults can be on.`);
    const { faults } = bench.sitting;
    bench.switched = [...bench.switched.filter((one) => one.id !== id), ...added];
    faults.splice(0, faults.length, ...faults.filter((one) => one.id !== id), ...added);
  }),

  tools: action({}, async ({ sitting }) => {
    await sitting.listTools();
    await sitting.review();
  }),

  call: action({ step: z.record(z.string(), z.unknown()) }, async ({ sitting }, given): Promise<Called> => {
    const step = writtenStep(given.step, sitting.variables);
    const { report, value } = await sitting.take(step);
    if (step.kind.key === 'page.call') await sitting.listTools();
    await sitting.review();
    return redact({ status: report.status, message: report.message, value }, sitting.latest.trace);
  }),

  draft: action({ exchange: z.int() }, async (bench, { exchange }): Promise<HttpRequest> => {
    bench.draft = draftOf(bench.sitting.latest.trace, exchange);
    return bench.draft.shown;
  }),

  resend: action(
    { exchange: z.int(), request, sign: flag, newKey: flag, deliberate: flag },
    async ({ sitting, draft }, { exchange, ...resending }): Promise<{ exchange?: number; status: number }> => {
      if (draft?.exchange.id !== exchange) throw new UsageError('This draft is out of date. Open the exchange again.');
      const before = sitting.testbed.tap.exchanges.at(-1)?.id ?? 0;
      const status = await resend(sitting.testbed, draft, resending).finally(sitting.review);
      return { status, exchange: sitting.latest.trace.exchanges.find(({ id }) => id > before)?.id };
    },
  ),

  exercise: action({ lesson: z.string(), text: z.string() }, (bench, { lesson, text }) =>
    verifyExercise(bench, lesson, text),
  ),

  specimen: action({}, playSpecimen),

  verdicts: action(VERDICTS.shape, async (bench, verdicts) => markVerdicts(bench, verdicts)),

  mystery: action({}, (bench) => beginMystery(bench)),

  guess: action({ between: z.tuple([party, party]), culprit: party }, async (bench, guess) =>
    solveMystery(bench, guess),
  ),
};

export type Actions = typeof ACTIONS;
