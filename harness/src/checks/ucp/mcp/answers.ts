import { isDeepStrictEqual } from 'node:util';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import { isSuccess } from '@seamline/protocols/http';
import { at, isObject, listAt, stringAt } from '@seamline/protocols/json';
import { TRANSPORT_STATUS } from '@seamline/protocols/ucp/errors';
import { isInterim, outcomeIn, RPC_CODES, textCopiesIn } from '@seamline/protocols/ucp/mcp';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { whyNotJson } from '../../../core/check/not-json.ts';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { bodyOf, inside, type Located } from '../../../core/trace/message.ts';
import { AUGUST, onEach } from '../../on-each.ts';
import { texts } from '../../readings/business/parts.ts';
import { mcpExchanges, rpcAnswerOf, structuredContentOf } from '../../readings/ucp/mcp.ts';
import { releaseOfCall, statedRelease } from '../../readings/ucp/negotiation.ts';
import { everyMcpCall, mcpCalls } from './calls.ts';
import { mcpFault } from './fault.ts';

export const mcpJsonRpc: Check = {
  id: 'ucp/mcp-json-rpc',
  level: 'error',
  rule: "An MCP request is answered in JSON-RPC 2.0, with the request's id and either a result or an error.",
  source: ucp('checkout-mcp > Conformance'),
  advice: 'Repeat the id as it came, with its type. A client matches answers to requests by it.',
  *judge(trace) {
    for (const exchange of mcpExchanges(trace)) {
      const id = at(bodyOf(exchange, 'request'), 'id');
      // A gateway may refuse a request without speaking JSON-RPC.
      if (id === undefined || !isSuccess(exchange.response?.status)) continue;
      const answer = rpcAnswerOf(exchange);
      const { value } = answer;
      // A subscription has its response only when the server ends it, and a client may cancel by leaving.
      if (value === undefined && exchange.response?.open) continue;
      const outcomes = ['result', 'error'].filter((member) => at(value, member) !== undefined);
      if (at(value, 'jsonrpc') !== '2.0')
        yield fail(
          answer,
          `The answer ${(value === undefined && !isEventStream(exchange.response?.headers) && whyNotJson(exchange.response?.body)) || 'is no JSON-RPC 2.0 response'}. Expected JSON with "jsonrpc": "2.0".`,
        );
      else if (outcomes.length !== 1) yield fail(answer, 'The answer needs exactly one of result and error.');
      else if (
        outcomes[0] === 'error' &&
        !(Number.isInteger(at(value, 'error', 'code')) && stringAt(value, 'error', 'message') !== undefined)
      )
        yield fail(inside(answer, 'error'), 'The error needs an integer code and a message.');
      else {
        const message = `The request has the id ${quoted(id)}, and the answer has ${quoted(at(value, 'id'))}. They must be the same.`;
        yield holds(at(value, 'id') === id, inside(answer, 'id'), message);
      }
    }
  },
  faults: [mcpFault('mcp-id-as-text', 'The checkout turns JSON-RPC ids into strings.', {}, [{ quote: '$.id' }])],
};

export const mcpStructuredContent: Check = {
  id: 'ucp/mcp-structured-content',
  level: 'error',
  rule: "Over MCP, the resource or the error envelope is the result's structuredContent, unwrapped.",
  source: ucp('overview > Response Format'),
  advice: 'Return the body that REST would send as result.structuredContent, with no "checkout" around it.',
  judge: onEach(everyMcpCall, (call, trace) => {
    const { exchange, outcome, operation } = call;
    if (!outcome) {
      const result = inside(rpcAnswerOf(exchange), 'result');
      const served = isSuccess(exchange.response?.status) && at(result.value, 'isError') !== true;
      const message = `The answer to ${operation} has no structuredContent, and no JSON in its content.`;
      const pending = isInterim(rpcAnswerOf(exchange).value) || at(result.value, 'task') || at(result.value, 'taskId');
      // The January releases print a bare result, which has no ucp where it refuses the version.
      const bare = !at(result.value, 'content') && releaseOfCall(trace, call).version < UCP_VERSION;
      return served && isObject(result.value) && !pending && !bare && fail(result, message);
    }
    // The January releases print a bare result.
    if ((statedRelease(outcome.value) ?? releaseOfCall(trace, call).version) < UCP_VERSION) return undefined;
    const place = outcome.path.join('.');
    return holds(
      place === 'result.structuredContent',
      outcome,
      `The answer to ${operation} is in ${place}. Expected it in result.structuredContent.`,
    );
  }),
  faults: [
    mcpFault('mcp-text-only', 'The checkout answers over MCP in text alone.', {}, [
      { remove: '$.result.structuredContent' },
    ]),
  ],
};

