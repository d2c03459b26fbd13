import { type HttpHeaders, isSuccess } from '@seamline/protocols/http';
import { at, objectAt, parseJson } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { ARGUMENTS_PATH, mcpCallIn, metaOf, rpcErrorOf } from '@seamline/protocols/ucp/mcp';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { ucpCallOf } from '../../checks/readings/ucp/calls.ts';
import type { Editable } from '../../core/faults/edits.ts';
import { bodyOf, type Side } from '../../core/trace/message.ts';
import type { Exchange } from '../../core/trace/trace.ts';

/** An exchange as a fault sees it, and the way back for a message in that form. */
export interface Form {
  exchange: Exchange;
  back<Message extends Editable>(side: Side, message: Message): Message;
}

/** Splices in JSON as it is written, so that an edit to the raw text survives. */
function withRaw(build: (slot: string) => unknown, raw: string | undefined): string {
  const slot = '\u0000';
  return JSON.stringify(build(slot)).replace(JSON.stringify(slot), () =>
    parseJson(raw) === undefined ? JSON.stringify(raw ?? null) : (raw ?? ''),
  );
}

function requestBody(rpc: unknown, before: HttpHeaders, { headers = {}, body }: Editable): string {
  const call = mcpCallIn(rpc);
  const stated = { profileUrl: profileUrlIn(headers['ucp-agent']), idempotencyKey: headers['idempotency-key'] };
  const changed = Object.entries(metaOf(stated)).filter(([name]) => headers[name] !== before[name]);
  const meta = { ...objectAt(rpc, ...ARGUMENTS_PATH, 'meta'), ...Object.fromEntries(changed) };
  return withRaw((slot) => {
    const payload = call?.path && { [OPERATIONS[call.operation].resource]: slot };
    const given = { ...objectAt(rpc, ...ARGUMENTS_PATH), meta, ...payload };
    return { ...objectAt(rpc), params: { ...objectAt(rpc, 'params'), arguments: given } };
  }, body);
}

function answerBody(rpc: unknown, { status = 200, body = '' }: Editable): string {
  const frame = { jsonrpc: '2.0', id: at(rpc, 'id') };
  if (!isSuccess(status)) return JSON.stringify({ ...frame, error: rpcErrorOf(status, parseJson(body)) });
  const content = [{ type: 'text', text: body }];
  // From MCP 2026-07-28 on, a request states its version and a result its type.
  const resultType = at(rpc, 'params', '_meta', 'io.modelcontextprotocol/protocolVersion') ? 'complete' : undefined;
  return withRaw((structuredContent) => ({ ...frame, result: { resultType, structuredContent, content } }), body);
}

/**
 * Faults are written for REST. A UCP call over MCP is shown to them as REST would carry it, so that one fault serves
 * both. With `envelope`, and for any other exchange, they see it as it is.
 */
export function formOf(exchange: Exchange, envelope?: boolean): Form {
  const call = exchange.kind === 'http' && !envelope ? ucpCallOf(exchange) : undefined;
  if (call?.transport !== 'mcp') return { exchange, back: (_, message) => message };
  const { request, response } = call.exchange;
  const rpc = bodyOf(exchange, 'request');
  const created = call.resource && call.operation.startsWith('create_');
  return {
    exchange: {
      ...call.exchange,
      request: { ...request, body: call.request && JSON.stringify(at(rpc, ...call.request.path)) },
      response: response && {
        status: created ? 201 : response.status,
        headers: { ...response.headers, 'content-type': 'application/json' },
        body: JSON.stringify((call.outcome ?? call.error)?.value) ?? '',
      },
    },
    back: (side, message) =>
      side === 'request'
        ? { ...message, body: requestBody(rpc, request.headers, message) }
        : { ...message, status: isSuccess(message.status) ? 200 : message.status, body: answerBody(rpc, message) },
  };
}
