import type { HttpRequest } from '@seamline/protocols/http';
import * as z from 'zod';
import { UsageError } from '../../core/errors.ts';
import { type Fault, scenarioOf } from '../../core/faults/fault.ts';
import { PARTIES } from '../../core/parties.ts';
import { beginMystery, solveMystery } from './mystery.ts';
import { bundledScenario, obstacleTo } from './offer.ts';
import { draftOf } from './resend.ts';
import { sendAgain, sendStep } from './send.ts';
import { playOn, type StudioState } from './state.ts';
import { lessonScenario, verifyExercise } from './workshop/exercise.ts';
import { checkSpecimens, markVerdicts, VERDICTS } from './workshop/own-check.ts';

const MOST_FAULTS = 20;

export interface Action<Input, Output> {
  input: z.ZodType<Input>;
  perform(state: StudioState, input: Input): Promise<Output>;
}

type Perform<Shape extends z.ZodRawShape, Output> = Action<z.output<z.ZodObject<Shape>>, Output>['perform'];

/** Leaves the session as it is, and so need not wait for anything. */
function aside<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  perform: Perform<Shape, Output>,
): Action<z.output<z.ZodObject<Shape>>, Output> {
  return { input: z.object(shape), perform };
}

function action<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  perform: Perform<Shape, Output>,
): Action<z.output<z.ZodObject<Shape>>, Output> {
  return aside(shape, (state, input) => state.alone(() => perform(state, input)));
}

async function start(state: StudioState, id: string, steps?: number, faults?: Fault[]): Promise<void> {
  const scenario = bundledScenario(id, state.catalogue);
  const obstacle = obstacleTo(scenario, state.options.testbed);
  if (obstacle) throw new UsageError(`${id} cannot be played. ${obstacle}`);
  await state.restart({ scenario, faults });
  await playOn(state.session, steps);
}

const answer = { lesson: z.string(), text: z.string() };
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

  start: action({ scenario: z.string(), steps: z.int().min(0).optional() }, (state, { scenario, steps }) =>
    start(state, scenario, steps),
  ),

  resume: action({ steps: z.int().min(0).optional() }, ({ session }, { steps }) => playOn(session, steps)),

  fault: action({ id: z.string(), on: z.boolean() }, async ({ mystery, catalogue, session }, { id, on }) => {
    if (mystery && !mystery.solved) throw new UsageError('Faults stay as they are during a mystery.');
    const others = session.faults.filter((one) => one.id !== id);
    if (on && others.length >= MOST_FAULTS) throw new UsageError(`At most ${MOST_FAULTS} faults can be on.`);
    const added = on ? [catalogue.faultNamed(id)] : [];
    for (const fault of added) session.brought.delete(fault);
    session.faults.splice(0, Infinity, ...others, ...added);
  }),

  /** Plays the scenario in which a fault shows, with no other fault on. */
  try: action({ id: z.string() }, async (state, { id }) => {
    const fault = state.catalogue.faultNamed(id);
    await start(state, scenarioOf(fault), undefined, [fault]);
  }),

  /** Takes the assistant's tab to the shop's front page. */
  openShop: action({}, async ({ session: { tab, testbed, review } }) => {
    await tab.using(async () => (await tab.driver()).open(testbed.urls.page));
    await review();
  }),

  call: action({ step: z.record(z.string(), z.unknown()) }, ({ session }, { step }) => sendStep(session, step)),

  draft: action({ exchange: z.int() }, async (state, { exchange }): Promise<HttpRequest> => {
    state.draft = draftOf(state.session.latest.trace, exchange);
    return state.draft.shown;
  }),

  resend: action(
    { exchange: z.int(), request, sign: flag, newKey: flag, deliberate: flag },
    async ({ session, draft }, { exchange, ...resending }) => {
      if (draft?.exchange.id !== exchange) throw new UsageError('This draft is out of date. Open the exchange again.');
      await sendAgain(session, draft, resending);
    },
  ),

  /** Gives the round in which the answer is shown. */
  playLesson: action(answer, async (state, { lesson, text }) => {
    await state.restart({ scenario: lessonScenario(lesson, text, state.catalogue), faults: [], sample: true });
    await playOn(state.session);
    return state.round;
  }),

  exercise: aside(answer, (state, { lesson, text }) => verifyExercise(state, lesson, text)),

  specimens: aside({}, checkSpecimens),

  verdicts: aside(VERDICTS.shape, async (_, verdicts) => markVerdicts(verdicts)),

  mystery: action({}, (state) => beginMystery(state)),

  guess: action({ between: z.tuple([party, party]), culprit: party }, async (state, guess) =>
    solveMystery(state, guess),
  ),
};

export type Actions = typeof ACTIONS;
