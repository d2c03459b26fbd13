import { at, type JsonPath } from '@seamline/protocols/json';
import { unknownMembers } from '@seamline/protocols/shape';
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { messageOf, UsageError } from '../errors.ts';
import { unknownWord } from '../spelling.ts';
import { readUserFile, shownPath } from './user-file.ts';

const LIMIT_BYTES = 1024 * 1024;
const NO_BREAK_SPACE = 'has a no-break space where YAML needs a plain one.';

/** A YAML file that can say on which line each of its values stands. */
export interface YamlFile {
  path: string;
  value: unknown;
  lineOf(path: JsonPath): number;
  /** An error that reads `file:line: message`. */
  mistake(path: JsonPath, message: string): UsageError;
  /** Parses the value at a path, and throws the first mistake in it. */
  parse<Schema extends z.ZodType>(schema: Schema, path?: JsonPath): z.output<Schema>;
}

function explain(issue: z.core.$ZodIssue, value: unknown): string {
  const key = issue.path.findLast((one) => typeof one === 'string');
  const name = key ? `"${key}"` : 'This';
  if (value === undefined) return `${name} is missing.`;
  if (issue.code === 'invalid_value') return unknownWord('value', String(value), issue.values.map(String));
  if (issue.code !== 'invalid_type') return `${name}: ${issue.message}`;
  // Such a key and its value are valid YAML, as one text.
  if (typeof value === 'string' && value.includes(':\u00a0')) return `${name} ${NO_BREAK_SPACE}`;
  const expected = { object: 'a mapping', record: 'a mapping', array: 'a list', string: 'text', int: 'a whole number' };
  const quotes = issue.expected === 'string' && typeof value !== 'object' ? ' Put it in quotes.' : '';
  return `${name} should be ${at(expected, issue.expected) ?? `a ${issue.expected}`}.${quotes}`;
}

function mistakeAt(path: string, line: number, message: string): UsageError {
  return new UsageError(`${shownPath(path)}:${line}: ${message}`);
}

export function readYamlFile(path: string): YamlFile {
  return parseYaml(path, readUserFile(path, LIMIT_BYTES));
}

/** `path` is what messages call the text. */
export function parseYaml(path: string, written: string): YamlFile {
  // YAML counts a lone CR as a line break, and the library does not.
  const text = written.replace(/\r(?!\n)/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const mistakeOn = (line: number, message: string): UsageError => mistakeAt(path, line, message);
  const pasted = text.search(/^[ -]*(\u00a0|[\w.]+:\u00a0)/m);
  if (pasted >= 0 && (document.errors.length > 0 || /^\w+:\u00a0/.test(text.slice(pasted))))
    throw mistakeOn(lineCounter.linePos(pasted).line, `This line ${NO_BREAK_SPACE}`);
  const [flaw] = document.errors;
  if (flaw) throw mistakeOn(lineCounter.linePos(flaw.pos[0]).line, `This is not valid YAML. ${flaw.message}.`);
  visit(document, {
    Alias(_, { source, range }, ancestors) {
      if (ancestors.some((node) => isNode(node) && node.anchor === source))
        throw mistakeOn(
          lineCounter.linePos(range?.[0] ?? 0).line,
          `*${source} stands inside the value that it repeats.`,
        );
    },
  });

  function lineOf(keys: JsonPath): number {
    const parent = document.getIn(keys.slice(0, -1), true);
    const pair = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === keys.at(-1))
      : undefined;
    const node = pair?.key ?? document.getIn(keys, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return keys.length > 0 ? lineOf(keys.slice(0, -1)) : 1;
  }

  function toValue(): unknown {
    try {
      return document.toJS();
    } catch (error) {
      throw mistakeOn(1, `This is not valid YAML. ${messageOf(error)}.`);
    }
  }

  const file: YamlFile = {
    path,
    value: toValue(),
    lineOf,
    mistake: (keys, message) => mistakeAt(path, lineOf(keys), message),
    parse(schema, base = []) {
      const value = at(file.value, ...base);
      // Compiling a schema takes longer than the few values of a file do.
      const { data, error } = schema.safeParse(value, { jitless: true });
      if (!error) return data;
      // A misspelt key also makes the right one seem missing, and the spelling is the more useful thing to hear.
      const stray = error.issues.find((issue) => issue.code === 'unrecognized_keys');
      if (stray) {
        const keys = [...stray.path, stray.keys[0] ?? ''];
        const member = unknownMembers(schema, value).find((one) => one.path.join() === keys.join());
        throw file.mistake([...base, ...keys], unknownWord('key', String(keys.at(-1)), member?.absent ?? []));
      }
      const [issue] = error.issues;
      throw file.mistake(
        [...base, ...(issue?.path ?? [])],
        issue ? explain(issue, at(value, ...issue.path)) : error.message,
      );
    },
  };
  return file;
}

/** Gives whatever `work` throws the file and line of a place. */
export function located<Result>(file: YamlFile, path: JsonPath, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw file.mistake(path, messageOf(error));
  }
}

export function requireKnown(
  file: YamlFile,
  path: JsonPath,
  kind: string,
  word: string,
  known: readonly string[],
): void {
  if (!known.includes(word)) throw file.mistake(path, unknownWord(kind, word, known));
}
