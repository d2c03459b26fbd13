// The spec leaves it to an agent whether it refuses these requests, so only its owner's config can say.
import { streams } from '@seamline/protocols/a2a/methods';
import { type Check, holds, OWN_RULE, quoted } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { onEach } from '../on-each.ts';
import { type A2aCall, servedCalls, titleOf } from '../readings/a2a/calls.ts';
import { pushConfigs } from '../readings/a2a/pushes.ts';
import { undeclaredType } from './grounds.ts';
import { otherLabel } from './invalid.ts';

/** The key of the config that rules a call out, and what the call has that does. */
function ruledOut(call: A2aCall, trace: Trace): [key: string, flaw: string] | undefined {
  const { refuses = [], limits = {} } = trace.agent ?? {};
  const { method, exchange, taskId } = call;
  const label = refuses.includes('other-content-types') && otherLabel(call);
  if (label) return ['refuses', `is labelled ${quoted(label)}`];
  const type = refuses.includes('other-input-modes') && undeclaredType(trace, call);
  if (type) return ['refuses', `has a part of the type ${quoted(type)}`];

  if (method === 'SubscribeToTask' && limits.streams) {
    const open = servedCalls(trace).filter(
      (one) => streams(one.method) && one.taskId === taskId && !one.error && one.exchange.start < exchange.start,
    );
    const { length } = open.filter((one) => one.exchange.end > exchange.start);
    if (length >= limits.streams) return ['limits.streams', `joins ${length} open streams of its task`];
  }
  if (method !== 'CreateTaskPushNotificationConfig') return undefined;
  const size = Math.max(...Object.values(Object(call.params)).map((value) => String(value).length));
  if (size > (limits.webhookLength ?? size)) return ['limits.webhookLength', `has a value of ${size} characters`];
  const others = pushConfigs(trace).filter(
    (one) => one.taskId === taskId && !one.deletion && one.call.exchange.end < exchange.start,
  );
  const ids = new Set(others.map(({ id }) => id));
  const added = !ids.has(Object(call.params).id) && ids.size >= (limits.webhooks ?? Number.POSITIVE_INFINITY);
  return added ? ['limits.webhooks', `adds to ${ids.size} webhooks of its task`] : undefined;
}

/** An agent that misses the task has not refused the request for its label. */
function lookedUpTask(call: A2aCall): boolean {
  return otherLabel(call) !== undefined && call.error?.name === 'TaskNotFound';
}

export const statedRefusalHolds: Check = {
  id: 'a2a/stated-refusal-holds',
  level: 'warning',
  rule: 'An agent refuses what the config says that it refuses, and keeps to the limits that are stated there.',
  source: OWN_RULE,
  advice: 'Enforce it on every binding and in every version, or correct "agent" in the config.',
  judge: onEach(servedCalls, (call, trace) => {
    const [key, flaw] = (call.exchange.deliberate && ruledOut(call, trace)) || [];
    const lookedUp = lookedUpTask(call);
    // Under HTTP+JSON the task is named in the URL, and may be looked up before the body is read.
    if (key === undefined || (lookedUp && call.binding !== 'JSONRPC')) return false;
    const act = lookedUp ? 'looked up the task of' : 'served';
    const message = `The agent ${act} ${titleOf(call)}, which ${flaw}. By agent.${key} in the config it refuses that.`;
    return holds(call.error && !lookedUp, locate(call.exchange, 'response'), message, { cause: key });
  }),
  faults: [
    faultIn('a2a/limits', 'webhook-length-unlimited', 'The agent takes a push configuration of any length.', {
      on: { operation: 'CreateTaskPushNotificationConfig', has: '$.params[?length(@) > 8000]' },
      request: [{ remove: '$.params.token' }],
    }),
  ],
};
