import { randomUUID } from 'node:crypto';
import { AgentCard, Message } from '@a2a-js/sdk';
import { toJsonRpcError } from '@a2a-js/sdk/errors';
import {
  AgentEvent,
  type AgentExecutor,
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
  UnauthenticatedUser,
  validateVersion,
} from '@a2a-js/sdk/server';
import { rpcRequest, sendMessageRequest } from '@seamline/protocols/a2a/messages';
import { requestedExtensions, requestedVersion } from '@seamline/protocols/a2a/names';
import type { HttpHeaders } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import { UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import type { Reply, Turn } from './clerk.ts';

export type RpcHandler = (text: string, headers: HttpHeaders) => Promise<object>;

function failure(id: unknown, error: object): object {
  return { jsonrpc: '2.0', id: id ?? null, error };
}

/** The JSON-RPC binding on the SDK's server core, with the validation that the SDK leaves out. */
export function jsonRpcHandler(wireCard: object, answer: (turn: Turn) => Promise<Reply>): RpcHandler {
  const card = AgentCard.fromJSON(wireCard);
  const headersOf = new WeakMap<ServerCallContext, HttpHeaders>();

  const executor: AgentExecutor = {
    async execute({ userMessage, contextId, context }, bus) {
      const parts = await answer({
        message: Message.toJSON(userMessage),
        contextId,
        headers: headersOf.get(context) ?? {},
        ucpActive: context.requestedExtensions?.includes(UCP_EXTENSION_URI) ?? false,
      }).catch((): Reply => [{ text: 'The shop cannot be reached. Try again later.' }]);
      const reply = Message.fromJSON({ messageId: randomUUID(), role: 'ROLE_AGENT', contextId, parts });
      bus.publish(AgentEvent.message(reply));
      bus.finished();
    },
    cancelTask: async (_, bus) => bus.finished(),
  };
  const transport = new JsonRpcTransportHandler(new DefaultRequestHandler(card, new InMemoryTaskStore(), executor));

  return async (text, headers) => {
    const body = parseJson(text);
    if (body === undefined) return failure(null, { code: -32700, message: 'The body is not JSON.' });
    const envelope = rpcRequest.safeParse(body);
    if (!envelope.success) return failure(null, { code: -32600, message: firstProblem(envelope.error) });
    const { id, method, params } = envelope.data;
    const context = new ServerCallContext({
      user: new UnauthenticatedUser(),
      requestedVersion: requestedVersion(headers['a2a-version']),
      requestedExtensions: requestedExtensions(headers),
    });
    headersOf.set(context, headers);
    try {
      validateVersion(context.requestedVersion, card, 'JSONRPC');
      const invalid = method === 'SendMessage' && sendMessageRequest.safeParse(params).error;
      if (invalid) return failure(id, { code: -32602, message: firstProblem(invalid) });
      const response = await transport.handle(envelope.data, context);
      // The card offers no streams, so the first item of one is its refusal.
      return Symbol.asyncIterator in response ? ((await response.next()).value ?? {}) : response;
    } catch (error) {
      return failure(id, toJsonRpcError(error));
    }
  };
}
