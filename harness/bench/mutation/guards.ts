import MagicString from 'magic-string';
import { calledBy, functionAround, initialValueOf, isFunction, nameOf, type Place, parsed, within } from './syntax.ts';

/** A condition that leads to a refusal. Its mutant never has the refusing value. */
export interface Guard {
  /** The file, the function and the condition, none of which changes when lines move. */
  id: string;
  file: string;
  start: number;
  end: number;
  refusesOn: boolean;
}

type Condition = [test: Place, refusesOn: boolean];

const ERROR_STATUS =
  /^([45]\d\d|['"](error|declined|incomplete|requires_escalation|TASK_STATE_(FAILED|REJECTED|AUTH_REQUIRED))['"])$/;
const NOTHING = /^(undefined|null|false)$/;

/** A throw, an error status that is given rather than compared, or OAuth's way to say no. */
function isRefusal({ node, parent, text }: Place): boolean {
  if (node.type === 'ThrowStatement') return true;
  if (node.type === 'Property') return parent?.node.type === 'ObjectExpression' && /^(error:|active: false)/.test(text);
  const holder = parent?.node.type ?? '';
  const given =
    holder === 'Property'
      ? /^(status|state|type):/.test(parent?.text ?? '')
      : /^(CallExpression|ConditionalExpression|ReturnStatement)$/.test(holder);
  return node.type === 'Literal' && given && ERROR_STATUS.test(text);
}

function isChoice({ node }: Place): boolean {
  return node.type === 'IfStatement' || node.type === 'ConditionalExpression';
}

function alwaysRefuses(place: Place, refusals: ReadonlySet<Place>): boolean {
  const refuses = (one: Place): boolean => alwaysRefuses(one, refusals);
  if (isChoice(place)) return place.children.length === 3 && place.children.slice(1).every(refuses);
  if (isFunction(place) || place.node.type === 'LogicalExpression') return false;
  return refusals.has(place) || place.children.some(refuses);
}

/** The nearest conditions on the way to a refusal. There are none in a function that always refuses. */
function conditionsOf(place: Place, refusals: ReadonlySet<Place>): Condition[] {
  const { parent } = place;
  const [first] = parent?.children ?? [];
  if (!parent || !first || isFunction(parent)) return [];
  const { node, children } = parent;
  if (node.type === 'LogicalExpression' && place !== first) return [[first, node.operator === '&&']];
  // A choice between two refusals guards nothing.
  if (isChoice(parent) && place !== first && !alwaysRefuses(parent, refusals)) {
    const returned = parent.parent?.node.type === 'ReturnStatement';
    return [[first, place === children[1]], ...(returned ? conditionsOf(parent, refusals) : [])];
  }
  if (node.type === 'BlockStatement') {
    const earlier = children.slice(0, children.indexOf(place)).findLast((one) => one.node.type === 'IfStatement');
    const [test, branch] = earlier?.children ?? [];
    if (test && branch?.node.type === 'ReturnStatement' && !alwaysRefuses(branch, refusals)) return [[test, false]];
  }
  return conditionsOf(parent, refusals);
}

function isCaught({ node, parent }: Place): boolean {
  return node.type === 'CatchClause' || (parent !== undefined && isCaught(parent));
}

/** To call a function that always refuses is to refuse. */
function refusalsIn(places: readonly Place[], functions: readonly Place[]): Set<Place> {
  const refusals = new Set(places.filter(isRefusal));
  for (const refusal of refusals) {
    const around = functionAround(refusal);
    if (!around || isCaught(refusal) || conditionsOf(refusal, refusals).length > 0) continue;
    for (const call of places) if (calledBy(call, functions) === around) refusals.add(call);
  }
  return refusals;
}

/** Why a function gives nothing, where its caller refuses on nothing. */
function reasonsForNothing(called: Place): Condition[] {
  const results = within(called)
    .filter((one) => one.node.type === 'ReturnStatement' && functionAround(one) === called && !isCaught(one))
    .flatMap(({ children }) => children)
    .flatMap((one) => (one.node.type === 'ConditionalExpression' ? one.children.slice(1) : one));
  return results.flatMap((result): Condition[] => {
    if (NOTHING.test(result.text)) return conditionsOf(result, new Set()).slice(0, 1);
    return /^(Logical|Binary)Expression$/.test(result.node.type) ? [[result, false]] : [];
  });
}

/** Splits a condition into the parts that are each enough for the refusal, through constants and calls. */
function partsOf([test, refusesOn]: Condition, functions: readonly Place[]): Condition[] {
  const { node, children } = test;
  const each = (conditions: Condition[]): Condition[] => conditions.flatMap((one) => partsOf(one, functions));
  if (node.type === 'UnaryExpression' && node.operator === '!') return each(children.map((one) => [one, !refusesOn]));
  if (node.type === 'LogicalExpression' && node.operator === (refusesOn ? '||' : '&&'))
    return each(children.map((one) => [one, refusesOn]));
  const value = initialValueOf(test) ?? test;
  if (value !== test && value.node.type === 'LogicalExpression' && value.node.operator === '&&' && !refusesOn)
    return each([[value, refusesOn]]);
  const called = refusesOn ? undefined : calledBy(value, functions);
  const own = functionAround(test);
  return [[test, refusesOn], ...(called && called !== own ? each(reasonsForNothing(called)) : [])];
}

function namedAround(place: Place): string {
  const around = functionAround(place);
  return around ? (nameOf(around) ?? namedAround(around)) : '';
}

/** The guards of one program, whose sources are given by file name. */
export function guardsIn(sources: ReadonlyMap<string, string>): Guard[] {
  const places = [...sources].flatMap(([file, source]) => within(parsed(file, source)));
  const functions = places.filter((one) => isFunction(one) && nameOf(one));
  const refusals = refusalsIn(places, functions);
  const conditions = new Map(
    [...refusals]
      .filter((refusal) => !isCaught(refusal))
      .flatMap((refusal) => conditionsOf(refusal, refusals))
      .flatMap((condition) => partsOf(condition, functions)),
  );
  const seen = new Map<string, number>();
  return places.flatMap((place) => {
    const { file, node, text } = place;
    const refusesOn = conditions.get(place);
    // This only words a refusal that was decided elsewhere.
    if (refusesOn === undefined || text.includes(' instanceof ')) return [];
    const name = `${file} ${namedAround(place)}: ${refusesOn ? 'if' : 'unless'} ${text.replace(/\s+/g, ' ')}`;
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return { id: count > 1 ? `${name} (${count})` : name, file, start: node.start, end: node.end, refusesOn };
  });
}

/** A source whose guards each pass through the global `throughGuard(id, refusesOn, value)`. */
export function instrumented(source: string, guards: readonly Guard[]): string {
  const edited = new MagicString(source);
  for (const { id, start, end, refusesOn } of guards)
    edited.appendRight(start, `throughGuard(${JSON.stringify(id)}, ${refusesOn}, `).prependLeft(end, ')');
  return edited.toString();
}
