import { isObject, sortedJson } from '@seamline/protocols/json';
import { records } from '@seamline/protocols/records';
import type { Matches } from '@seamline/protocols/webmcp/inputs';
import type { CodeKeywordDefinition, ErrorObject, FuncKeywordDefinition } from 'ajv/dist/2020.js';
import { messageOf } from '../../core/errors.ts';

/** `valid` is undefined, and `untested` says why, if the value could not be judged in bounded time. */
export interface Validation {
  valid?: boolean;
  error?: ErrorObject;
  untested?: string;
}

export type Compiled = { judge(value: unknown): Validation; matches: Matches } | { flaw: string };

/** What one validation may spend. A step is a keyword applied to a value, or about as much work on a pattern. */
const MOST_STEPS = 1_000_000;
const MATCHING_PER_STEP = 50;

const compiled = records<Promise<Compiled>>();

/** Ajv's own compares every item with every other. */
const uniqueItems: FuncKeywordDefinition = {
  keyword: 'uniqueItems',
  type: 'array',
  schemaType: 'boolean',
  errors: false,
  error: { message: 'must NOT have duplicate items' },
  validate: (unique: boolean, items: unknown[]) => !unique || new Set(items.map(sortedJson)).size === items.length,
};

async function compile(schema: unknown, text: string): Promise<Compiled> {
  if (!isObject(schema)) return { flaw: 'it is not an object' };
  const { Ajv2020, _ } = (await import('ajv/dist/2020.js')).default as unknown as typeof import('ajv/dist/2020.js');
  const patterns = /"pattern(Properties)?":/.test(text)
    ? (await import('./linear-pattern.ts')).patternCache()
    : undefined;

  let [steps, allowed] = [0, MOST_STEPS];
  function spend(cost = 1): void {
    steps += cost;
    if (steps <= allowed) return;
    // A schema is asked about hundreds of values, and must not use up the whole limit on each.
    allowed = MOST_STEPS / 100;
    throw new Error('it takes too many steps');
  }

  function test(source: string, value: string): boolean {
    const pattern = patterns?.(source);
    if (!pattern || 'why' in pattern)
      throw new Error(`its pattern /${source.slice(0, 80)}/ cannot be run in linear time (${pattern?.why})`);
    spend((pattern.size * (value.length + 1)) / MATCHING_PER_STEP);
    return pattern.test(value);
  }

  function regExp(source: string, flags: string): { test(value: string): boolean; toString(): string } {
    // This throws for what is no pattern at all, and runs nothing. Ajv tells patterns apart by their text.
    const written = String(new RegExp(source, flags));
    return { test: (value) => test(source, value), toString: () => written };
  }

  function bounded(work: () => Validation): Validation {
    steps = 0;
    try {
      return work();
    } catch (error) {
      return { untested: error instanceof RangeError ? 'its references lead in a circle' : messageOf(error) };
    }
  }
  const matches: Matches = (source, value) => bounded(() => ({ valid: test(source, value) })).valid === true;

  // Browsers put regular expressions in `format`, and 19.99 is a multiple of 0.01 only to some precision.
  const ajv = new Ajv2020({
    strict: false,
    validateFormats: false,
    multipleOfPrecision: 8,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { regExp: Object.assign(regExp, { code: 'regExp' }) },
  });
  ajv.removeKeyword('uniqueItems').addKeyword(uniqueItems);
  // References that share their targets can lead to one of them by exponentially many paths.
  for (const rule of Object.values(ajv.RULES.all)) {
    if (typeof rule !== 'object' || !('code' in rule.definition)) continue;
    const { code } = rule.definition;
    const counted: CodeKeywordDefinition['code'] = (context, type) => {
      context.gen.code(_`${context.gen.scopeValue('func', { ref: spend })}()`);
      code(context, type);
    };
    rule.definition = { ...rule.definition, code: counted };
  }

  try {
    // With `$async`, which is Ajv's own, a refusal would be a rejected promise.
    const validate = ajv.compile({ ...schema, $async: false });
    const judge = (value: unknown): Validation =>
      bounded(() => (validate(value) ? { valid: true } : { valid: false, error: validate.errors?.[0] }));
    return { judge, matches };
  } catch (error) {
    if (error instanceof RangeError) return { judge: () => ({ untested: 'its references lead too deep' }), matches };
    return { flaw: messageOf(error) };
  }
}

/** Compiles a JSON Schema that a target declares. Each gets an Ajv of its own, so that their `$id`s cannot clash. */
export function declaredSchema(schema: unknown): Promise<Compiled> {
  const text = JSON.stringify(schema);
  const entry = compiled.get(text) ?? compile(schema, text);
  compiled.set(text, entry);
  return entry;
}
