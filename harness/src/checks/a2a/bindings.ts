import { at, sortedJson } from '@seamline/protocols/json';
import { a2a, type Check, holds, quoted } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { type A2aCall, a2aCalls, isServed, isTurnedAway, speaksBinding, titleOf } from '../readings/a2a/calls.ts';
import { endBefore, sightingsOf } from '../readings/a2a/tasks.ts';
import { groundsOf, interfacesAt } from './grounds.ts';
import { editing } from './proving.ts';

/** What has to be alike on every binding: whether the caller is let in or refused, and a task that can no longer change. */
function essenceOf(trace: Trace, call: A2aCall): string {
  if (isTurnedAway(call)) return 'a demand for credentials';
  if (call.error) return 'an error';
  const [task] = call.method === 'GetTask' && endBefore(trace, call.taskId, call) ? sightingsOf(call) : [];
  const count = (member: string): number => Object.keys(Object(at(task?.read, member))).length;
  return task
    ? `a task that is ${task.state}, with ${count('artifacts')} artifacts and ${count('history')} messages`
    : 'a result';
}

export const bindingsEquivalent: Check = {
  id: 'a2a/bindings-equivalent',
  level: 'error',
  rule: 'The same request has the same outcome on every binding: the same task, a refusal, or a demand for credentials.',
  source: a2a('5.1'),
  advice: 'Put all bindings in front of one handler, one task store and one authentication.',
  *judge(trace) {
    const latest = new Map<string, A2aCall>();
    for (const call of a2aCalls(trace)) {
      const { method, exchange, params, version } = call;
      const answered = isTurnedAway(call) || (isServed(call) && speaksBinding(call));
      // Bindings parse differently, so what they make of invalid parameters is for the check on validation.
      if (
        !answered ||
        !/^(Get|List)/.test(method ?? '') ||
        groundsOf(trace)
          .get(call)
          ?.some(({ name }) => name === 'params')
      )
        continue;
      const { authorization, 'a2a-version': stated } = exchange.request.headers;
      const key = sortedJson([
        method,
        version,
        stated,
        authorization,
        exchange.step,
        { ...Object(params), tenant: undefined },
      ]);
      const other = latest.get(key);
      latest.set(key, call);
      // Only requests that were open at once are sure to have met the same state.
      if (!other || other.binding === call.binding || other.exchange.end < exchange.start) continue;
      const [theirs, ours] = [essenceOf(trace, other), essenceOf(trace, call)];
      yield holds(
        theirs === ours,
        locate(other.exchange.end > exchange.end ? other.exchange : exchange, 'response'),
        `${titleOf(other)} gave ${theirs}, and ${titleOf(call)} gave ${ours}.`,
        { grounds: [other, call].map((one) => locate(one.exchange, 'response')) },
      );
    }
  },
  faults: [
    faultIn(
      'a2a/task-lifecycle',
      'bindings-differ',
      'The agent keeps the history of a task under JSON-RPC, and drops it under HTTP+JSON.',
      editing('GetTask', { remove: '$.history' }),
    ),
  ],
};

export const tenantSent: Check = {
  id: 'a2a/tenant-sent',
  level: 'error',
  rule: 'A client names the tenant of the interface that it calls, and none if that has none.',
  source: a2a('8.3.2'),
  advice: 'Take url and tenant from the entry of supportedInterfaces that you chose.',
  *judge(trace) {
    for (const call of a2aCalls(trace).filter(
      ({ method, legacy, binding }) => method && !legacy && binding === 'JSONRPC',
    )) {
      const tenants = interfacesAt(trace, call).map(({ tenant }) => tenant);
      const tenant = at(call.params, 'tenant') || undefined;
      if (tenants.length === 0) continue;
      yield holds(
        tenants.some((one) => one === tenant),
        call.request,
        `${titleOf(call)} has ${quoted(tenant)} as its tenant, and the card's entry for this interface has ${quoted(tenants[0])}. They must be the same.`,
      );
    }
  },
  faults: [
    {
      ...faultIn('a2a/unknown-tasks', 'tenant-made-up', 'The assistant names a tenant that the card does not give.', {
        on: { operation: 'ListTasks' },
        request: [{ merge: '$.params', with: { tenant: 'acme' } }],
      }),
      culprit: 'assistant',
    },
  ],
};
