import { inspect } from 'node:util';
import { at, isObject, type JsonPath } from '@seamline/protocols/json';
import * as z from 'zod';
import type { Check, ListedCheck, Verdict } from '../../core/check/check.ts';
import { FAULT_FORMAT } from '../../core/faults/format.ts';
import { shownPath } from '../../core/files/user-file.ts';
import type { YamlFile } from '../../core/files/yaml-file.ts';
import { PARTIES } from '../../core/parties.ts';
import { thrownAt } from './module.ts';

const text = z.string().min(1);
const level = z.enum(['error', 'warning']);

const CHECK_FORMAT = z.strictObject({
  id: text.regex(/^[\w./-]+$/, 'An id has letters, digits and - _ . / only, such as shop/in-euros.'),
  level: level.default('error'),
  rule: text.default('A rule of your own.'),
  source: z.strictObject({ spec: text, section: text }).optional(),
  advice: text.default(''),
  secondary: z.boolean().optional(),
  judge: z.custom<Check['judge']>((value) => typeof value === 'function', 'It is a function of the trace.'),
  faults: z.array(FAULT_FORMAT).default([]),
});

const VERDICT = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pass') }),
  z.object({ kind: z.literal('untested'), reason: z.string() }),
  z.object({
    kind: z.literal('fail'),
    message: z.string(),
    place: z.object({
      exchange: z.object({ id: z.number() }),
      side: z.enum(['request', 'response']),
      path: z.array(z.unknown()),
    }),
    culprit: z.enum(PARTIES).optional(),
    level: level.optional(),
    cause: z.string().optional(),
    expected: z.string().optional(),
    actual: z.string().optional(),
  }),
]);

const VERDICTS = 'Yield PASS, fail(place, message), holds(condition, place, message) or untested(reason).';

function requireVerdict(given: unknown): void {
  const [issue] = VERDICT.safeParse(given).error?.issues ?? [];
  if (!issue) return;
  const what = isObject(given) ? `a verdict without a sound "${issue.path.join('.')}"` : inspect(given, { depth: 0 });
  throw new Error(`"judge" gave ${what}. ${VERDICTS}`);
}

/** No compiler has seen a team's check, so what it yields is looked at, and what it throws gets its file and line. */
function guarded(judge: Check['judge'], where: string): Check['judge'] {
  return async function* (trace): AsyncIterable<Verdict> {
    try {
      const given = await judge(trace);
      if (!(Symbol.iterator in Object(given) || Symbol.asyncIterator in Object(given)))
        throw new Error(`"judge" returned no verdicts. Write it as *judge(trace) { … }. ${VERDICTS}`);
      for await (const verdict of given) {
        requireVerdict(verdict);
        yield verdict;
      }
    } catch (error) {
      throw new Error(thrownAt(error, where));
    }
  };
}

/** The checks that a module exports, each with its place in the export. */
export function checksIn(module: YamlFile): { check: ListedCheck; path: JsonPath }[] {
  const paths = Array.isArray(module.value) ? module.value.map((_, index) => [index]) : [[]];
  return (paths.length > 0 ? paths : [[]]).map((path) => {
    if (!isObject(at(module.value, ...path)))
      throw module.mistake(
        path,
        'The default export has to be a check, { id, *judge(trace) { … } }, or a list of them.',
      );
    const file = shownPath(module.path);
    const { judge, source = { spec: 'House rule', section: file }, ...stated } = module.parse(CHECK_FORMAT, path);
    const where = `${file}:${module.lineOf([...path, 'judge'])}`;
    return {
      path,
      check: { ...stated, source, own: true, judge: guarded(judge.bind(at(module.value, ...path)), where) },
    };
  });
}
