import { type JsonObject, objectAt } from '@seamline/protocols/json';
import { inStock, type Line, needsReview, type Terms, totalFor } from './price-model.ts';
import type { JourneyScope, Via } from './scope.ts';

export const TOTAL = "$.totals[?@.type=='total'].amount";

/** What the parties should hold after the steps so far, with those steps. */
export interface Model extends Terms {
  scope: JourneyScope;
  stage: 'cart' | 'checkout' | 'completed' | 'canceled';
  /** The buyer's first name, once the checkout has a buyer. */
  name?: string;
  /** The bank has asked for the buyer, and nothing has changed since. */
  challenged?: boolean;
  /** The buyer has approved the basket on the page, so the assistant may not change it. */
  approved?: boolean;
  /** What `prepare_checkout` was last given, and whether the terms have changed since. */
  shipment?: { wishes: JsonObject; stale: boolean };
  steps: JsonObject[];
  /** The last step whose result is the cart or checkout. */
  last: JsonObject;
}

export function statusOf({ stage, challenged, lines, name, delivery }: Model): string | undefined {
  if (stage !== 'checkout') return stage === 'cart' ? undefined : stage;
  if (challenged || needsReview(lines)) return 'requires_escalation';
  return name !== undefined && delivery && inStock(lines) ? 'ready_for_complete' : 'incomplete';
}

export function isOpen({ stage }: Model): boolean {
  return stage === 'cart' || stage === 'checkout';
}

/** The agent takes checkout operations alone. Any other goes over the first transport. */
export function stepFor({ scope }: Model, operation: string, via: Via, rest: JsonObject = {}): JsonObject {
  if (via === 'a2a' && operation.endsWith('_checkout')) return { 'agent.send': operation, ...rest };
  return { 'checkout.call': operation, over: via === 'a2a' ? scope.vias[0] : via, ...rest };
}

/** Adds a step that answers with the cart or checkout, and holds it to the model as it now stands. */
export function record(model: Model, step: JsonObject, status = statusOf(model)): void {
  const expect = { [TOTAL]: totalFor(model), ...(status && { '$.status': status }) };
  model.last = model.scope.ours ? { ...step, expect } : step;
  model.steps.push(model.last);
}

/** Has the last answer saved under a name, and gives the reference to it. */
export function recalled({ last }: Model, name: string, query: string): string {
  last.save = { ...objectAt(last, 'save'), [name]: query };
  return `\${${name}}`;
}

export function lineItem({ item, quantity }: Line): JsonObject {
  return { item: { id: item }, quantity };
}

export function discountsOf(codes: readonly string[] | string): JsonObject {
  return codes.length > 0 ? { discounts: { codes } } : {};
}
