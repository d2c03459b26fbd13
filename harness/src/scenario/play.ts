import { type JsonObject, objectAt, stringAt } from '@seamline/protocols/json';
import { Stop } from '../drivers/stop.ts';
import { messageOf, SetupError } from '../errors.ts';
import { select } from '../json-path.ts';
import { shownPath } from '../user-file.ts';
import { unmetExpectation } from './expectations.ts';
import type { Step } from './load.ts';
import type { Stage } from './step.ts';
import { fillIn, UnknownVariable } from './variables.ts';

export interface StepReport {
  title: string;
  /** As `file:line`. */
  source: string;
  /**
   * `unmet`: an `expect` was missed. `stopped`: the assistant refused to go on. `mistaken`: a variable is misspelt.
   * `failed`: anything else. After any of these, the remaining steps are `skipped`.
   */
  status: 'passed' | 'unmet' | 'stopped' | 'mistaken' | 'failed' | 'skipped';
  message?: string;
}

type Outcome = Pick<StepReport, 'status' | 'message'>;

async function attempt(step: Step, stage: Stage, variables: JsonObject): Promise<Outcome> {
  const filled = objectAt(fillIn(step.written, variables));
  stage.assistant.accounts.acting = stringAt(filled, 'as');
  const { value, setback } = await step.kind.run(filled, stage);
  if (setback && filled.expect === undefined) return { status: 'failed', message: setback };
  const unmet = unmetExpectation(objectAt(filled, 'expect'), value);
  if (unmet) return { status: 'unmet', message: [unmet, setback].filter(Boolean).join(' ') };
  for (const [name, query] of Object.entries(step.save)) {
    const [first] = select(query, value);
    if (!first) return { status: 'failed', message: `There is nothing at ${query} to save as "${name}".` };
    variables[name] = first.value;
  }
  return { status: 'passed' };
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof SetupError) throw error;
  if (error instanceof Stop) return { status: 'stopped', message: error.message };
  return { status: error instanceof UnknownVariable && error.slip ? 'mistaken' : 'failed', message: messageOf(error) };
}

/** Takes the steps in order, until one does not pass. */
export async function play(steps: readonly Step[], stage: Stage): Promise<StepReport[]> {
  const { shop, urls, tap } = stage.testbed;
  const variables: JsonObject = { shop, urls };
  const reports: StepReport[] = [];
  for (const [index, step] of steps.entries()) {
    tap.step = index;
    const going = index === 0 || reports.at(-1)?.status === 'passed';
    const outcome: Outcome = going ? await attempt(step, stage, variables).catch(outcomeOf) : { status: 'skipped' };
    reports.push({ title: step.title, source: `${shownPath(step.file)}:${step.line}`, ...outcome });
  }
  return reports;
}
