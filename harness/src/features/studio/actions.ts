import type { HttpRequest } from '@seamline/protocols/http';
import * as z from 'zod';
import { UsageError } from '../../core/errors.ts';
import { PARTIES } from '../../core/parties.ts';
import type { StepReport } from '../../report/model/parts.ts';
import { redact } from '../../report/secrets/redact.ts';
import { beginMystery, solveMystery } from './mystery.ts';
import { bundledScenario } from './offer.ts';
import { draftOf, resend } from './resend.ts';
import type { StudioState } from './state.ts';
import { verifyExercise } from './workshop/exercise.ts';
import { markVerdicts, playSampleCalls, VERDICTS } from './workshop/own-check.ts';
import { writtenStep } from './written.ts';

const MOST_FAULTS = 20;

export interface Action<Input, Output> {
  input: z.ZodType<Input>;
  perform(state: StudioState, input: Input): Promise<Output>;
}

function action<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  perform: (state: StudioState, input: z.output<z.ZodObject<Shape>>) => Promise<Output>,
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
  reset: action({}, (state) => state.reset()),

  start: action({ scenario: z.string(), steps: z.int().min(0).optional() }, async (state, { scenario, steps }) => {
    await state.restart(bundledScenario(scenario, state.catalogue));
    await state.play(steps);
  }),

  resume: action({ steps: z.int().min(0).optional() }, (state, { steps }) => state.play(steps)),

  fault: action({ id: z.string(), on: z.boolean() }, async (state, { id, on }) => {
    if (state.mystery && !state.mystery.solved) throw new UsageError('Faults stay as they are during a mystery.');
    const added = on ? [state.catalogue.faultNamed(id)] : [];
    if (on && state.switched.length >= MOST_FAULTS) throw new UsageError(`At most ${MOST_FAULTS} faults can be on.`);
    const { faults } = state.session;
    state.switched = [...state.switched.filter((one) => one.id !== id), ...added];
    faults.splice(0, faults.length, ...faults.filter((one) => one.id !== id), ...added);
  }),

  tools: action({}, async ({ session }) => {
    await session.listTools();
    await session.review();
  }),

  call: action({ step: z.record(z.string(), z.unknown()) }, async ({ session }, given): Promise<Called> => {
    const step = writtenStep(given.step, session.variables);
    const { report, value } = await session.take(step);
    if (step.kind.key === 'page.call') await session.listTools();
    await session.review();
    return redact({ status: report.status, message: report.message, value }, session.latest.trace);
  }),

  draft: action({ exchange: z.int() }, async (state, { exchange }): Promise<HttpRequest> => {
    state.draft = draftOf(state.session.latest.trace, exchange);
    return state.draft.shown;
  }),

  resend: action(
    { exchange: z.int(), request, sign: flag, newKey: flag, deliberate: flag },
    async ({ session, draft }, { exchange, ...resending }): Promise<{ exchange?: number; status: number }> => {
      if (draft?.exchange.id !== exchange) throw new UsageError('This draft is out of date. Open the exchange again.');
      const before = session.testbed.tap.exchanges.at(-1)?.id ?? 0;
      const status = await resend(session.testbed, draft, resending).finally(session.review);
      return { status, exchange: session.latest.trace.exchanges.find(({ id }) => id > before)?.id };
    },
  ),

  exercise: action({ lesson: z.string(), text: z.string() }, (state, { lesson, text }) =>
    verifyExercise(state, lesson, text),
  ),

  sampleCalls: action({}, playSampleCalls),

  verdicts: action(VERDICTS.shape, async (state, verdicts) => markVerdicts(state, verdicts)),

  mystery: action({}, (state) => beginMystery(state)),

  guess: action({ between: z.tuple([party, party]), culprit: party }, async (state, guess) =>
    solveMystery(state, guess),
  ),
};

export type Actions = typeof ACTIONS;
