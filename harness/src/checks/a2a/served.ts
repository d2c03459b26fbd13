import { isInterrupted } from '@seamline/protocols/a2a/messages';
import { sendsMessage } from '@seamline/protocols/a2a/methods';
import type { JsonObject } from '@seamline/protocols/json';
import { at, isObject, listAt, stringAt } from '@seamline/protocols/json';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { type Attempt, saying, turnedAway } from '../../core/check/attempt.ts';
import { type Check, fail, OWN_RULE, PASS } from '../../core/check/check.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { bodyOf, locate } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { type A2aCall, a2aCalls, cardFor, speaksBinding, titleOf } from '../readings/a2a/calls.ts';
import { isRepeat } from '../readings/a2a/tasks.ts';
import { groundsOf, soundCalls } from './grounds.ts';
import { erring } from './proving.ts';
import { causeOf, outcomeOf } from './refusal.ts';

function wordsOf({ exchange, error }: A2aCall): string | undefined {
  return stringAt(error?.value, 'message') ?? explanationIn(bodyOf(exchange, 'response'));
}

/** The answer is no decision of the agent's about the request: it crashed, or something else stands at its URL. */
function isBroken(call: A2aCall): boolean {
  const status = call.exchange.response?.status ?? 0;
  return !speaksBinding(call) || call.error?.name === 'Internal' || status >= 500 || status === 405;
}

/**
 * An agent may refuse a context or a webhook that is not its own, a data part, more words for a task at work, and a
 * messageId that it has had before (§3.3.1).
 */
function leavesNoChoice(call: A2aCall, trace: Trace): boolean {
  const { method, params } = call;
  if (!sendsMessage(method)) return method === 'GetTask' && call.error?.name !== 'TaskNotFound';
  const message = at(params, 'message');
  const modes = listAt(cardFor(trace, call), 'defaultInputModes');
  const plain =
    listAt(message, 'parts').every((part) => at(part, 'text')) && modes.some((mode) => /^text/.test(String(mode)));
  const fresh = !at(message, 'taskId') && !at(message, 'contextId') && !call.exchange.meant;
  return plain && fresh && !isRepeat(trace, call) && !at(params, 'configuration', 'taskPushNotificationConfig');
}

/** These say that a method is not there, which another rule is about. */
const DENIALS: readonly unknown[] = ['MethodNotFound', 'UnsupportedOperation', 'PushNotificationNotSupported'];

export const soundRequestServed: Check = {
  id: 'a2a/sound-request-served',
  level: 'error',
  rule: 'A request that the agent has no reason to refuse is served.',
  source: OWN_RULE,
  advice:
    "Make the handler of this method return a result, also if it has nothing to list or the request has only its required members. The report has the request, which is valid in the card's version of A2A.",
  *judge(trace) {
    const byInterface = grouped(a2aCalls(trace), ({ binding, version }) => `${binding} ${version}`);
    // That a whole interface is missing is another rule's finding.
    const missing = new Set(
      [...byInterface.values()].filter((calls) => calls.length > 1 && !calls.some(speaksBinding)).flat(),
    );
    for (const call of soundCalls(trace).filter((one) => !missing.has(one))) {
      const { exchange, error, method } = call;
      // No card can leave out SendMessage, so no other rule minds if that is called unsupported.
      const denied =
        DENIALS.includes(error?.name) && !(method === 'SendMessage' && error?.name === 'UnsupportedOperation');
      if (exchange.deliberate || !method || cardFor(trace, call) === undefined || denied) continue;
      if (!error && speaksBinding(call)) yield PASS;
      else if (isBroken(call) || leavesNoChoice(call, trace)) {
        const message = `The agent answered a valid ${titleOf(call)} with ${outcomeOf(call)}${saying(wordsOf(call))}. Expected a result.`;
        yield fail(locate(exchange, 'response'), message, { cause: causeOf(call), member: method });
      }
    }
  },
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'agent-crashes',
      'The agent fails with an internal error when it is asked for its tasks.',
      erring({ operation: 'ListTasks' }, 'Internal'),
    ),
  ],
};

/** A message has been served once it is answered, or its task is seen to get somewhere. */
function messageOutcome(call: A2aCall, trace: Trace): Pick<Attempt, 'outcome' | 'said'> {
  const id = call.results.map(({ read }) => stringAt(read, 'task', 'id')).find(Boolean);
  const statuses = a2aCalls(trace)
    .flatMap(({ results }) => results.map(({ read }) => at(read, 'task') ?? at(read, 'statusUpdate') ?? read))
    .filter((task) => id !== undefined && (at(task, 'taskId') ?? at(task, 'id')) === id)
    .map((task) => at(task, 'status'));
  const arrived = ({ state }: JsonObject): boolean => state === 'TASK_STATE_COMPLETED' || isInterrupted(state);
  if (id === undefined || statuses.filter(isObject).some(arrived)) return { outcome: 'served' };
  const failed = statuses.find((status) => at(status, 'state') === 'TASK_STATE_FAILED');
  const said = `a task that failed${saying(stringAt(failed, 'message', 'parts', 0, 'text'))}`;
  return failed && !call.exchange.deliberate ? { outcome: 'refused', said } : { outcome: 'answered' };
}

/** An agent works if it gives a result, or knows that a task is not there. */
export function a2aAttempts(trace: Trace): Attempt[] {
  const sound = new Set(soundCalls(trace));
  return a2aCalls(trace).flatMap((call): Attempt | never[] => {
    const { exchange, method: operation, error } = call;
    if (!operation) return [];
    const about = { party: 'agent', operation, vital: true } as const;
    const away = turnedAway(exchange, wordsOf(call));
    // The extended card is for callers who have signed in.
    const expected =
      exchange.anonymous || (operation === 'GetExtendedAgentCard' && !exchange.request.headers.authorization);
    if (away)
      return away.outcome === 'unauthorized' && expected ? [] : { ...about, ...away, deliberate: exchange.deliberate };
    // How an agent turns down invalid input, or what its card does not offer, says nothing of whether it works.
    const undue = groundsOf(trace)
      .get(call)
      ?.some(({ name }) => ['malformed', 'params', 'unusual', 'role', 'media', 'config', 'capability'].includes(name));
    if (isBroken(call) && undue) return [];
    if (isBroken(call)) return { ...about, outcome: 'refused', said: outcomeOf(call) + saying(wordsOf(call)) };
    if (!error && sendsMessage(operation)) return { ...about, ...messageOutcome(call, trace) };
    // To know that a made-up task is not there is all that the safe defaults let an agent show.
    if (!error || (error.name === 'TaskNotFound' && !sendsMessage(operation)))
      return { ...about, outcome: 'served', deliberate: exchange.deliberate };
    const refused = sound.has(call) && !exchange.deliberate && !call.legacy && error.name === undefined;
    return refused
      ? { ...about, outcome: 'refused', said: outcomeOf(call) + saying(wordsOf(call)) }
      : { ...about, outcome: 'answered' };
  });
}
