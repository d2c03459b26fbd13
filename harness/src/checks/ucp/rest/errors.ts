import { at, stringAt } from '@seamline/protocols/json';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { resultTextIn } from '@seamline/protocols/ucp/mcp';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import {
  admittedCalls,
  type BusinessCall,
  callsWithResponse,
  everyResponse,
  isRefusedUnread,
  isUnimplemented,
} from '../../readings/business/calls.ts';
import { messagesOf, statusOf } from '../../readings/business/parts.ts';
import { signalOf, told, toldWithWords } from '../../readings/business/refusal.ts';
import { isAccepted, soundCalls } from '../../readings/business/sound.ts';
import { businessProfileAt } from '../../readings/http/documents.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';
import { rpcAnswerOf, structuredContentOf } from '../../readings/ucp/mcp.ts';
import { STANDARD_ERRORS } from '../checkout/messages.ts';

const errorBody: Check = {
  id: 'ucp/transport-error-readable',
  level: 'warning',
  rule: 'The body of a transport error, if it has one, is JSON with a code and a content.',
  source: ucp('checkout-rest > Error Responses'),
  advice: "Replace your framework's error body with {code, content}.",
  judge: onEach(everyResponse, ({ transport, httpStatus, answer, exchange, operation }) => {
    if (transport !== 'rest' || httpStatus < 400 || !exchange.response?.body) return undefined;
    // Identity linking gives these two a list of messages instead.
    const challenge = [401, 403].includes(httpStatus) && Array.isArray(at(answer.value, 'messages'));
    // The spec gives a 400 no body of its own, so the error envelope will do there.
    const said = (httpStatus === 400 && at(answer.value, 'messages', 0)) || answer.value;
    const readable = [answer.value, said].some((one) => stringAt(one, 'code') && stringAt(one, 'content'));
    return holds(
      challenge || readable,
      answer,
      `The business answered ${operation} with HTTP ${httpStatus}, and its body is not JSON with the members "code" and "content".`,
    );
  }),
  faults: [
    faultIn(
      'ucp/invalid-requests',
      'framework-error-body',
      "The business refuses a request with its framework's error body.",
      { on: { status: 400 }, response: [{ set: '$', to: { detail: 'Bad request' } }] },
    ),
  ],
};

const UNKNOWN_ID = 'An id that is not found';

/** What a failed call shows itself to be, if that is a business outcome. */
function outcomeIn(call: BusinessCall, trace: Trace): string | undefined {
  const { httpStatus, id, operation, answer, release, transport, exchange } = call;
  const result = transport === 'mcp' && structuredContentOf(exchange);
  const code = call.code ?? stringAt(result, 'messages', 0, 'code') ?? '';
  if (STANDARD_ERRORS.includes(code)) return `The outcome ${code}`;
  if (httpStatus === 402) return 'A declined payment';
  // A conflict, or an invalid request, may be shown with the resource as it stands.
  const shown = transport === 'rest' && ['ucp', 'id', 'line_items'].every((member) => at(answer.value, member));
  if (shown && release >= AUGUST && ![405, 409].includes(httpStatus) && !flawIn(trace)(call))
    return 'An answer with the resource';
  const names = id !== undefined || operation === 'get_product';
  return httpStatus === 404 && names ? UNKNOWN_ID : undefined;
}

const outcomes: Check = {
  id: 'ucp/outcome-is-no-transport-error',
  level: 'error',
  rule: 'No stock, a decline or an unknown id is a business outcome: HTTP 200 with messages. From 2026-08-25, so is any answer to a valid request that holds the resource, but for a conflict.',
  source: ucp('checkout-rest > Business Outcomes'),
  advice:
    'Answer 200 with the checkout or cart and its messages. Where there is none, send {ucp: {version, status: "error"}, messages}. Keep 4xx for requests that you did not process.',
  judge: onEach(admittedCalls, (call, trace) => {
    const outcome = call.outcome ? undefined : outcomeIn(call, trace);
    // Only for a checkout does no page show the answer to an unknown id.
    const unstated = outcome === UNKNOWN_ID && OPERATIONS[call.operation].resource === 'checkout';
    const message = `The business answered ${call.operation} with ${told(call)}, which platforms read as a request that was not processed. ${outcome} has to come as HTTP 200, with an error in messages.`;
    return holds(!outcome, call.answer, message, { level: unstated ? 'warning' : 'error', cause: outcome });
  }),
  faults: [
    faultIn('ucp/declined-payment', 'decline-as-402', 'The business answers a declined card with HTTP 402.', {
      on: { operation: 'complete_checkout' },
      answer: { status: 402, body: { code: 'payment_failed', content: 'Declined.' } },
    }),
  ],
};

