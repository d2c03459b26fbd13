import { isObject } from '@seamline/protocols/json';
import { records } from '@seamline/protocols/records';
import type { ValidateFunction } from 'ajv/dist/2020.js';
import { messageOf } from '../errors.ts';

export type Compiled = { validate: ValidateFunction } | { flaw: string };

const compiled = records<Promise<Compiled>>();

async function compile(schema: unknown): Promise<Compiled> {
  if (!isObject(schema)) return { flaw: 'it is not an object' };
  const { Ajv2020 } = (await import('ajv/dist/2020.js')).default as unknown as typeof import('ajv/dist/2020.js');
  // Browsers put regular expressions in `format`, and 19.99 is a multiple of 0.01 only to some precision.
  const ajv = new Ajv2020({
    strict: false,
    validateFormats: false,
    multipleOfPrecision: 8,
    meta: false,
    validateSchema: false,
  });
  try {
    return { validate: ajv.compile(schema) };
  } catch (error) {
    return { flaw: messageOf(error) };
  }
}

/** Compiles a JSON Schema that a target declares. Each gets an Ajv of its own, so that their `$id`s cannot clash. */
export function declaredSchema(schema: unknown): Promise<Compiled> {
  const text = JSON.stringify(schema);
  const entry = compiled.get(text) ?? compile(schema);
  compiled.set(text, entry);
  return entry;
}
