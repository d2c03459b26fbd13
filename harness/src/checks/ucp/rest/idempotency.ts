import { isDeepStrictEqual } from 'node:util';
import { at, listAt, objectAt, withoutNulls } from '@seamline/protocols/json';
import { type Check, holds, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { startOf, timelines } from '../../../core/trace/lookup.ts';
import { inside } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { admittedCalls, type BusinessCall, callsWithResponse } from '../../readings/business/calls.ts';
import { basketOf, statusOf, termsOf, textAt } from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';

type Repeat = BusinessCall & { firstUse: BusinessCall; same: boolean };

/** From 2026-08-25 a business compares bytes. Over MCP those hold the JSON-RPC id, so there either reading passes. */
function hasSameBody(call: Omit<BusinessCall, 'firstUse'>, first: BusinessCall): boolean {
  if (call.release >= AUGUST && call.transport === 'rest' && call.request)
    return call.exchange.request.body === first.exchange.request.body;
  return isDeepStrictEqual(first.request?.value, call.request?.value);
}

/** A repeat that overtakes the first call may be turned away, and a key need not carry over to another transport. */
const repeats = view((trace: Trace): Repeat[] => {
  const admitted = new Set(admittedCalls(trace));
  const closed = callsWithResponse(trace).filter(({ httpStatus }) => httpStatus === 503);
  return [...admittedCalls(trace), ...closed]
    .filter(({ firstUse }) => firstUse)
    .flatMap(({ firstUse, ...call }) =>
      firstUse &&
      admitted.has(firstUse) &&
      firstUse.exchange.end < call.exchange.start &&
      firstUse.transport === call.transport
        ? {
            ...call,
            firstUse,
            same: firstUse.id === call.id && hasSameBody(call, firstUse),
          }
        : [],
    );
});

const timelinesById = view((trace: Trace) => timelines(admittedCalls(trace), ({ id }) => id, startOf));

function resultOf(call: BusinessCall): string {
  const { resource } = call;
  if (!resource) return told(call);
  const order = textAt(resource.value, 'order', 'id');
  return `${textAt(resource.value, 'id')}: ${termsOf(resource)}${order ? `, order ${order}` : ''}`;
}

/** The first member in which a replay is not the stored result. It may be negotiated and signed anew, and say that it is one. */
function otherMember({ answer, firstUse }: Repeat): string | undefined {
  const [now, then] = [answer, firstUse.answer].map(({ value }) => ({
    ...objectAt(withoutNulls(value)),
    messages: listAt(withoutNulls(value), 'messages').filter((one) => at(one, 'type') !== 'info'),
  }));
  return Object.keys({ ...then, ...now }).find(
    (member) => member !== 'ucp' && member !== 'ap2' && !isDeepStrictEqual(at(now, member), at(then, member)),
  );
}

/** A repeat of an update may get the first answer and still be carried out again, which only the next read shows. */
function leavesLaterUpdate(repeat: Repeat, trace: Trace): Verdict | undefined {
  if (!repeat.operation.startsWith('update_') || !repeat.resource) return undefined;
  const next = timelinesById(trace).get(repeat.id)?.firstAfter(repeat.exchange.end);
  if (!next?.resource || !next.before || !next.operation.startsWith('get_')) return undefined;
  const [actual, expected] = [basketOf(next.resource), basketOf(next.before.resource)];
  const message = `The repeat of ${repeat.operation} was carried out again, and undid a later update.`;
  return holds(actual === expected, inside(next.resource, 'line_items'), message, { expected, actual });
}

const replayed: Check = {
  id: 'ucp/repeat-replayed',
  level: 'error',
  rule: 'For 24 hours, a request that is repeated with its idempotency key gets the first result again, or 503 while the keys cannot be read.',
  source: ucp('checkout-rest > Specific Header Requirements'),
  advice:
    'Store the result under the idempotency key, claim the key before you act, and answer a repeat with that result. Otherwise a retry opens a second checkout, or buys twice.',
  judge: onEachSince(EVERY_RELEASE, repeats, (call, trace) => {
    if (call.httpStatus === 503) return PASS;
    const member = resultOf(call) === resultOf(call.firstUse) ? otherMember(call) : undefined;
    const [actual, expected] = [call, call.firstUse].map((one) =>
      member ? `${member}: ${quoted(at(one.answer.value, member))}` : resultOf(one),
    );
    // A business may compare bytes, so the same JSON written another way may be a conflict.
    const respelt =
      call.httpStatus === 409 &&
      call.transport === 'rest' &&
      call.exchange.request.body !== call.firstUse.exchange.request.body;
    const message = `${call.operation} was sent again with the same idempotency key and body, and did not get the first result.`;
    return (
      call.same &&
      !respelt && [
        holds(!member && actual === expected, call.answer, message, {
          expected,
          actual,
          grounds: [call.answer, call.firstUse.answer],
        }),
        leavesLaterUpdate(call, trace),
      ]
    );
  }),
  faults: [
    faultIn(
      'ucp/idempotency-kept',
      'idempotency-key-forgotten',
      'The business forgets an idempotency key before 24 hours are up.',
      {
        on: { operation: 'create_checkout', nth: 2 },
        request: [{ header: 'idempotency-key', to: '00000000-0000-4000-8000-000000000000' }],
      },
    ),
  ],
};

const conflicts: Check = {
  id: 'ucp/reused-key-conflicts',
  level: 'error',
  rule: 'An idempotency key that comes back with other parameters gets HTTP 409. From 2026-08-25 that holds over REST for any other bytes.',
  source: ucp('checkout-rest > Specific Header Requirements'),
  advice:
    'Store a digest of the request beside the key, and answer 409 if it differs. A replay here tells the platform that its change was made.',
  judge: onEachSince(EVERY_RELEASE, repeats, (call) => {
    const elsewhere = call.id !== call.firstUse.id;
    return (
      !call.same &&
      call.httpStatus !== 503 &&
      holds(
        // A business may keep the keys of each checkout apart, and then has to act on the one that is named.
        call.httpStatus === 409 ||
          call.rpcCode === -32000 ||
          (elsewhere && textAt(call.resource?.value, 'id') === call.id),
        call.answer,
        `${call.operation} was sent with the idempotency key of an earlier request ${elsewhere ? 'on another id' : 'with another body'}, and got ${told(call)}. Expected HTTP 409.`,
        {
          expected: 'HTTP 409',
          actual: told(call),
          level: call.resource ? 'error' : 'warning',
          cause: elsewhere ? 'another id' : undefined,
        },
      )
    );
  }),
  faults: [
    faultIn(
      'ucp/generated/checkout-keys',
      'reused-key-accepted',
      'The business carries out a different request under a used idempotency key.',
      {
        on: { operation: 'create_checkout', has: '$.line_items[?@.quantity == 2]' },
        request: [{ header: 'idempotency-key', to: '00000000-0000-4000-8000-000000000000' }],
      },
    ),
  ],
};

/** Each cancellation that came with the key of an earlier call of another operation, with that call. */
const borrowedKeys = view((trace: Trace) => {
  const uses = new Map<string, BusinessCall>();
  return admittedCalls(trace).flatMap((call) => {
    const { idempotencyKey, operation, firstUse } = call;
    if (!idempotencyKey || firstUse) return [];
    const lender = uses.get(idempotencyKey);
    if (!lender) uses.set(idempotencyKey, call);
    return operation === 'cancel_checkout' && lender && lender.operation !== operation ? { ...call, lender } : [];
  });
});

const scoped: Check = {
  id: 'ucp/key-scoped-to-operation',
  level: 'error',
  rule: "A cancellation with the idempotency key of another operation is carried out or refused. It does not get that operation's answer.",
  source: ucp('signatures > Replay Protection'),
  advice: 'Store the operation with the key. A replay here answers with success, and leaves the checkout open.',
  judge: onEachSince(EVERY_RELEASE, borrowedKeys, ({ resource, answer, lender }) => {
    const copied = resource && isDeepStrictEqual(resource.value, lender.resource?.value);
    const message = `cancel_checkout was sent the key of an earlier ${lender.operation}, and got the answer to that. Expected the canceled checkout, or HTTP 409.`;
    return holds(!copied || statusOf(resource) === 'canceled', answer, message, { whole: true });
  }),
  faults: [
    faultIn(
      'ucp/generated/checkout-keys',
      'key-shared-by-operations',
      'The business answers a cancellation with what it stored for the same key on a create.',
      {
        on: { operation: 'cancel_checkout', deliberate: true, nth: 1 },
        answer: { copyOf: { operation: 'create_checkout' } },
      },
      { on: { operation: 'cancel_checkout', status: 201 }, response: [{ status: 200 }] },
    ),
  ],
};

export const IDEMPOTENCY_CHECKS: readonly Check[] = [replayed, conflicts, scoped];