/** The business may be right that it cannot reach the platform's profile. */
const CANNOT_FETCH = /^(profile_unreachable|invalid_profile_url)$/;

/** The refusal without the words that name one request: paths, ids and methods. Baselines store it. */
function causeOf(call: BusinessCall): string {
  const words = (explanationIn(call.answer.value) ?? '').slice(0, 200).split(/\s+/);
  const code = call.code ? ['with', quoted(call.code)] : [];
  return [signalOf(call), ...code, ...words.filter((word) => !/[\d/_]|^[A-Z]+$/.test(word))].join(' ').trim();
}

/** MCP has no number of its own for an unknown tool, so only the words show it. */
function lacksTool({ transport, outcome, exchange, operation }: BusinessCall): boolean {
  if (transport !== 'mcp' || outcome) return false;
  const answer = rpcAnswerOf(exchange).value;
  const words = stringAt(answer, 'error', 'message') ?? resultTextIn(answer) ?? '';
  return new RegExp(`(unknown tool|tool not found)\\W+${operation}|tool\\W+${operation}\\W+not found`, 'i').test(words);
}

export const operationsServed: Check = {
  id: 'ucp/operations-served',
  level: 'error',
  rule: 'Every operation of an advertised capability is there, and serves a request that it has no reason to refuse.',
  source: ucp('catalog/rest > Conformance'),
  advice:
    'Make this operation serve the request, which the report has in full. If you do not mean to offer it, take its capability out of the profile.',
  judge: onEachSince(EVERY_RELEASE, callsWithResponse, (call, trace) => {
    const { operation, httpStatus, agreed, id, before } = call;
    const { resource: kind, capability } = OPERATIONS[operation];
    const offered = agreed
      ? agreed.capabilities.has(capability)
      : capability in capabilitiesIn(businessProfileAt(trace, call.exchange.end, call.release)?.value);
    if (!offered || flawIn(trace)(call)) return undefined;
    const source = kind === 'catalog' ? undefined : ucp(`${kind} > Operations`);
    const unrouted =
      httpStatus === 404 &&
      id === undefined &&
      /^(create|search|lookup)_/.test(operation) &&
      !at(call.request?.value, 'cart_id') &&
      !call.code;
    // 405 is a fair way to say that a closed checkout takes no more.
    const absent = unrouted || isUnimplemented(call) || lacksTool(call) || (httpStatus === 405 && !before);
    // Without the platform's profile, any other refusal may be right.
    if (!agreed && !absent) return undefined;
    if (call.resource && operation === 'complete_checkout' && soundCalls(trace).has(call)) {
      const message = `A ready checkout was completed with the approved card, and is still ${quoted(statusOf(call.resource))}. No error says why.`;
      return holds(isAccepted(call) || messagesOf(call.resource, 'error').length > 0, call.answer, message, {
        cause: 'no order',
        source,
      });
    }
    if (call.resource) return PASS;
    // The config may be wrong about an item or a card, and then the error envelope is right to say so.
    const mayBeRight = STANDARD_ERRORS.includes(call.code ?? '') || (call.code === 'not_found' && id === undefined);
    const denies = !call.outcome || !(mayBeRight || operation === 'complete_checkout');
    const refused =
      soundCalls(trace).has(call) && denies && !isRefusedUnread(call) && !CANNOT_FETCH.test(call.code ?? '');
    if (!refused && !absent && httpStatus !== 500) return undefined;
    const due = refused
      ? 'The request was valid, and should have succeeded.'
      : absent
        ? 'Its profile offers this operation, so it has to be there.'
        : 'Expected a result, or a refusal that gives the reason.';
    const message = `The business answered ${operation} with ${toldWithWords(call)}. ${due}`;
    const fatal = refused || absent || (operation === 'create_checkout' && !call.exchange.deliberate);
    // One broken endpoint refuses every operation in the same way.
    return fail(call.answer, message, {
      level: fatal ? 'error' : 'warning',
      cause: causeOf(call),
      member: operation,
      source,
    });
  }),
  faults: [
    faultIn('ucp/catalog-product', 'get-product-missing', 'The business advertises lookup, and has no get_product.', {
      on: { operation: 'get_product' },
      answer: { status: 501 },
    }),
  ],
};

export const ERROR_CHECKS: readonly Check[] = [outcomes, errorBody];
