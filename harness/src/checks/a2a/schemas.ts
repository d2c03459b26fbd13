import { agentCard } from '@seamline/protocols/a2a/card';
import { rpcRequest, rpcResponse } from '@seamline/protocols/a2a/messages';
import { PARAMS, RESULTS } from '@seamline/protocols/a2a/method-schemas';
import { isSuccess } from '@seamline/protocols/http';
import { at } from '@seamline/protocols/json';
import { agentCards } from '../../trace/documents.ts';
import { bodyOf, locate } from '../../trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace } from '../../trace/trace.ts';
import { a2a, type Check } from '../check.ts';
import { conforms } from '../conforms.ts';

function rpcCalls(trace: Trace): HttpExchange[] {
  return httpExchanges(trace).filter(({ protocol, request }) => protocol === 'a2a' && request.method === 'POST');
}

function sendsMessage(call: HttpExchange): boolean {
  return at(bodyOf(call, 'request'), 'method') === 'SendMessage';
}

export const cardSchema: Check = {
  id: 'a2a/card-schema',
  level: 'error',
  rule: 'An Agent Card has every required member, each of the right type.',
  source: a2a('4.4'),
  advice: "Serve the card as ProtoJSON. An SDK's in-memory card is not that: convert it with toJSON.",
  follows: ['a2a/card-signature'],
  *judge(trace) {
    for (const card of agentCards(trace)) yield* conforms(card, agentCard, 'Agent Card');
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
  rule: "A request is valid JSON-RPC, and its parameters meet the method's schema.",
  source: a2a('9.4'),
  advice: 'Version 1.0 has roles such as ROLE_USER, and parts without a kind.',
  *judge(trace) {
    for (const call of rpcCalls(trace)) {
      yield* conforms(locate(call, 'request'), rpcRequest, 'JSON-RPC request');
      if (sendsMessage(call))
        yield* conforms(locate(call, 'request', ['params']), PARAMS.SendMessage, 'SendMessage request');
    }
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
  rule: "A response is valid JSON-RPC, and its result meets the method's schema.",
  source: a2a('9.4'),
  advice: 'SendMessage answers {task} or {message}, in ProtoJSON.',
  *judge(trace) {
    for (const call of rpcCalls(trace).filter(({ response }) => isSuccess(response?.status))) {
      yield* conforms(locate(call, 'response'), rpcResponse, 'JSON-RPC response');
      const result = locate(call, 'response', ['result']);
      if (sendsMessage(call) && result.value !== undefined)
        yield* conforms(result, RESULTS.SendMessage, 'SendMessage result');
    }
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
  ],
};
