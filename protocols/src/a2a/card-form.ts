import * as z from 'zod';
import { isObject, type JsonObject, objectAt } from '../json.ts';
import { unwrap } from '../shape.ts';
import { agentCard, explicitPresence } from './card.ts';

function isDefault(value: unknown): boolean {
  return value === '' || value === false || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

/** Protobuf presence: a default counts as absent, unless the member is required, explicit or a message. */
function isAbsent(member: z.core.$ZodType, value: unknown): boolean {
  const implicit = member instanceof z.ZodOptional && !explicitPresence.has(member);
  return value === null || (implicit && !(unwrap(member) instanceof z.ZodObject) && isDefault(value));
}

/** What becomes of a member that the card's schema does not name. `snake` first tries it as a snake_case spelling. */
export type Strangers = 'keep' | 'drop' | 'snake';

function withoutDefaults(schema: z.core.$ZodType, value: unknown, strangers: Strangers): unknown {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item) => withoutDefaults(inner.element, item, strangers));
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value);
  if (inner instanceof z.ZodRecord) {
    return Object.fromEntries(entries.map(([key, item]) => [key, withoutDefaults(inner.valueType, item, strangers)]));
  }
  // An object without members of its own, such as `params`, is free-form.
  if (!(inner instanceof z.ZodObject) || Object.keys(inner.shape).length === 0) return value;
  return Object.fromEntries(
    entries.flatMap(([written, item]) => {
      const key = strangers === 'snake' ? written.replace(/_(.)/g, (_, letter) => letter.toUpperCase()) : written;
      if (!Object.hasOwn(inner.shape, key)) return strangers === 'keep' ? [[key, item]] : [];
      return isAbsent(inner.shape[key], item) ? [] : [[key, withoutDefaults(inner.shape[key], item, strangers)]];
    }),
  );
}

export function withoutSignatures({ signatures: _, ...signed }: JsonObject): JsonObject {
  return signed;
}

/** What a card's signature covers (§8.4.1), made from the JSON as received. */
export function payloadOf(card: JsonObject, strangers: Strangers = 'keep'): JsonObject {
  return objectAt(withoutDefaults(agentCard, withoutSignatures(card), strangers));
}
