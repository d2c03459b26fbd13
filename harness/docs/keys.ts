import * as z from 'zod';
import { code, sentence, table } from './markdown.ts';

export type Schema = z.core.JSONSchema.JSONSchema;

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;

export function schemaOf(shape: z.ZodType): Schema {
  return z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' });
}

export function membersOf({ properties = {} }: Schema): [string, Schema][] {
  return Object.entries(properties).flatMap(([name, one]) => (isSchema(one) ? [[name, one] as [string, Schema]] : []));
}

/** The schema with all that it may be or list. */
function formsOf(schema: Schema): Schema[] {
  return [schema, ...[schema.anyOf ?? [], schema.items].flat().filter(isSchema).flatMap(formsOf)];
}

const PLAIN: Record<string, string> = { string: 'text', integer: 'number', number: 'number', boolean: 'true or false' };

/** A mapping shows only its own keys, and a long list of forms or keys is left to the rows or the editor. */
export function takes(schema: Schema): string {
  const { anyOf, items, type, additionalProperties: each } = schema;
  const words = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (words) return words.map((word) => code(String(word))).join(', ');
  if (anyOf) return anyOf.length > 3 ? 'mappings' : [...new Set(anyOf.map(takes))].join(' or ');
  if (type === 'array') return isSchema(items) && takes(items) !== 'any' ? `list of ${takes(items)}` : 'list';
  if (type !== 'object')
    return (
      [type ?? []]
        .flat()
        .map((one) => PLAIN[one] ?? one)
        .join(' or ') || 'any'
    );
  const names = membersOf(schema).map(([name]) => name);
  if (names.length > 0) return names.length > 10 ? 'mapping' : code(`{${names.join(', ')}}`);
  return isSchema(each) && takes(each) !== 'any' ? `names, each with ${takes(each)}` : 'mapping';
}

function meaningOf({ description, default: usual }: Schema): string {
  const plain = ['string', 'number'].includes(typeof usual) && description;
  return sentence(description) + (plain ? ` The default is ${code(String(usual))}.` : '');
}

/** A row for each key that has a description, at any depth. The others show in their parent's value. */
export function keyRows(schema: Schema, prefix = '', stopAt: readonly string[] = []): string[][] {
  const members = new Map(formsOf(schema).flatMap(membersOf));
  return [...members].flatMap(([name, one]) => [
    ...(one.description ? [[code(prefix + name), takes(one), meaningOf(one)]] : []),
    ...(stopAt.includes(name) ? [] : keyRows(one, `${prefix}${name}.`, stopAt)),
  ]);
}

export function keyTable(rows: readonly string[][]): string {
  return table(['Key', 'Value', 'Meaning'], rows);
}
