import { at, isObject, type JsonObject, listAt, objectAt, stringAt } from '../json.ts';
import type { Direction } from './model/schemas.ts';

function visibilityOf(annotation: unknown, verb: string): unknown {
  const stated = isObject(annotation) && !annotation.transition ? annotation[verb] : annotation;
  return stringAt(stated, 'transition', 'from') ?? stated;
}

/**
 * Resolves `ucp_request` or `ucp_response` on the properties of one schema, in place [overview > Schema Composition].
 * `verb` is `create`, `read`, `update` or `complete`.
 */
export function applyAnnotations(schema: JsonObject, direction: Direction, verb: string): void {
  const properties = objectAt(schema, 'properties');
  for (const [name, property] of Object.entries(properties)) {
    const visibility = visibilityOf(at(property, `ucp_${direction}`), verb);
    if (visibility === undefined) continue;
    const others = listAt(schema, 'required').filter((one) => one !== name);
    schema.required = visibility === 'required' ? [...others, name] : others;
    if (visibility === 'omit') delete properties[name];
  }
}
