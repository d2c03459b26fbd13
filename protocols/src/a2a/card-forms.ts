import { at, isObject, type JsonObject, type JsonPath, pointer } from '../json.ts';
import { jcs } from '../signatures/keys.ts';
import { payloadOf, withoutSignatures } from './card-form.ts';
import { pythonJson, upgraded } from './card-form-python.ts';

/** The spec's canonical form of a card, and those that SDKs sign instead. */
export const CARD_FORMS = ['spec', 'js-sdk', 'js-sdk-object', 'python-sdk', 'as-served'] as const;
export type CardForm = (typeof CARD_FORMS)[number];

/** Drops empty values from the leaves up. What is dropped becomes `undefined`, so that lists keep their indexes. */
function pruned(value: unknown): unknown {
  if (value === '' || value === null) return undefined;
  if (typeof value !== 'object') return value;
  const entries = Object.entries(value).map(([key, item]) => [key, pruned(item)]);
  if (entries.every(([, item]) => item === undefined)) return undefined;
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function compact(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== undefined).map(compact);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, compact(item)]])),
  );
}

const KEPT: Record<CardForm, (card: JsonObject) => unknown> = {
  spec: (card) => payloadOf(card),
  'js-sdk': (card) => pruned(payloadOf(card, 'drop')),
  'js-sdk-object': (card) => pruned({ ...payloadOf(card, 'drop'), securitySchemes: null }),
  'python-sdk': (card) => pruned(payloadOf(upgraded(card), 'snake')),
  'as-served': withoutSignatures,
};

/** The text that is signed. It throws for a card that RFC 8785 cannot write. */
export function canonicalCard(card: JsonObject, form: CardForm): string {
  return (form === 'python-sdk' ? pythonJson : jcs)(compact(KEPT[form](card) ?? {}));
}

function missing(whole: unknown, kept: unknown, path: JsonPath): string[] {
  if (typeof whole !== 'object' || whole === null || kept === undefined) return whole === kept ? [] : [pointer(path)];
  return Object.entries(whole).flatMap(([key, item]) => missing(item, at(kept, key), [...path, key]));
}

/** JSON Pointers to what the spec would have signed, and this form leaves out. */
export function uncoveredBy(card: JsonObject, form: CardForm): string[] {
  return missing(payloadOf(form === 'python-sdk' ? upgraded(card) : card), KEPT[form](card) ?? {}, []).sort();
}
