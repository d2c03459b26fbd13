import { requiresCredentials } from '@seamline/protocols/a2a/interfaces';
import { at, objectAt } from '@seamline/protocols/json';
import { gatesIn, scopeOf } from '@seamline/protocols/oauth/scopes';
import { bearerIn } from '@seamline/protocols/oauth/wire';
import { a2a, type Check, fail, holds, PASS } from '../../core/check/check.ts';
import { inside, locate } from '../../core/trace/message.ts';
import { faultIn } from '../faults/fault-in.ts';
import { onEach } from '../on-each.ts';
import { a2aCallOf, a2aCalls, cardFor, isTurnedAway, titleOf } from '../readings/a2a/calls.ts';
import { sightingsOf } from '../readings/a2a/tasks.ts';
import { businessProfiles, currentAt } from '../readings/http/documents.ts';
import { tokenOf } from '../readings/identity/tokens.ts';
import { ucpCalls } from '../readings/ucp/calls.ts';
import { MADE_UP_TOKEN, takesTokens } from './callers.ts';

export const badTokenRefused: Check = {
  id: 'a2a/bad-token-refused',
  level: 'error',
  rule: 'An agent that takes tokens serves none that nobody has issued. Where it serves guests too, this only warns.',
  source: a2a('3.3.2'),
  advice: 'Verify the token, and answer 401. A buyer who is taken for a guest misses their tasks, and is not told why.',
  judge: onEach(a2aCalls, (call, trace) => {
    const { exchange, method, error, results } = call;
    const card = cardFor(trace, call);
    const madeUp = bearerIn(exchange.request.headers.authorization) === MADE_UP_TOKEN;
    if (!madeUp || !takesTokens(card) || method === 'GetExtendedAgentCard') return undefined;
    if (isTurnedAway(call)) return PASS;
    if (error || results.length === 0) return undefined;
    // Another of the card's schemes may have let the request in.
    const sure = requiresCredentials(card) && Object.keys(objectAt(at(card, 'securitySchemes'))).length === 1;
    const message = `The agent served ${titleOf(call)} with a made-up token. Expected HTTP 401.`;
    return fail(locate(exchange, 'response'), message, { level: sure ? 'error' : 'warning' });
  }),
  faults: [
    faultIn('a2a/anonymous', 'bad-token-taken-for-guest', 'The agent takes a caller with a bad token for a guest.', {
      on: { operation: 'ListTasks', header: 'authorization' },
      request: [{ header: 'authorization' }],
    }),
  ],
};

export const signInAskedFor: Check = {
  id: 'a2a/sign-in-asked-for',
  level: 'warning',
  rule: "Where the business wants a buyer's token, or more scopes, the agent's task asks for them and does not fail.",
  source: a2a('7.6.1'),
  advice: "Answer the business's 401 or 403 with TASK_STATE_AUTH_REQUIRED. A task that has failed cannot be continued.",
  judge: onEach(ucpCalls, ({ exchange, operation, resource }, trace) => {
    const call = a2aCallOf(exchange);
    const task = call && sightingsOf(call).at(-1);
    const [scope, token] = [scopeOf(operation), tokenOf(trace, exchange)];
    if (!task || resource || !gatesIn(currentAt(businessProfiles(trace), exchange.end)?.value).includes(scope))
      return undefined;
    if (token && (token.scopes?.includes(scope) ?? true)) return undefined;
    return holds(
      task.state !== 'TASK_STATE_FAILED',
      inside(task, 'status', 'state'),
      `The profile gates ${scope}, and the task for ${operation} ${token ? 'with a token that lacks it' : 'without a token'} ended as ${task.state}. Expected TASK_STATE_AUTH_REQUIRED.`,
    );
  }),
  faults: [
    faultIn('a2a/sign-in-needed', 'sign-in-fails-task', 'The agent fails a task for which the buyer has to sign in.', {
      on: { operation: ['create_checkout', 'GetTask'], to: 'agent' },
      response: [{ replace: /TASK_STATE_AUTH_REQUIRED/, with: 'TASK_STATE_FAILED' }],
    }),
  ],
};
