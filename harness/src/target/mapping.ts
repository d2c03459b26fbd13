import { isObject, objectAt } from '@seamline/protocols/json';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { reportsFailure, toolValue } from '@seamline/protocols/webmcp/tool';
import { select } from '../json-path.ts';
import { fillIn } from '../scenario/variables.ts';
import type { Target } from './target.ts';

const QUERY = /^\$($|[.[])/;

/** `12.5` with 2 decimals is 1250. It shifts digits, because multiplying a float would not be exact. */
function minorUnits(value: unknown, decimals: unknown): number | undefined {
  const [digits] = /-?\d+(\.\d+)?/.exec(String(value).replace(/,(?=\d{3}\b)/g, '')) ?? [];
  return digits && !/\d,\d\d?\b/.test(String(value)) ? Math.round(Number(`${digits}e${decimals ?? 2}`)) : undefined;
}

/** Builds a document from a template whose JSONPaths read `source`. docs/config.md has the forms. */
function reshape(template: unknown, source: unknown): unknown {
  if (typeof template === 'string') return QUERY.test(template) ? select(template, source)[0]?.value : template;
  if (Array.isArray(template)) return template.map((item) => reshape(item, source));
  if (!isObject(template)) return template;
  const { $each, $major, ...members } = template;
  if (typeof $each === 'string') return select($each, source).map(({ value }) => reshape(members, value));
  if ($major !== undefined) return minorUnits(reshape($major, source), members.decimals);
  return Object.fromEntries(Object.entries(members).map(([name, member]) => [name, reshape(member, source)]));
}

/** The foreign page's tool, and the input for it, that stand for a step's. */
export function mappedCall(name: string, input: object, target: Target | undefined): { name: string; input: object } {
  const mapping = target?.page && target.config.tools[name];
  if (!mapping) return { name, input };
  const mapped = mapping.with && objectAt(fillIn(mapping.with, { with: input, shop: target.shop }));
  return { name: mapping.tool ?? name, input: mapped ?? input };
}

/** A foreign tool's output under UCP's member names, if the config says how to read it. */
export function toolReader({ page, config }: Target): (name: string, output: unknown) => unknown {
  const mappings = page ? Object.entries(config.tools) : [];
  return (name, output) => {
    const [, mapping] = mappings.find(([step, one]) => one && (one.tool ?? step) === name && one.result) ?? [];
    return mapping && !reportsFailure(output) ? reshape(mapping.result, toolValue(output)) : undefined;
  };
}

/** The parts of the message that asks a foreign agent for an operation, if the config words it. */
export function mappedParts(
  { operation, id = '', body = {} }: UcpRequest,
  target: Target | undefined,
): object[] | undefined {
  const template = target?.agent && target.config.messages[operation];
  if (!template) return undefined;
  const filled = fillIn(template, { with: body, checkout: { id }, shop: target.shop });
  return [typeof filled === 'string' ? { text: filled } : { data: filled }];
}
