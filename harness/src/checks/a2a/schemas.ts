import { agentCard } from '@seamline/protocols/a2a/card';
import { isLegacyCard } from '@seamline/protocols/a2a/interfaces';
import { legacyCard, legacyTask } from '@seamline/protocols/a2a/legacy-schemas';
import { rpcRequest, rpcResponse, streamResponse } from '@seamline/protocols/a2a/messages';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import { isSuccess } from '@seamline/protocols/http';
import { at, withoutNulls } from '@seamline/protocols/json';
import { unknownMembers } from '@seamline/protocols/shape';
import type * as z from 'zod';
import { a2a, type Check, fail, orPass, quoted } from '../../core/check/check.ts';
import { bodyOf, inside, type Located, locate } from '../../core/trace/message.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { type A2aCall, a2aCalls, schemaOf, servedCalls, speaksBinding, titleOf } from '../readings/a2a/calls.ts';
import { pushes } from '../readings/a2a/pushes.ts';
import { creatorOf } from '../readings/a2a/tasks.ts';
import { agentCards } from '../readings/http/documents.ts';
import { conforms, dotted, respelt } from '../schemas/conforms.ts';
import { editing } from './proving.ts';
import { outcomeOf } from './refusal.ts';

/** A document with the schema that it ought to meet. A null is read as absent, as ProtoJSON and the SDKs do. */
interface Described {
  document: Located;
  schema: z.ZodType;
  name: string;
}

function described(document: Located, schema: z.ZodType | undefined, name: string): Described[] {
  return schema ? [{ document: { ...document, value: withoutNulls(document.value) }, schema, name }] : [];
}

const cards = view((trace: Trace): Described[] =>
  agentCards(trace).flatMap((card) => described(card, isLegacyCard(card.value) ? legacyCard : agentCard, 'Agent Card')),
);

const requests = view((trace: Trace): Described[] =>
  a2aCalls(trace).flatMap((call) => described(call.request, schemaOf(call, 'params'), `request ${titleOf(call)}`)),
);

const answers = view((trace: Trace): Described[] => [
  ...servedCalls(trace).flatMap((call) =>
    // What an agent makes of a request that it should have refused, also in its task's history, is for the checks on refusals.
    ([call, creatorOf(trace, call.taskId)].some((one) => one?.exchange.deliberate) ? [] : call.results).flatMap(
      (result) => described(result, schemaOf(call, 'result'), `answer to ${titleOf(call)}`),
    ),
  ),
  ...pushes(trace).flatMap(({ payload, webhook }) =>
    described(payload, webhook && (webhook.call.legacy ? legacyTask : streamResponse), 'push notification'),
  ),
]);

/** Successes that are no answer of the binding. Where none is one, the finding is that the interface is not served. */
function answeredWithNothing(trace: Trace): A2aCall[] {
  const spoken = new Set(
    servedCalls(trace)
      .filter(speaksBinding)
      .map(({ binding }) => binding),
  );
  return servedCalls(trace).filter((call) => {
    const { deliberate, response } = call.exchange;
    const notification = call.binding === 'JSONRPC' && at(bodyOf(call.exchange, 'request'), 'id') === undefined;
    const owed = !deliberate && !notification && isSuccess(response?.status) && !response?.open;
    const served = spoken.has(call.binding) || isEventStream(response?.headers ?? {});
    return owed && served && !speaksBinding(call);
  });
}

export const cardSchema: Check = {
  id: 'a2a/card-schema',
  level: 'error',
  rule: 'An Agent Card has every member that its version requires, each of the right type.',
  source: a2a('4.4'),
  advice:
    "Give the card this member as its version of A2A defines it. If it is an SDK's in-memory card, convert it with toJSON before you serve it.",
  *judge(trace) {
    for (const { document, schema, name } of cards(trace)) yield* conforms(document, schema, name);
  },
  faults: [
    {
      id: 'card-without-skills',
      summary: "The agent's card leaves out skills.",
      culprit: 'agent',
      rules: [{ on: { operation: 'card' }, response: [{ remove: '$.skills' }] }],
    },
  ],
};

