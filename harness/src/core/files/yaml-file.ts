import { at, type JsonPath } from '@seamline/protocols/json';
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { messageOf, UsageError } from '../errors.ts';
import { unknownWord } from '../spelling.ts';
import { firstMistake, NO_BREAK_SPACE } from './mistake.ts';
import { readUserFile, shownPath } from './user-file.ts';

const LIMIT_BYTES = 1024 * 1024;
/** What stands before the bracket of a variable or a JSONPath. */
const UNQUOTED = /\$[\w.]*$/;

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
  if (flaw) {
    const { line } = lineCounter.linePos(flaw.pos[0]);
    const unquoted = UNQUOTED.exec(text.slice(0, flaw.pos[0]))?.[0];
    const advice =
      unquoted &&
      /[{[]/.test(text.charAt(flaw.pos[0])) &&
      `Inside { } or [ ], put quotes around ${unquoted === '$' ? 'a variable' : 'a JSONPath with brackets'}`;
    throw mistakeOn(line, `This is not valid YAML. ${advice || flaw.message}.`);
  }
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

  return valueWithLines(path, toValue(), lineOf);
}

/** Any value that a user wrote, with the way to find its lines. */
export function valueWithLines(path: string, written: unknown, lineOf: YamlFile['lineOf']): YamlFile {
  const file: YamlFile = {
    path,
    value: written,
    lineOf,
    mistake: (keys, message) => mistakeAt(path, lineOf(keys), message),
    parse(schema, base = []) {
      const value = at(file.value, ...base);
      // Compiling a schema takes longer than the few values of a file do.
      const { data, error } = schema.safeParse(value, { jitless: true });
      if (!error) return data;
      const mistake = firstMistake(schema, value, error);
      throw file.mistake([...base, ...mistake.path], mistake.message);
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
