import { at } from '@seamline/protocols/json';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { answersTo, served } from '../../readings/business/calls.ts';
import { profiles } from '../../readings/business/profiles.ts';
import { businessCheck, EVERY_RELEASE } from '../business-check.ts';

const json = businessCheck({
  id: 'ucp/answers-are-json',
  level: 'error',
  rule: 'A business outcome over REST is sent as application/json, and so should the profile be.',
  source: ucp('overview > REST Transport (Core)'),
  advice: 'Set Content-Type: application/json. A static file without an extension often gets another type.',
  since: EVERY_RELEASE,
  each: (trace) => [
    ...profiles(trace),
    ...served(trace).filter(({ transport, outcome }) => transport === 'rest' && outcome),
  ],
  judge({ exchange }) {
    const type = exchange.response?.headers['content-type'];
    const message = `The answer to ${exchange.operation} has Content-Type ${quoted(type)}.`;
    const level = exchange.operation === 'profile' ? 'warning' : 'error';
    return holds(/^application\/json\s*(;|$)/i.test(type ?? ''), locate(exchange, 'response'), message, { level });
  },
  fault: {
    id: 'answer-as-text',
    summary: 'The business sends a checkout as text/plain.',
    probe: 'lifecycle',
    on: { operation: 'get_checkout' },
    response: [{ header: 'content-type', to: 'text/plain' }],
  },
});

const statuses = businessCheck({
  id: 'ucp/success-status',
  level: 'warning',
  rule: 'Over REST a new checkout or cart comes with HTTP 201, and every other resource with 200.',
  source: ucp('checkout-rest > Status Codes'),
  advice: 'Clients that are generated from the OpenAPI file read no body under another status.',
  since: EVERY_RELEASE,
  each: answersTo('checkout', 'cart', 'catalog', 'order'),
  judge({ transport, operation, request, httpStatus, resource }) {
    const expected = operation.startsWith('create_') ? 201 : 200;
    // A cart may have its checkout already.
    const found = httpStatus === 200 && at(request?.value, 'cart_id');
    return (
      transport === 'rest' &&
      holds(found || httpStatus === expected, resource, `${operation} gave HTTP ${httpStatus}, not ${expected}.`)
    );
  },
  fault: {
    id: 'created-as-200',
    summary: 'The business answers a new checkout with HTTP 200.',
    probe: 'lifecycle',
    on: { operation: 'create_checkout' },
    response: [{ status: 200 }],
  },
});

const retryAfter = businessCheck({
  id: 'ucp/busy-says-when',
  level: 'warning',
  rule: 'HTTP 429 and 503 say when to try again.',
  source: ucp('overview > Error Codes'),
  advice: 'Send Retry-After, or over MCP error.data.retry_after.',
  each: served,
  judge({ httpStatus, exchange, answer }) {
    const says = exchange.response?.headers['retry-after'] ?? at(answer.value, 'retry_after');
    const busy = httpStatus === 429 || httpStatus === 503;
    return holds(!busy || says !== undefined, answer, `HTTP ${httpStatus} came without Retry-After.`);
  },
  fault: {
    id: 'throttled-without-time',
    summary: 'The business throttles a call without saying for how long.',
    probe: 'lifecycle',
    on: { operation: 'get_checkout', nth: 1 },
    answer: { status: 429 },
  },
});

export const HTTP_CHECKS: readonly Check[] = [json, statuses, retryAfter];