export const requestSchema: Check = {
  id: 'a2a/request-schema',
  level: 'error',
  rule: "A request is valid in its binding, and its parameters meet the method's schema in its version.",
  source: a2a('9.4'),
  advice:
    'Write the request in the version that A2A-Version names. 1.0 has roles such as ROLE_USER, and parts without a kind.',
  *judge(trace) {
    for (const { exchange } of a2aCalls(trace).filter(({ binding }) => binding === 'JSONRPC')) {
      yield* conforms(locate(exchange, 'request'), rpcRequest, 'JSON-RPC request');
    }
    for (const { document, schema, name } of requests(trace)) yield* conforms(document, schema, name);
  },
  faults: [
    {
      id: 'role-in-old-spelling',
      summary: 'The assistant sends the role as A2A 0.3 spelt it.',
      culprit: 'assistant',
      rules: [{ on: { to: 'agent' }, envelope: true, request: [{ set: '$.params.message.role', to: 'user' }] }],
    },
  ],
};

export const responseSchema: Check = {
  id: 'a2a/response-schema',
  level: 'error',
  rule: 'Every result, event and push notification is valid in its binding, and meets its schema in its version.',
  source: a2a('9.4'),
  advice:
    "Send this member as the request's version of A2A defines it. In 1.0 SendMessage answers {task} or {message}, in ProtoJSON. In 0.3 it answers the object, with a kind.",
  *judge(trace) {
    for (const call of servedCalls(trace).filter((one) => one.binding === 'JSONRPC' && speaksBinding(one))) {
      const body = locate(call.exchange, 'response');
      const envelopes = Array.isArray(body.value) ? body.value.map((_, index) => inside(body, index)) : [body];
      for (const envelope of envelopes) yield* conforms(envelope, rpcResponse, 'JSON-RPC response');
    }
    for (const { document, schema, name } of answers(trace)) yield* conforms(document, schema, name);
    for (const call of answeredWithNothing(trace))
      yield fail(
        locate(call.exchange, 'response'),
        `The agent answered ${titleOf(call)} with ${outcomeOf(call)}. Expected JSON with a result or an error.`,
        { cause: 'no result' },
      );
  },
  faults: [
    {
      id: 'reply-without-id',
      summary: "The agent's messages have no messageId.",
      culprit: 'agent',
      rules: [
        { on: { to: 'agent' }, envelope: true, response: [{ remove: '$.result.task.status.message.messageId' }] },
      ],
    },
    faultIn(
      'a2a/streams',
      'legacy-event-without-final',
      'The agent leaves final out of the status updates that it sends to a client of 0.3.',
      editing('SendStreamingMessage', { remove: '$[*].result.final' }),
    ),
  ],
};

export const memberNames: Check = {
  id: 'a2a/member-names',
  level: 'error',
  rule: 'Members are named in camelCase, and not as the proto spells them.',
  source: a2a('5.5'),
  advice: 'Serialise with the JSON names: in Python, by_alias=True or preserving_proto_field_name=False.',
  *judge(trace) {
    for (const { document, schema, name } of [...cards(trace), ...requests(trace), ...answers(trace)]) {
      const misspelt = unknownMembers(schema, document.value).filter(
        (member) => respelt(member) && at(document.value, ...member.path) !== undefined,
      );
      yield* orPass(
        misspelt.map((member) =>
          fail(
            inside(document, ...member.path),
            `In the ${name}, ${dotted(member.path)} should be spelt ${quoted(respelt(member))}.`,
            { grounds: [inside(document, ...member.path.with(-1, respelt(member) ?? member.name))] },
          ),
        ),
      );
    }
  },
  faults: [
    faultIn(
      'a2a/discovery',
      'card-in-snake-case',
      "The agent's card spells pushNotifications as push_notifications.",
      editing('card', { rename: '$.capabilities.pushNotifications', to: 'push_notifications' }),
    ),
  ],
};
