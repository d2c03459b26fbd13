import { type JsonObject, objectAt } from '@seamline/protocols/json';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { reportsFailure } from '@seamline/protocols/webmcp/tool';
import { UsageError } from '../../core/errors.ts';
import { fillIn, UnknownVariable } from '../../core/variables.ts';
import { readResult } from './result-template.ts';
import type { Target } from './target.ts';

const SHOWN_LENGTH = 400;

/** The tools that the bundled journeys call. */
export const JOURNEY_TOOLS = [
  'search_products',
  'add_to_cart',
  'begin_checkout',
  'set_delivery',
  'place_order',
  'get_order',
] as const;

/** What to do about a foreign page that lacks a step's tool, if the config has not said what stands for it. */
export function mappingAdvice(step: string, target: Target | undefined): string | undefined {
  if (!target?.page || step in target.config.tools || !JOURNEY_TOOLS.some((name) => name === step)) return undefined;
  return `Name your page's tool under tools.${step} in the config, or write false there if it has none.`;
}

function filledInput(step: string, template: object, variables: JsonObject): object {
  try {
    return objectAt(fillIn(template, variables));
  } catch (error) {
    if (!(error instanceof UnknownVariable)) throw error;
    const given = `The step gave ${JSON.stringify(variables.with)}.`;
    throw new UsageError(`tools.${step}.with in the config gives nothing. ${error.message} ${given}`);
  }
}

/** The foreign page's tool, and the input for it, that stand for a step's. */
export function mappedCall(name: string, input: object, target: Target | undefined): { name: string; input: object } {
  const mapping = target?.page && target.config.tools[name];
  if (!mapping) return { name, input };
  // A step that names no quantity adds one.
  const given = name === 'add_to_cart' ? { quantity: 1, ...input } : input;
  const mapped = mapping.with && filledInput(name, mapping.with, { with: given, shop: target.shop });
  return { name: mapping.tool ?? name, input: mapped ?? input };
}

/** What a step's tool returned, as the config reads it. It throws if a part of that `result` reads nothing. */
export function mappedResult(step: string, output: unknown, target: Target | undefined): unknown {
  const mapping = target?.page && target.config.tools[step];
  const { tool = step, result } = mapping || {};
  if (!result) return undefined;
  const { value, unread } = readResult(result, output);
  if (unread.length === 0) return value;
  const reasons = unread.map(({ path, why }) => `${['tools', step, 'result', ...path].join('.')}: ${why}.`);
  const returned = JSON.stringify(output) ?? 'nothing';
  throw new UsageError(
    [
      `The config cannot read the result of ${tool}.`,
      ...new Set(reasons),
      `The tool returned ${returned.slice(0, SHOWN_LENGTH)}${returned.length > SHOWN_LENGTH ? '…' : ''}.`,
      'Correct the config, or put what may be absent under $optional.',
    ].join(' '),
  );
}

/** A foreign tool's output under UCP's member names, as far as the config says how to read it. */
export function toolReader({ page, config }: Target): (name: string, output: unknown) => unknown {
  const mappings = page ? Object.entries(config.tools) : [];
  return (name, output) => {
    if (reportsFailure(output)) return undefined;
    // One tool may stand for several steps.
    const readings = mappings.flatMap(([step, one]) =>
      one && (one.tool ?? step) === name && one.result ? readResult(one.result, output) : [],
    );
    return (readings.find(({ unread }) => unread.length === 0) ?? readings[0])?.value;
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
