import { a2a, type Check, fail, holds, quoted } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { httpExchanges } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { onEach } from '../on-each.ts';
import { a2aCallOf, a2aCalls, hasCrashed, isServed, servedCalls, titleOf } from '../readings/a2a/calls.ts';
import { groundsOf } from './grounds.ts';
import { A_REPLY, accepting, erring } from './proving.ts';
import { outcomeOf, refusals } from './refusal.ts';

export const malformedRefused: Check = {
  id: 'a2a/malformed-request-refused',
  level: 'error',
  rule: 'Broken JSON, a broken envelope and an unknown method are each refused, with the code that JSON-RPC gives them. A wrong HTTP method is no internal error.',
  source: a2a('9.5'),
  advice: 'Answer -32700 for what is not JSON, -32600 for what is not a request, and -32601 for an unknown method.',
  *judge(trace) {
    yield* refusals(trace, 'malformed');
    for (const exchange of httpExchanges(trace)) {
      const { to, deliberate, request, response } = exchange;
      if (to !== 'agent' || !deliberate || !response || a2aCallOf(exchange)) continue;
      const message = `The agent answered ${request.method} ${new URL(request.url).pathname}, which is no method of A2A, with HTTP 500. Expected 404 or 405.`;
      yield holds(response.status !== 500, locate(exchange, 'response'), message, { cause: 'route', level: 'warning' });
    }
  },
  faults: [
    faultIn(
      'a2a/bad-requests',
      'unknown-method-answered',
      'The agent answers a method that does not exist with a result.',
      {
        on: { to: 'agent', answerHas: '$[?@.code == -32601]' },
        answer: { body: { jsonrpc: '2.0', result: {} } },
      },
    ),
  ],
};

export const paramsValidated: Check = {
  id: 'a2a/parameters-validated',
  // §3.3.2 makes validation a MUST, and §5.7 a SHOULD.
  level: 'warning',
  rule: 'A request that its schema forbids is refused as invalid. So is a page token that no page gave, and a webhook whose url is no URL.',
  source: a2a('3.3.2'),
  advice: 'Validate before the request reaches your handler. The official SDKs check little by themselves.',
  judge: (trace) => [...refusals(trace, 'params'), ...refusals(trace, 'role')],
  faults: [
    faultIn(
      'a2a/message-inputs',
      'empty-message-accepted',
      'The agent accepts a message without parts, or with anything else wrong.',
      accepting('SendMessage', -32602, A_REPLY),
    ),
    faultIn(
      'a2a/inputs',
      'page-token-crashes',
      'The agent fails with an internal error on a page token that it did not make.',
      erring({ operation: 'ListTasks', answerHas: "$.error[?@ == 'pageToken: Unknown token.']" }, 'Internal'),
    ),
  ],
};

export const unusualInputHandled: Check = {
  id: 'a2a/unusual-input-handled',
  level: 'warning',
  rule: 'A value that the schema allows, such as an empty text or one in another script, is served or refused, and is no internal error. No odd request is left waiting.',
  source: a2a('3.3.2'),
  advice: 'Make the handler cope with this value, or answer InvalidParams if you do not take it.',
  judge: onEach(a2aCalls, (call, trace) => {
    const { exchange } = call;
    // To hang up on such a request is an answer of sorts, and to keep its sender waiting is none.
    if (exchange.deliberate && !exchange.network && exchange.failure?.includes('no answer within')) {
      const message = `The agent left ${titleOf(call)} with the parameters ${quoted(call.request.value)} unanswered. A handler that throws still has to end its response.`;
      return servedCalls(trace).length > 0 && fail(locate(exchange, 'response'), message, { cause: 'left waiting' });
    }
    if (!isServed(call)) return undefined;
    const [ground, ...others] = groundsOf(trace).get(call) ?? [];
    if (!exchange.deliberate || others.length > 0 || (ground && ground.name !== 'unusual')) return undefined;
    return holds(
      !hasCrashed(call),
      locate(exchange, 'response'),
      `The agent was sent ${titleOf(call)}, which ${ground?.flaw ?? 'meets its schema'}. It answered with ${outcomeOf(call)}. Expected a result, or InvalidParams.`,
      { member: ground?.member, whole: true },
    );
  }),
  faults: [
    faultIn(
      'a2a/message-inputs',
      'other-script-crashes',
      'The agent fails with an internal error on a context whose id is not ASCII.',
      erring(
        { operation: 'SendMessage', has: "$.params[?search(@.contextId, 'Zoe') && @.role == 'ROLE_USER']" },
        'Internal',
      ),
    ),
  ],
};

export const unknownTaskNotFound: Check = {
  id: 'a2a/unknown-task-not-found',
  level: 'error',
  rule: 'Every method answers TaskNotFound for a task or a push configuration that does not exist. A client cannot choose the id of a new one.',
  source: a2a('3.4.2'),
  advice: 'Look the task up first, also for a message and for push configurations. Answer -32001, or HTTP 404.',
  judge: (trace) => [...refusals(trace, 'unknown'), ...refusals(trace, 'config')],
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'unknown-task-is-internal-error',
      'The agent answers a request for an unknown task with an internal error.',
      erring({ operation: 'CancelTask' }, 'Internal'),
    ),
    faultIn(
      'a2a/bad-messages',
      'task-id-from-client',
      'The agent takes a message for a task that does not exist.',
      accepting('SendMessage', -32001, A_REPLY),
    ),
  ],
};

export const endedTaskRefuses: Check = {
  id: 'a2a/ended-task-refuses',
  level: 'error',
  rule: 'A task that has ended takes no message and no subscription, and cannot be canceled.',
  source: a2a('3.1.1'),
  advice: 'Answer UnsupportedOperation, or TaskNotCancelable. A client goes on with a new task in the same context.',
  judge: (trace) => refusals(trace, 'ended'),
  faults: [
    faultIn(
      'a2a/task-lifecycle',
      'ended-task-takes-message',
      'The agent takes a message for a task that has ended.',
      accepting('SendMessage', -32004, A_REPLY),
    ),
  ],
};

export const contextMismatchRefused: Check = {
  id: 'a2a/context-mismatch-refused',
  level: 'error',
  rule: "A message that names a task and a context other than that task's is refused.",
  source: a2a('3.4.3'),
  advice: "Compare the message's contextId with the stored task's, and answer InvalidParams.",
  judge: (trace) => refusals(trace, 'context'),
  faults: [
    faultIn(
      'a2a/conversation',
      'context-mismatch-accepted',
      'The agent takes a message whose task and context do not belong together.',
      accepting('SendMessage', -32602, A_REPLY),
    ),
  ],
};

export const mediaTypeRefused: Check = {
  id: 'a2a/media-type-refused',
  // Such a message can also be called invalid.
  level: 'warning',
  rule: 'An agent that refuses a part for its media type says so with ContentTypeNotSupported.',
  source: a2a('3.1.1'),
  advice: "Hold each part's mediaType against the card's input modes, and answer -32005.",
  judge: (trace) => refusals(trace, 'media'),
  faults: [
    faultIn(
      'a2a/message-inputs',
      'unknown-media-type-crashes',
      'The agent answers a part of an unknown type with an internal error.',
      erring({ answerHas: '$[?@.code == -32005]' }, 'Internal'),
    ),
  ],
};