export const mcpTextCopy: Check = {
  id: 'ucp/mcp-text-copy',
  level: 'warning',
  rule: 'Over MCP, content repeats structuredContent as JSON text.',
  source: ucp('overview > Response Format'),
  advice: 'A client that reads no structured content sees only the text, so serialise the same object into it.',
  judge: onEach(everyMcpCall, ({ exchange, outcome, operation }) => {
    if (outcome?.path.at(-1) !== 'structuredContent') return undefined;
    const answer = rpcAnswerOf(exchange);
    const copies = textCopiesIn(answer.value);
    const flaw = copies.length === 0 ? 'holds no JSON' : 'differs from structuredContent';
    const same = copies.some(({ value }) => isDeepStrictEqual(value, outcome.value));
    return holds(same, inside(answer, 'result', 'content'), `The content of the answer to ${operation} ${flaw}.`);
  }),
  faults: [
    mcpFault('mcp-text-is-prose', 'The checkout puts a sentence where the JSON text belongs.', {}, [
      { set: '$.result.content[0].text', to: 'Done.' },
    ]),
  ],
};

const OUTCOME_CODES: readonly unknown[] = [
  ...['not_found', 'out_of_stock', 'item_unavailable', 'address_undeliverable', 'payment_failed'],
  ...['eligibility_invalid', 'capabilities_incompatible'],
];

/** What keeps a request from being processed, in the words that businesses use for it. */
const UNPROCESSED =
  /identity|scope|auth|forbidden|idempot|conflict|rate_|too_|unavailable|timeout|internal|server|request|param|valid|malformed|required|missing/;

/** The body of a transport error: the data of a JSON-RPC error, or an answer that is not JSON-RPC at all. */
function refusalIn({ exchange, error }: UcpCall): Located | undefined {
  const answer = rpcAnswerOf(exchange);
  return error && at(answer.value, 'jsonrpc') === undefined && error.value === undefined ? answer : error;
}

/** A code of the business's own is known for an outcome's by the envelope around it. */
function outcomeCodeIn({ exchange }: UcpCall, { value }: Located): string | undefined {
  const codes = [value, ...listAt(value, 'messages')].flatMap((one) => stringAt(one, 'code') ?? []);
  const processed = at(value, 'ucp') && at(rpcAnswerOf(exchange).value, 'error', 'code') !== -32602;
  const own =
    processed &&
    ![400, 401, 403, 409, 429].includes(exchange.response?.status ?? 0) &&
    (exchange.response?.status ?? 0) < 500;
  return codes.find(
    (code) =>
      OUTCOME_CODES.includes(code) ||
      /^(discount_code_|quantity_unit_|missing_consent_data)/.test(code) ||
      (own && !RPC_CODES.has(code) && !UNPROCESSED.test(code)),
  );
}

export const mcpOutcomeIsResult: Check = {
  id: 'ucp/mcp-outcome-is-result',
  level: 'error',
  rule: 'Over MCP, a business outcome such as an unknown id is a result with messages, and no JSON-RPC error.',
  source: ucp('checkout-mcp > Conformance'),
  advice:
    'Return {ucp: {version, status: "error"}, messages} as the result. Keep JSON-RPC errors for requests that were not processed.',
  *judge(trace) {
    for (const call of mcpCalls(trace)) {
      const [{ outcome, operation }, error] = [call, refusalIn(call)];
      if (listAt(outcome?.value, 'messages').some((message) => at(message, 'type') === 'error')) yield PASS;
      const code = error && outcomeCodeIn(call, error);
      if (code) yield fail(error, `${operation} reports ${quoted(code)} as a transport error, and not in a result.`);
    }
  },
  faults: [
    mcpFault(
      'mcp-outcome-as-error',
      'The checkout reports an unknown id as a JSON-RPC error.',
      { answerHas: "$.result.structuredContent.messages[?@.code=='not_found']" },
      [
        { merge: '$', with: { error: { code: -32000, message: 'Not found', data: { code: 'not_found' } } } },
        { remove: '$.result' },
      ],
    ),
  ],
};

