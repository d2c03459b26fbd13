import { at, isObject, type JsonObject, listAt, objectAt } from '@seamline/protocols/json';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { UsageError } from '../../core/errors.ts';
import { parseYaml } from '../../core/files/yaml-file.ts';
import { referencesIn } from '../../core/variables.ts';
import { type Scenario, type Step, scenarioIn, stepFrom } from '../../run/scenario/load.ts';

const MOST = { steps: 40, references: 20 };

/** The steps that cannot lead the server's browser away from the shop. The others are for `seamline run`. */
const ALLOWED =
  /^(page\.(open|call|shows)|discover|(agent|checkout|a2a|mcp|http|identity|assistant|buyer|keys|merchant|clock)\.\w+)$/;

/** Filters hold regular expressions, and unions and repeated descents multiply: each could keep the server busy. */
function isPlain(query: string): boolean {
  return !/[?,]/.test(query) && query.split('..').length <= 2;
}

function objectionTo({ kind, written, save }: Step): string | undefined {
  if (!ALLOWED.test(kind.key)) return `The studio does not take ${kind.key} steps. Use seamline run.`;
  if (written.browser) return 'The studio does not take "browser". Use seamline run.';
  if (referencesIn(written).length > MOST.references) return `A step here reads at most ${MOST.references} variables.`;
  const query = [
    ...['expect', 'expectOfOurs'].flatMap((key) => Object.keys(objectAt(written, key))),
    ...Object.values(save),
  ].find((one) => !isPlain(one));
  return query && `The studio takes a JSONPath without filters or unions, and with one ".." at most: ${query}`;
}

/** Typed text is no file. Of a scenario the line is named, and a form has none. */
export function withLine(message: string): string {
  return message.replace(/^scenario:(\d+):/, 'Line $1:').replace(/^step:\d+: /, '');
}

/** The YAML parser names what it stumbled over, and a beginner needs to hear why. */
function withCause(message: string): string {
  const misaligned = /not valid YAML.*(without - indicator|same column|Nested mappings|Implicit (map )?keys)/.test(
    message,
  );
  return misaligned ? `${message} Check the indentation: the keys of a step line up under its first.` : message;
}

function reading<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(withLine(withCause(error.message))) : error;
  }
}

/** A step that came in a request. */
export function writtenStep(written: JsonObject, variables: JsonObject): Step {
  const step = reading(() => stepFrom(written, variables));
  const objection = objectionTo(step);
  if (objection) throw new UsageError(objection);
  return step;
}

function readScenario(text: string, catalogue: Catalogue): Scenario {
  const file = parseYaml('scenario', text);
  const key = ['journey', 'tls'].find((one) => isObject(file.value) && one in file.value);
  if (key) throw file.mistake([key], `The studio does not take "${key}". Use seamline run.`);
  if (at(file.value, 'steps', MOST.steps) !== undefined)
    throw file.mistake(['steps', MOST.steps], `A scenario here has at most ${MOST.steps} steps.`);
  const own = listAt(file.value, 'faults').findIndex(isObject);
  if (own >= 0)
    throw file.mistake(['faults', own], 'The studio takes a fault by its id. Use seamline run for your own.');
  const scenario = scenarioIn(file, catalogue);
  for (const [place, step] of scenario.steps.entries()) {
    const objection = objectionTo(step);
    if (objection) throw file.mistake(['steps', place], objection);
  }
  return scenario;
}

/** A scenario that came in a request. It can name no file. */
export function writtenScenario(text: string, catalogue: Catalogue): Scenario {
  return reading(() => readScenario(text, catalogue));
}
