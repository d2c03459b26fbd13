import * as z from 'zod';
import { isObject, type JsonObject } from '../json.ts';
import { unwrap } from '../shape.ts';
import { jcs } from '../signatures/keys.ts';
import { agentCard, explicitPresence } from './card.ts';

function isDefault(value: unknown): boolean {
  return value === '' || value === false || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

/** Protobuf presence: a default counts as absent, unless the member is required, explicit or a message. */
function isAbsent(member: z.core.$ZodType, value: unknown): boolean {
  const implicit = member instanceof z.ZodOptional && !explicitPresence.has(member);
  return value === null || (implicit && !(unwrap(member) instanceof z.ZodObject) && isDefault(value));
}

function withoutDefaults(schema: z.core.$ZodType, value: unknown): unknown {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item) => withoutDefaults(inner.element, item));
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value);
  if (inner instanceof z.ZodRecord) {
    return Object.fromEntries(entries.map(([key, item]) => [key, withoutDefaults(inner.valueType, item)]));
  }
  if (!(inner instanceof z.ZodObject)) return value;
  return Object.fromEntries(
    entries.flatMap(([key, item]) => {
      if (!Object.hasOwn(inner.shape, key)) return [[key, item]];
      return isAbsent(inner.shape[key], item) ? [] : [[key, withoutDefaults(inner.shape[key], item)]];
    }),
  );
}

/** The text that a card's signature covers (§8.4.1), made from the JSON as received. */
export function specForm(card: JsonObject): string {
  const { signatures: _, ...signed } = card;
  return jcs(withoutDefaults(agentCard, signed));
}
