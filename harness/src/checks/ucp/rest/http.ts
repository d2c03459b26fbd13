import { at, isObject } from '@seamline/protocols/json';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { type AnyResponse, answersTo, everyResponse } from '../../readings/business/calls.ts';
import { profiles } from '../../readings/business/profiles.ts';

/** A page that is no JSON may come from a gateway, or from a server that has no such route. */
function isOwnError({ release, exchange, answer, httpStatus }: AnyResponse): boolean {
  if (release < AUGUST || httpStatus < 400 || !exchange.response?.body) return false;
  return isObject(answer.value) || [400, 409, 422, 424].includes(httpStatus);
}

const json: Check = {
  id: 'ucp/answers-are-json',
  level: 'error',
  rule: 'A business outcome over REST is sent as application/json, and so should the profile be. From 2026-08-25, so is the body of a transport error, unless a gateway may have written it.',
  source: ucp('overview > REST Transport (Core)'),
  advice: 'Set Content-Type: application/json. A static file without an extension often gets another type.',
  judge: onEachSince(
    EVERY_RELEASE,
    (trace) => [
      ...profiles(trace),
      ...everyResponse(trace).filter((call) => call.transport === 'rest' && (call.outcome || isOwnError(call))),
    ],
    ({ exchange }) => {
      const type = exchange.response?.headers['content-type'];
      const message = `The answer to ${exchange.operation} has Content-Type ${quoted(type)}.`;
      const level = exchange.operation === 'profile' ? 'warning' : 'error';
      return holds(/^application\/json\s*(;|$)/i.test(type ?? ''), locate(exchange, 'response'), message, { level });
    },
  ),
  faults: [
    faultIn('ucp/lifecycle', 'answer-as-text', 'The business sends a checkout as text/plain.', {
      on: { operation: 'get_checkout' },
      response: [{ header: 'content-type', to: 'text/plain' }],
    }),
  ],
};

const usualStatuses = onEachSince(
  EVERY_RELEASE,
  answersTo('checkout', 'cart', 'catalog', 'order'),
  ({ transport, operation, request, httpStatus, resource }) => {
    const expected = operation.startsWith('create_') ? 201 : 200;
    // A cart may have its checkout already.
    const found = httpStatus === 200 && at(request?.value, 'cart_id');
    return (
      transport === 'rest' &&
      holds(found || httpStatus === expected, resource, `${operation} gave HTTP ${httpStatus}, not ${expected}.`)
    );
  },
);

const REGISTERED = /^(10[0-4]|20[0-8]|226|30[0-8]|40\d|41[0-8]|42[1-689]|431|451|50[0-8]|51[01])$/;

/** Content networks have statuses of their own for a server that is down, and send them with a page. */
const standardStatuses = onEachSince(
  AUGUST,
  everyResponse,
  ({ transport, operation, httpStatus, answer }) =>
    transport === 'rest' &&
    !REGISTERED.test(String(httpStatus)) &&
    (httpStatus < 500 || isObject(answer.value)) &&
    fail(answer, `${operation} gave the status ${httpStatus}, which HTTP does not define.`, { level: 'error' }),
);

const statuses: Check = {
  id: 'ucp/success-status',
  level: 'warning',
  rule: 'Over REST a new checkout or cart comes with HTTP 201, and every other resource with 200. From 2026-08-25, a status that HTTP does not define is an error.',
  source: ucp('checkout-rest > Status Codes'),
  advice:
    'Answer 201 to a create, and 200 to any other operation. Clients that are generated from the OpenAPI file read no body under another status.',
  judge: (trace) => [...usualStatuses(trace), ...standardStatuses(trace)],
  faults: [
    faultIn('ucp/lifecycle', 'created-as-200', 'The business answers a new checkout with HTTP 200.', {
      on: { operation: 'create_checkout' },
      response: [{ status: 200 }],
    }),
  ],
};

const retryAfter: Check = {
  id: 'ucp/busy-says-when',
  level: 'warning',
  rule: 'HTTP 429 and 503 say when to try again.',
  source: ucp('overview > Error Codes'),
  advice: 'Send Retry-After, or over MCP error.data.retry_after.',
  judge: onEach(everyResponse, ({ httpStatus, exchange, answer }) => {
    const says = exchange.response?.headers['retry-after'] ?? at(answer.value, 'retry_after');
    const busy = httpStatus === 429 || httpStatus === 503;
    return holds(!busy || says !== undefined, answer, `HTTP ${httpStatus} came without Retry-After.`);
  }),
  faults: [
    faultIn('ucp/lifecycle', 'throttled-without-time', 'The business throttles a call without saying for how long.', {
      on: { operation: 'get_checkout', nth: 1 },
      answer: { status: 429 },
    }),
  ],
};

export const HTTP_CHECKS: readonly Check[] = [json, statuses, retryAfter];
