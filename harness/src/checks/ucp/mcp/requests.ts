import { at } from '@seamline/protocols/json';
import { ARGUMENTS_PATH, needsKey } from '@seamline/protocols/ucp/mcp';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { isOperation, OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { bodyOf, locate } from '../../../core/trace/message.ts';
import { AUGUST } from '../../on-each.ts';
import { mcpExchanges } from '../../readings/ucp/mcp.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';
import { mcpCalls } from './calls.ts';
import { MCP_PROBE } from './fault.ts';

export const mcpToolsCall: Check = {
  id: 'ucp/mcp-tools-call',
  level: 'error',
  rule: 'Over MCP, an operation is sent as tools/call with its name in params, and not as a method of its own.',
  source: ucp('checkout-mcp > Implementation'),
  advice: "Send tools/call, with the operation as the tool's name and its params as the arguments.",
  *judge(trace) {
    for (const exchange of mcpExchanges(trace).filter(({ operation }) => isOperation(operation))) {
      const method = locate(exchange, 'request', ['method']);
      // The first release did it the other way, and is known by where it names the platform.
      if (locate(exchange, 'request', ['params', '_meta', 'ucp']).value) continue;
      yield holds(
        method.value === 'tools/call',
        method,
        `${exchange.operation} is sent as the JSON-RPC method. Expected the method tools/call, with the operation in params.name.`,
      );
    }
  },
  faults: [
    {
      id: 'mcp-operation-as-method',
      summary: 'The assistant sends an operation as a JSON-RPC method.',
      culprit: 'assistant',
      scenario: MCP_PROBE,
      rules: [
        {
          on: { operation: 'create_checkout', deliberate: false },
          envelope: true,
          request: [{ set: '$.method', to: 'create_checkout' }],
        },
      ],
    },
  ],
};

export const mcpKeySent: Check = {
  id: 'ucp/mcp-key-sent',
  level: 'error',
  rule: 'Over MCP, a completion or cancellation has an idempotency-key in meta.',
  source: ucp('checkout-mcp > Request Metadata'),
  advice: 'Put a UUID in arguments.meta["idempotency-key"], and keep it for retries. The header does not replace it.',
  *judge(trace) {
    for (const { exchange, operation, idempotencyKey } of mcpCalls(trace).filter((call) => needsKey(call.operation))) {
      const meta = locate(exchange, 'request', [...ARGUMENTS_PATH, 'meta']);
      yield holds(idempotencyKey, meta, `${operation} has no idempotency-key in meta.`);
    }
  },
  faults: [
    {
      id: 'mcp-key-left-out',
      summary: 'The assistant cancels over MCP without an idempotency key in meta.',
      culprit: 'assistant',
      scenario: MCP_PROBE,
      rules: [
        {
          on: { operation: 'cancel_checkout' },
          envelope: true,
          request: [{ remove: "$.params.arguments.meta['idempotency-key']" }],
        },
      ],
    },
  ],
};

export const mcpIdBesidePayload: Check = {
  id: 'ucp/mcp-id-beside-payload',
  level: 'error',
  rule: "Over MCP, a resource's id is an argument of its own, and is not repeated inside a checkout, nor from 2026-08-25 inside a cart.",
  source: ucp('checkout-mcp > Identifier Pattern'),
  advice: 'Send {meta, id, checkout}, and leave id out of checkout.',
  *judge(trace) {
    for (const { exchange, operation } of mcpCalls(trace)) {
      if (!OPERATIONS[operation].path.includes(':id') || at(bodyOf(exchange, 'request'), 'method') !== 'tools/call')
        continue;
      const id = locate(exchange, 'request', [...ARGUMENTS_PATH, 'id']);
      yield holds(typeof id.value === 'string', id, `${operation} has no string id among its arguments.`, {
        cause: 'no id',
      });
    }
    // Before 2026-08-25 a cart's schema requires the id that its binding forbids.
    for (const call of mcpCalls(trace).filter(({ operation }) => operation === 'update_cart')) {
      const id = locate(call.exchange, 'request', [...ARGUMENTS_PATH, 'cart', 'id']);
      if (releaseOfCall(trace, call).version >= AUGUST)
        yield holds(id.value === undefined, id, 'The cart argument of update_cart holds an id.');
    }
    for (const call of mcpCalls(trace)) {
      const { request, operation } = call;
      if (!request || OPERATIONS[operation].resource !== 'checkout' || operation === 'create_checkout') continue;
      // So does that of a checkout's update in January.
      if (operation === 'update_checkout' && releaseOfCall(trace, call).version < UCP_VERSION) continue;
      yield holds(at(request.value, 'id') === undefined, request, `The checkout argument of ${operation} holds an id.`);
    }
  },
  faults: [
    {
      id: 'mcp-id-in-payload',
      summary: "The assistant repeats the checkout's id inside the checkout.",
      culprit: 'assistant',
      scenario: MCP_PROBE,
      rules: [{ on: { operation: 'update_checkout' }, request: [{ merge: '$', with: { id: 'chk_1' } }] }],
    },
  ],
};
