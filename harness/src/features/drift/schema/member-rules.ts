import { breaking, type Change, compatible } from '../change.ts';
import { alike } from './alike.ts';
import { type Alternative, conjunction, memberSchemas, requiredBy } from './alternatives.ts';
import { closureOf, listed, type Schema, subschemas } from './graph.ts';
import { TYPES } from './keywords.ts';
import type { Comparison, Rule } from './rule.ts';
import { bothAllow } from './value-rules.ts';

const CONDITIONS = ['not', 'if', 'then', 'else'];

function keysUnder(schemas: readonly Schema[], keyword: string): string[] {
  return [...new Set(schemas.flatMap((schema) => [...subschemas(schema, keyword).keys()]))];
}

/** The members that `unevaluatedProperties` leaves alone. Undefined if that depends on the value. */
function evaluatedBy(schema: Schema): string[] | undefined {
  const family = closureOf([schema], ['allOf']);
  const varying = ['anyOf', 'oneOf', 'if', 'patternProperties', 'additionalProperties'];
  const varies = (one: Schema): boolean =>
    varying.some((keyword) => one.subschemas.has(keyword)) ||
    one.texts.has('$ref') ||
    (one !== schema && one.subschemas.has('unevaluatedProperties'));
  return family.some(varies) ? undefined : keysUnder(family, 'properties');
}

/** What `unevaluatedProperties` is certain to demand of a member, or without a name of the undeclared ones. */
function unevaluated(schema: Schema, name?: string): Schema[] {
  const demanded = listed(schema, 'unevaluatedProperties');
  const evaluated = demanded.length > 0 ? evaluatedBy(schema) : undefined;
  return evaluated && !evaluated.some((one) => one === name) ? demanded : [];
}

function refuses(schemas: readonly Schema[]): boolean {
  return conjunction(schemas).types.length === 0;
}

function* declaredChanges(before: Alternative, after: Alternative, { strict, changes }: Comparison): Iterable<Change> {
  const [had, has] = [keysUnder(before.parts, 'properties'), keysUnder(after.parts, 'properties')];
  const [declared, declares] = [new Set(had), new Set(has)];
  const [needed, needs] = [requiredBy(before), requiredBy(after)];
  const conditional = closureOf(
    before.parts.flatMap((part) => CONDITIONS.flatMap((keyword) => listed(part, keyword))),
    [...CONDITIONS, 'allOf', 'anyOf', 'oneOf'],
  );
  const mentioned = new Set([
    ...had,
    ...needed,
    ...keysUnder(conditional, 'properties'),
    ...requiredBy({ parts: conditional }),
  ]);
  const invites = before.parts.some((part) =>
    ['additionalProperties', 'patternProperties', 'unevaluatedProperties', 'propertyNames'].some((keyword) =>
      part.subschemas.has(keyword),
    ),
  );
  for (const name of new Set([...had, ...has, ...needed, ...needs])) {
    const path = `.${name}`;
    const old = before.parts.flatMap((part) => [...memberSchemas(part, name), ...unevaluated(part, name)]);
    const now = after.parts.flatMap((part) => [
      ...[subschemas(part, 'properties').get(name) ?? listed(part, 'additionalProperties')].flat(),
      ...unevaluated(part, name),
    ]);
    // A caller has no reason to send a member of which the schema said nothing.
    const unsent =
      !declared.has(name) && (refuses(old) || !(strict || invites || before.choices || mentioned.has(name)));
    const dropped = declared.has(name) && !declares.has(name) && !refuses(old);
    if (needs.has(name) && !needed.has(name)) {
      yield breaking(path, declared.has(name) ? 'is now required' : 'is new, and required');
    } else if (dropped && !strict && after.types.length < TYPES.length) {
      // Even if it is still accepted, it no longer does anything.
      yield breaking(path, 'was removed');
      continue;
    } else if (declares.has(name) && !declared.has(name) && !needs.has(name) && !strict)
      yield compatible(path, 'is new, and optional');
    else if (needed.has(name) && !needs.has(name)) yield compatible(path, 'is no longer required');
    if (!unsent && (declared.has(name) || declares.has(name))) yield* changes(path, old, now);
  }
}

function* undeclaredChanges(before: Alternative, after: Alternative, { changes }: Comparison): Iterable<Change> {
  const [had, has] = [keysUnder(before.parts, 'patternProperties'), keysUnder(after.parts, 'patternProperties')];
  const matching = ({ parts }: Alternative, pattern: string): Schema[] =>
    parts.flatMap((part) => subschemas(part, 'patternProperties').get(pattern) ?? []);
  const others = (parts: Schema[]): Schema[] =>
    parts.flatMap((part) => [...listed(part, 'additionalProperties'), ...unevaluated(part)]);
  for (const pattern of has) yield* changes(`./${pattern}/`, matching(before, pattern), matching(after, pattern));

  const limiting = after.parts.filter((part) => others([part]).length > 0);
  for (const pattern of had) {
    const lacking = limiting.filter((part) => !subschemas(part, 'patternProperties').has(pattern));
    if (lacking.length > 0) yield* changes(`./${pattern}/`, matching(before, pattern), others(lacking));
  }
  const [old, now] = [others(before.parts), others(after.parts)];
  if (refuses(now) && !refuses(old)) yield breaking('', 'no longer accepts other members');
  else if (refuses(old) && !refuses(now)) yield compatible('', 'now accepts other members');
  else yield* changes('.*', old, now);

  const names = ({ parts }: Alternative): Schema[] => parts.flatMap((part) => listed(part, 'propertyNames'));
  yield* changes(' (the names of its members)', names(before), names(after));
  for (const part of after.parts) {
    if (
      part.subschemas.has('unevaluatedProperties') &&
      !evaluatedBy(part) &&
      !before.parts.some((one) => alike(one, part))
    )
      yield breaking('', 'has changed, and its "unevaluatedProperties" may now refuse other members');
  }
}

export const memberChanges: Rule = (before, after, comparison) =>
  bothAllow(before, after, 'object')
    ? [...declaredChanges(before, after, comparison), ...undeclaredChanges(before, after, comparison)]
    : [];
