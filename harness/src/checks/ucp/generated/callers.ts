import { at, stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import { type Check, holds, ucp, untested } from '../../../core/check/check.ts';
import { CREDENTIAL_HEADER } from '../../../core/check/credentials.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { type BusinessCall, callsWithResponse } from '../../readings/business/calls.ts';
import { MADE_UP_CREDENTIAL } from '../../readings/business/credentials.ts';

function credentialsOf({ exchange }: BusinessCall): string[] {
  return Object.entries(exchange.request.headers).flatMap(([name, value]) =>
    CREDENTIAL_HEADER.test(name) ? value : [],
  );
}

/** The probes that a platform with other keys sent for what another had made: by its id, or by its idempotency key. */
const intrusions = view((trace: Trace) => {
  const owners = new Map<string | undefined, BusinessCall>();
  const kids = ({ agreed }: BusinessCall): unknown[] => publicKeysOf(agreed?.platform).map((key) => at(key, 'kid'));
  return callsWithResponse(trace).flatMap((call) => {
    const { id, idempotencyKey, resource, operation, request } = call;
    const owner = owners.get(id ?? stringAt(request?.value, 'cart_id') ?? idempotencyKey);
    const made = [
      operation.startsWith('create_') && stringAt(resource?.value, 'id'),
      stringAt(resource?.value, 'order', 'id'),
      idempotencyKey,
    ];
    for (const name of made) if (name && !owners.has(name)) owners.set(name, call);
    const apart = owner && kids(call).length > 0 && !kids(owner).some((kid) => kids(call).includes(kid));
    return apart && call.exchange.deliberate ? { ...call, owner } : [];
  });
});

/**
 * Whether the business shows that it minds which platform calls: it refuses a credential, or keeps a checkout from a
 * second platform. UCP lets checkouts and carts be an open API [checkout-rest > Authentication], and orders not.
 */
const mindsCallers = view((trace: Trace): boolean => {
  const calls = callsWithResponse(trace).filter(({ operation }) => operation !== 'get_order');
  const reads = calls.some(({ operation, resource }) => operation === 'get_checkout' && resource);
  const withholds = intrusions(trace).some(({ operation, resource }) => operation === 'get_checkout' && !resource);
  return calls.some(({ httpStatus }) => httpStatus === 401) || (reads && withholds);
});

const platformsApart: Check = {
  id: 'ucp/platforms-kept-apart',
  level: 'error',
  rule: "A platform gets nothing of another's: no order or checkout by its id, and no answer by its idempotency key. A cart only warns, and so does all but an order where a business authenticates no platform.",
  source: ucp('order > Authorization'),
  advice:
    "Store the platform's profile URL with each checkout, cart, order and idempotency key, and answer any other platform with not_found.",
  judge: onEachSince(EVERY_RELEASE, intrusions, (call, trace) => {
    const { owner, operation, id, resource, answer } = call;
    // The same API key or token makes two platforms one caller, whatever profiles they name.
    if (credentialsOf(call).some((one) => credentialsOf(owner).includes(one)))
      return untested(
        'Both of Seamline\'s test platforms send the one credential under "headers", so the business cannot tell them apart.',
      );
    const byKey = id === undefined && at(call.request?.value, 'cart_id') === undefined;
    const leaked = byKey ? at(resource?.value, 'id') === at(owner.resource?.value, 'id') : resource !== undefined;
    const kind = operation === 'get_order' ? 'order' : OPERATIONS[owner.operation].resource;
    const open = kind !== 'order' && !mindsCallers(trace);
    const excuse = open
      ? ' The business authenticates no platform, which UCP allows, so whoever learns that can do the same.'
      : '';
    const message = `A second platform sent ${operation} with the first one's ${byKey ? 'idempotency key' : 'id'}, and got its ${kind}.${excuse}`;
    const level = open || kind === 'cart' ? 'warning' : 'error';
    const cause = byKey ? 'key' : kind === 'order' ? 'order' : 'id';
    return holds(!leaked, answer, message, { level, cause, member: operation, whole: true });
  }),
  faults: [
    faultIn(
      'ucp/generated/two-platforms',
      'order-shown-to-other-platform',
      'The business shows an order to any platform that signs.',
      {
        on: { operation: 'get_order', deliberate: true },
        answer: { copyOf: { operation: 'get_order' } },
      },
    ),
  ],
};

const madeUpRefused: Check = {
  id: 'ucp/made-up-credential-refused',
  level: 'error',
  rule: 'A business that gives out keys or tokens refuses one that is made up. If it serves callers without any, this only warns.',
  source: ucp('overview > Identity Binding'),
  advice: 'Compare the value with those that you gave out, and answer 401. That the header is there proves nothing.',
  judge: onEachSince(EVERY_RELEASE, callsWithResponse, (call, trace) => {
    if (!credentialsOf(call).some((one) => one.endsWith(MADE_UP_CREDENTIAL)) || call.operation !== 'create_checkout')
      return undefined;
    const demanded = callsWithResponse(trace).some(
      (one) => credentialsOf(one).length === 0 && [401, 403].includes(one.httpStatus),
    );
    const message = `create_checkout was sent a made-up key or token, and was served. Expected HTTP 401.`;
    return holds(!call.resource, call.answer, message, { level: demanded ? 'error' : 'warning', whole: true });
  }),
  faults: [
    faultIn(
      'ucp/generated/made-up-credential',
      'any-key-accepted',
      'The business takes an API key without looking it up.',
      {
        on: { header: 'x-api-key' },
        request: [{ header: 'x-api-key' }],
      },
    ),
  ],
};

export const CALLER_CHECKS: readonly Check[] = [platformsApart, madeUpRefused];
