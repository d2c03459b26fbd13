import { randomUUID } from 'node:crypto';
import { at, type JsonObject, objectAt, stringAt } from '@seamline/protocols/json';
import { messageOf, SetupError, UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/files/user-file.ts';
import { select } from '../../core/json-path.ts';
import { Stop } from '../../core/stop.ts';
import { fillIn, UnknownVariable } from '../../core/variables.ts';
import type { StepReport } from '../../report/model/parts.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { unmetExpectation } from '../scenario/expectations.ts';
import { isBundled } from '../scenario/find.ts';
import type { Part, Step } from '../scenario/load.ts';
import type { StepContext } from '../steps/step.ts';
import { casesAt, isPlayed } from './part.ts';
import { unsaved } from './unsaved.ts';

type Outcome = Pick<StepReport, 'status' | 'message' | 'transcript'> & { value?: unknown };

const NO_TASK = 'The agent answered with a message, and started no task. Set allow.message to one that starts a task.';

async function attempt(step: Step, context: StepContext, variables: JsonObject, probing: boolean): Promise<Outcome> {
  const { expectOfOurs, ...filled } = objectAt(fillIn(step.written, variables));
  if (expectOfOurs) filled.expect = { ...objectAt(filled.expect), ...(!probing && objectAt(expectOfOurs)) };
  context.assistant.accounts.acting = stringAt(filled, 'as');
  const removed = Object.entries(objectAt(filled, 'headers')).filter(([, value]) => value === null);
  context.testbed.tap.anonymous = removed.some(([name]) => /^(authorization|x-api-key)$/i.test(name));
  const { value, problem, handover, transcript, unsent } = await step.kind.run(filled, context);
  const { count, only = [] } = context.testbed.tap.cases;
  if (only.some((one) => one > count))
    throw new UsageError(`There is no case ${Math.max(...only)}. This step has ${count}.`);
  if (probing && unsent) return { status: 'untested', message: `No completion could be sent. ${problem}` };
  if (problem && filled.expect === undefined) {
    // A team's own scenario says what it expects. A bundled one cannot know whether their shop sells over its API.
    if (!handover || !context.testbed.target || !isBundled(step.file))
      return { status: 'failed', message: problem, transcript };
    return { status: 'handed-over', message: `The shop hands the buyer over to ${handover}, and no order was placed.` };
  }
  const unmet = unmetExpectation(objectAt(filled, 'expect'), value);
  const missed: Outcome | undefined = unmet
    ? { status: 'unmet', message: [unmet, problem].filter(Boolean).join(' ') }
    : undefined;
  for (const [name, query] of Object.entries(step.save)) {
    const [first] = select(query, value);
    if (!first) {
      if (probing && query.startsWith('$.task.') && at(value, 'result', 'message') !== undefined)
        return missed ?? { status: 'failed', message: NO_TASK };
      const { tap, trace } = context.testbed;
      const last = trace().exchanges.findLast((one) => one.step === tap.step && one.from === 'assistant');
      return missed ?? { status: 'failed', message: unsaved(query, name, last) };
    }
    variables[name] = first.value;
  }
  return missed ?? { status: 'passed', value };
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof SetupError) throw error;
  if (error instanceof NotPermitted) return { status: 'untested', message: error.message };
  if (error instanceof Stop) return { status: 'stopped', message: error.message };
  const slip = error instanceof UsageError || (error instanceof UnknownVariable && error.slip);
  return { status: slip ? 'mistaken' : 'failed', message: messageOf(error) };
}

function reportOf({ title, file, line }: Step, { status, message, transcript }: Outcome): StepReport {
  return { title, source: `${shownPath(file)}:${line}`, status, message, transcript };
}

/** Takes steps one at a time, and keeps their variables. */
export interface Player {
  variables: JsonObject;
  /** `place` is the step's among its scenario's, and `only` keeps to some of its cases. */
  take(step: Step, place?: number, only?: readonly number[]): Promise<{ report: StepReport; value: unknown }>;
}

export function createPlayer(context: StepContext, probing = false): Player {
  const { shop, urls, tap, settle } = context.testbed;
  // A journey that has to go without a page takes the buyer's wish for its quote.
  const quote = { line_items: [{ item: { id: shop.item }, quantity: 2 }] };
  const variables: JsonObject = { shop, urls, quote, uuid: randomUUID() };
  let taken = 0;
  return {
    variables,
    async take(step, place = taken++, only = undefined) {
      tap.step = place;
      tap.cases = { count: 0, only };
      const outcome = await attempt(step, context, variables, probing).catch(outcomeOf);
      await settle();
      tap.anonymous = false;
      tap.cases = { count: 0 };
      return { report: reportOf(step, outcome), value: outcome.value };
    },
  };
}

/** Takes the steps in order, until one does not pass. While `probing`, a missed `expect` is no reason to stop. */
export async function play(
  steps: readonly Step[],
  context: StepContext,
  probing = false,
  part?: Part,
): Promise<StepReport[]> {
  const player = createPlayer(context, probing);
  const reports: StepReport[] = [];
  for (const [place, step] of steps.entries()) {
    const before = reports.findLast(({ status }) => status !== 'skipped')?.status ?? 'passed';
    const going = (before === 'passed' || (probing && before === 'unmet')) && (!part || isPlayed(part, steps, place));
    const taken = going && (await player.take(step, place, part && casesAt(part, place)));
    reports.push(taken ? taken.report : reportOf(step, { status: 'skipped' }));
  }
  return reports;
}
