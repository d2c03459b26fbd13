import type { SpokenInterface } from '@seamline/protocols/a2a/interfaces';
import { METHOD_NAMES, METHODS, type Method, sendsMessage, streams } from '@seamline/protocols/a2a/methods';
import { unmetNeeds } from '../../discovery/unmet.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { callAgent, type Options } from '../steps/a2a.ts';
import type { StepContext } from '../steps/step.ts';

export const NO_SUCH_ID = '00000000-0000-4000-8000-000000000000';
export const AT_ONCE = { returnImmediately: true };

export interface AgentRequest {
  target: SpokenInterface;
  method: Method;
  options: Options;
}

/** Whether a method can change the state of a task. */
export const moves = (method: Method): boolean => sendsMessage(method) || method === 'CancelTask';

/** The methods that a probe may call, with those that move a task last, and CancelTask last of all. */
export function methodsFor({ testbed: { target } }: StepContext, say: string | undefined): Method[] {
  // Elsewhere the assistant's address would be that of the agent's own machine.
  const reachable = !target || !unmetNeeds(['callback'], target);
  const rank = (method: Method): number => Number(moves(method)) + Number(method === 'CancelTask');
  return METHOD_NAMES.filter((method) => (sendsMessage(method) ? say !== undefined : method !== 'GetExtendedAgentCard'))
    .filter((method) => reachable || method !== 'CreateTaskPushNotificationConfig')
    .sort((a, b) => rank(a) - rank(b));
}

/** The smallest valid request of a method about a task. */
export function about(method: Method, taskId: string | undefined, say: string | undefined): Options {
  const stream = streams(method) ? 'leave' : undefined;
  if (sendsMessage(method)) return { say, stream, with: { message: { taskId }, configuration: AT_ONCE } };
  if (method === 'ListTasks') return { with: { contextId: NO_SUCH_ID } };
  if (method === 'CreateTaskPushNotificationConfig') return { webhook: 'probe', with: { taskId, id: 'probe' } };
  if (!method.includes('Push')) return { stream, with: { id: taskId } };
  return { with: { taskId, id: METHODS[method].path.endsWith('{id}') ? 'probe' : undefined } };
}

/**
 * Sends the requests of each group at once, and the groups in turn. What the user has not permitted is left out.
 * A server may drop the connection after an error, so only the second group in a row without any answer ends the step.
 */
export async function sendInTurn(groups: Iterable<AgentRequest[]>, context: StepContext): Promise<void> {
  let unanswered = false;
  for (const group of groups) {
    const settled = await Promise.allSettled(
      group.map(({ target, method, options }) => callAgent(target, method, { ...options, each: true }, context)),
    );
    const errors = settled.flatMap((one): unknown => (one.status === 'rejected' ? one.reason : []));
    if (errors.some((error) => error instanceof NotPermitted) || group.length === 0) continue;
    if (unanswered && errors.length === group.length) throw errors[0];
    unanswered = errors.length === group.length;
  }
}
