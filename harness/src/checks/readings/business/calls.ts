import { listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { OPERATIONS, type Operation, type Resource } from '@seamline/protocols/ucp/operations';
import { JANUARY_11 } from '@seamline/protocols/ucp/releases/2026-01-11';
import { extended } from '../../../core/extended.ts';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { type Located, locate } from '../../../core/trace/message.ts';
import { arrived, type Trace, view } from '../../../core/trace/trace.ts';
import { resourceIdOf, ucpCalls } from '../ucp/calls.ts';
import { changedInFrame } from '../ucp/embedded.ts';
import { type AnyCall, otherCalls } from '../ucp/every-call.ts';
import { rpcAnswerOf } from '../ucp/mcp.ts';
import { type Negotiation, negotiationOf, releaseOfCall } from '../ucp/negotiation.ts';

/** A call of any operation that the business answered, in whatever way. */
export interface AnyResponse extends AnyCall {
  release: string;
  httpStatus: number;
  /** The code of a JSON-RPC error, over MCP. */
  rpcCode?: number;
  /** The outcome, or else the body of the transport error. */
  answer: Located;
  /** Why there is no resource, in lower case: the code of the transport error, or the first in the envelope. */
  code?: string;
  agreed?: Negotiation;
}

/** One on a checkout, a cart, an order or the catalog. */
export interface BusinessCall extends AnyResponse {
  operation: Operation;
  /** The earlier call of this platform that had the same operation and idempotency key. */
  firstUse?: BusinessCall;
  /** The same resource as last shown, unless something may have changed it unseen. */
  before?: CallWithResource;
}

export type CallWithResource = BusinessCall & { resource: Located };

const DAY_MS = 24 * 3_600_000;

export function hasResource(call: BusinessCall): call is CallWithResource {
  return call.resource !== undefined;
}

function read<Call extends AnyCall>(trace: Trace, call: Call, httpStatus: number): Call & AnyResponse {
  const answer = call.outcome ?? call.error ?? locate(call.exchange, 'response');
  const codes = [answer.value, ...listAt(answer.value, 'messages')].flatMap((one) => stringAt(one, 'code') ?? []);
  const rpcCode = call.transport === 'mcp' ? numberAt(rpcAnswerOf(call.exchange).value, 'error', 'code') : undefined;
  return extended(call, {
    release: releaseOfCall(trace, call).version,
    httpStatus,
    rpcCode,
    answer,
    agreed: negotiationOf(trace, call),
    code: call.resource ? undefined : codes[0]?.toLowerCase(),
  });
}

/** An agent speaks for the business where the business's own answers are out of sight. */
function businessCalls(trace: Trace): UcpCall[] {
  const direct = ucpCalls(trace).filter(({ transport }) => transport !== 'a2a');
  const relayed = direct.some(({ exchange }) => exchange.from === 'agent');
  return relayed ? direct : ucpCalls(trace).filter(({ transport, resource }) => transport !== 'a2a' || resource);
}

export const callsWithResponse = view((trace: Trace): BusinessCall[] => {
  const keys = new Map<string, BusinessCall>();
  const latest = new Map<string, CallWithResource>();
  const writtenUntil = new Map<string, number>();
  return businessCalls(trace).flatMap((one) => {
    const { exchange, operation, profileUrl } = one;
    const { resource: kind, writes } = OPERATIONS[operation];
    const subject = `${kind} ${resourceIdOf(one)}`;
    if (!arrived(exchange)) return [];
    if (!exchange.response) {
      latest.delete(subject);
      return [];
    }
    const call: BusinessCall = read(trace, one, exchange.response.status);
    // 2026-01-11 has no `meta`, so a business need not know a key that stands there [checkout-mcp > Tools].
    if (call.transport === 'mcp' && call.release === JANUARY_11.version) call.idempotencyKey = undefined;
    const key = writes && call.idempotencyKey;
    if (key) {
      const scope = `${profileUrl} ${exchange.request.headers.authorization} ${operation} ${key}`;
      const first = keys.get(scope);
      if (first && exchange.at - first.exchange.at < DAY_MS) call.firstUse = first;
      else if (call.outcome) keys.set(scope, call);
    }
    // A replay shows the past, so it neither has a `before` nor is one.
    if (call.firstUse || kind === 'catalog') return call;
    const before = latest.get(subject);
    // An answer that came while any write was under way may show a state that did not last.
    const written = writtenUntil.get(subject) ?? -1;
    const overlaps = Math.max(written, before?.exchange.end ?? -1) > exchange.start;
    if (writes && one.id !== undefined) writtenUntil.set(subject, Math.max(written, exchange.end));
    const framed = before && changedInFrame(trace, one.id, before.exchange, exchange, /\.change$|^complete$/);
    if (!overlaps && !framed) call.before = before;
    if (overlaps || call.httpStatus >= 500) latest.delete(subject);
    else if (hasResource(call)) latest.set(subject, call);
    return call;
  });
});

export const everyResponse = view((trace: Trace): AnyResponse[] => [
  ...callsWithResponse(trace),
  ...otherCalls(trace).flatMap((call) =>
    call.exchange.response && arrived(call.exchange) ? read(trace, call, call.exchange.response.status) : [],
  ),
]);

const GATE_STATUSES: readonly number[] = [401, 403, 407, 429, 502, 503, 504];

/** Whether the caller was stopped before its request was looked at: for who it is, or because the business is busy. */
export function isRefusedUnread({ httpStatus, code = '' }: AnyResponse): boolean {
  return GATE_STATUSES.includes(httpStatus) || /^(signature_|digest_|algorithm_|key_not|identity_|unauth)/.test(code);
}

const NEGOTIATION_CODES = /^(invalid_profile_url|profile_|version_unsupported|capabilities_incompatible)/;

/** Whether the business says that it has no such operation. */
export function isUnimplemented({ httpStatus, rpcCode }: BusinessCall): boolean {
  return httpStatus === 501 || rpcCode === -32601;
}

/** The calls that got past authentication and negotiation. Only these say how the business treats a request. */
export const admittedCalls = view((trace: Trace): BusinessCall[] =>
  callsWithResponse(trace).filter(
    (call) =>
      !isRefusedUnread(call) &&
      !isUnimplemented(call) &&
      call.httpStatus !== 424 &&
      !NEGOTIATION_CODES.test(call.code ?? ''),
  ),
);

type Subject = Operation | Resource;

const bySubject = view(
  (trace: Trace) =>
    new Map<Subject, BusinessCall[]>([
      ...grouped(admittedCalls(trace), ({ operation }) => operation),
      ...grouped(admittedCalls(trace), ({ operation }) => OPERATIONS[operation].resource),
    ]),
);

/** The admitted calls of these operations, or on these kinds of resource. */
export function callsOf(...subjects: Subject[]): (trace: Trace) => BusinessCall[] {
  return (trace) => subjects.reduce<BusinessCall[]>((all, one) => all.concat(bySubject(trace).get(one) ?? []), []);
}

/** Some hundred checks ask for the same few. */
const ANSWERS = new Map<string, (trace: Trace) => CallWithResource[]>();

/** Those of them that were answered with a resource, and are no replay. */
export function answersTo(...subjects: Subject[]): (trace: Trace) => CallWithResource[] {
  const calls = callsOf(...subjects);
  const read = view((trace: Trace) =>
    calls(trace).filter((call): call is CallWithResource => hasResource(call) && !call.firstUse),
  );
  const shared = ANSWERS.get(subjects.join()) ?? read;
  ANSWERS.set(subjects.join(), shared);
  return shared;
}
