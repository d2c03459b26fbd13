import { RE2JS } from 're2js';
import { messageOf } from '../../core/errors.ts';

/** A match costs up to the size of the program for each character. Both are known beforehand. */
interface LinearPattern {
  size: number;
  test(text: string): boolean;
}

type Translated = LinearPattern | { why: string };

const LONGEST = 5000;
const MOST_INSTRUCTIONS = 500_000;

/** The indexes of the `|` outside every group, and of the `)` that close the outermost groups. */
function outermost(source: string, sign: '|' | ')'): number[] {
  const found: number[] = [];
  let [depth, inClass] = [0, false];
  for (let index = 0; index < source.length; index++) {
    const character = source[index];
    if (character === '\\') index++;
    else if (inClass || character === '[') inClass = character !== ']';
    else {
      depth += Number(character === '(') - Number(character === ')');
      if (character === sign && depth === 0) found.push(index);
    }
  }
  return found;
}

/** RE2 has no lookahead. Schema generators put theirs right after `^`, where each is a pattern of its own. */
function conditionsOf(source: string): { source: string; matches: boolean }[] {
  const [end] = outermost(source, ')');
  if (!/^\^\(\?[=!]/.test(source) || !end || outermost(source, '|').length > 0) return [{ source, matches: true }];
  return [
    { source: `^(?:${source.slice(4, end)})`, matches: source[3] === '=' },
    ...conditionsOf(`^${source.slice(end + 1)}`),
  ];
}

/** An ECMAScript pattern for an engine that never backtracks, or why that engine cannot take it. */
function linearPattern(source: string): Translated {
  if (source.length > LONGEST) return { why: `it has more than ${LONGEST} characters` };
  try {
    const conditions = conditionsOf(source).map(({ source: part, matches }) => ({
      program: RE2JS.compile(RE2JS.translateRegExp(new RegExp(part, 'u')), RE2JS.LOOKBEHINDS),
      matches,
    }));
    return {
      size: conditions.reduce((sum, { program }) => sum + program.programSize(), 0),
      test: (text) => conditions.every(({ program, matches }) => program.test(text) === matches),
    };
  } catch (error) {
    return { why: messageOf(error).replace('error parsing regexp: ', '') };
  }
}

/** Compiles each pattern of one schema once. A short pattern can make a large program, so their sum has a limit. */
export function patternCache(): (source: string) => Translated {
  const known = new Map<string, Translated>();
  let instructions = 0;
  return (source) => {
    const met = known.get(source);
    if (met) return met;
    const pattern =
      instructions > MOST_INSTRUCTIONS ? { why: "the schema's patterns are too large" } : linearPattern(source);
    if ('size' in pattern) instructions += pattern.size;
    known.set(source, pattern);
    return pattern;
  };
}