export const mcpErrorCode: Check = {
  id: 'ucp/mcp-error-code',
  level: 'error',
  rule: 'Over MCP, a failed discovery is the JSON-RPC error -32001, and each other transport error has its own code.',
  source: ucp('overview > Error Handling'),
  advice: "Put UCP's code in error.data.code, and the number that the spec's table gives it in error.code.",
  judge: onEach(mcpCalls, (call) => {
    const { exchange, outcome, resource } = call;
    const answer = rpcAnswerOf(exchange).value;
    // Under an HTTP error status, a result is not read as an outcome.
    const result = outcome ?? { ...inside(rpcAnswerOf(exchange), 'result', 'structuredContent'), ...outcomeIn(answer) };
    // The spec prints version_unsupported both as a transport error and as an outcome.
    const told = texts(result, 'messages', 'code').find((one) => RPC_CODES.has(one) && one !== 'version_unsupported');
    if (!resource && told)
      return fail(result, `${told} is the JSON-RPC error ${RPC_CODES.get(told)}, and came as a result.`);
    const bare = at(answer, 'result', 'isError') === true && !outcome;
    const inResult =
      bare && [structuredContentOf(exchange), textCopiesIn(answer)[0]?.value].find((one) => at(one, 'code'));
    const refusal = refusalIn(call)?.value ?? inResult;
    const name = stringAt(refusal, 'code') ?? stringAt(refusal, 'messages', 0, 'code') ?? '';
    const expected = RPC_CODES.get(name);
    const code = inside(rpcAnswerOf(exchange), 'error', 'code');
    const message = inResult
      ? `${name} is the JSON-RPC error ${expected}, and came as a result.`
      : `${name} came with the JSON-RPC error code ${quoted(code.value)}. Expected ${expected}.`;
    return expected ? holds(code.value === expected, code, message) : undefined;
  }),
  faults: [
    mcpFault('mcp-error-miscoded', 'The checkout reports a failed discovery as an internal error.', {}, [
      { replace: /"code":-32001/, with: '"code":-32603' },
    ]),
  ],
};

function statusesFor(error: unknown, named: boolean): number[] {
  if (named) return [Number(at(TRANSPORT_STATUS, stringAt(error, 'data', 'code') ?? ''))];
  // A repeat that overtakes its first call gets 409, and may be told when to come back too.
  return at(error, 'code') === -32000 && at(error, 'data', 'retry_after') !== undefined ? [429, 503, 409] : [];
}

export const mcpErrorStatus: Check = {
  id: 'ucp/mcp-error-status',
  level: 'error',
  rule: "Over MCP, one of UCP's transport errors comes with an HTTP error status, as it does over REST. From 2026-08-25 it is the very same, and the errors -32000, -32001 and -32603 have one too.",
  source: ucp('overview > Error Handling'),
  advice: "The MCP SDKs send every JSON-RPC error with 200. Set the status yourself, since UCP's clients go by it.",
  judge: onEach(everyMcpCall, (call, trace) => {
    const { response } = call.exchange;
    const error = inside(rpcAnswerOf(call.exchange), 'error');
    const [code, name] = [at(error.value, 'code'), stringAt(error.value, 'data', 'code')];
    const strict = releaseOfCall(trace, call).version >= AUGUST;
    // For invalid params the spec gives no status, and over an oversized batch it gives only the number.
    const named = (RPC_CODES.get(name ?? '') ?? -32602) !== -32602;
    // Once a stream has begun, its status stands.
    const numbered = code === -32000 || code === -32001 || (code === -32603 && !isEventStream(response?.headers));
    if (!response || !isObject(error.value) || !(named || (strict && numbered))) return undefined;
    const due = strict ? statusesFor(error.value, named) : [];
    return holds(
      due.length > 0 ? due.includes(response.status) : !isSuccess(response.status),
      error,
      `${call.operation} failed with ${name ?? code}, and was answered with HTTP ${response.status}. Expected ${due.join(' or ') || 'the error status that REST has for it'}.`,
    );
  }),
  faults: [
    mcpFault(
      'mcp-error-with-200',
      'The checkout sends its transport errors over MCP with HTTP 200.',
      { answerHas: '$.error' },
      [{ status: 200 }],
    ),
  ],
};
