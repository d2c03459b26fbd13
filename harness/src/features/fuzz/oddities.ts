import type { JsonObject } from '@seamline/protocols/json';
import { NO_SUCH_ID } from '../../run/probes/a2a-requests.ts';
import type { Oddity } from './journey.ts';
import { type Model, recalled, record, stepFor } from './model.ts';
import type { JourneyScope } from './scope.ts';

const MESSAGE = '${shop.message}';

function agentStep({ kind, pick }: Oddity, say?: string): JsonObject[] {
  if (kind === 'parameters') return [{ 'a2a.inputs': 'messages', ...(say && { say }), pick }];
  if (kind === 'unknown-task') return [{ 'a2a.inputs': kind, pick }];
  if (kind === 'envelope') return [{ 'a2a.envelopes': NO_SUCH_ID, pick }];
  if (kind === 'race') return [{ 'a2a.race': say }];
  return kind === 'close' ? [{ 'a2a.tasks': kind }] : [];
}

/** The journey of an agent that has no checkout: a task, odd requests in any order, and a read of what they left. */
export function agentSteps(oddities: readonly Oddity[], { gaps }: JourneyScope): JsonObject[] {
  if (gaps.messages) return oddities.flatMap((one) => agentStep(one));
  return [
    { 'a2a.call': 'SendMessage', say: MESSAGE, with: { configuration: { returnImmediately: true } } },
    ...oddities.flatMap((one) => agentStep(one, MESSAGE)),
    { 'a2a.tasks': 'close' },
  ];
}

/** Adds a request that has to be refused, and a read that has to show the cart or checkout as it was. */
export function sendOddity(model: Model, oddity: Oddity): void {
  const { kind, pick, via } = oddity;
  const basket = model.stage === 'cart' ? 'cart' : 'checkout';
  const over = via === 'a2a' && basket === 'cart' ? model.scope.vias[0] : via;
  const operation = `${kind === 'complete' && basket === 'cart' ? 'update' : kind}_${basket}`;
  model.steps.push(
    agentStep(oddity)[0] ?? {
      'ucp.forbidden': operation,
      ...(kind !== 'create' && { id: recalled(model, 'id', '$.id') }),
      over,
      pick,
    },
  );
  record(model, stepFor(model, `get_${basket}`, via));
}
