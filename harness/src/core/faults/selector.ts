import { select } from '../json-path.ts';
import type { Party } from '../parties.ts';
import { bodyOf, type Side } from '../trace/message.ts';
import type { Exchange } from '../trace/trace.ts';

type OneOf<Value> = Value | readonly Value[];

/** Picks exchanges. Every member that is given has to match. */
export interface Selector {
  from?: Party;
  to?: Party;
  protocol?: string;
  operation?: OneOf<string>;
  /** Whether the request is wrong on purpose. */
  deliberate?: boolean;
  /** A header that the request has, in lower case. */
  header?: string;
  /** A JSONPath that selects something in the request's whole body. */
  has?: string;
  /** The HTTP status of the answer. */
  status?: OneOf<number>;
  /** A JSONPath that selects something in the answer's whole body. */
  answerHas?: string;
  /** Which of the matching exchanges, counted from 1. */
  nth?: OneOf<number>;
}

export function isAmong<Value>(value: Value, wanted: OneOf<Value> | undefined): boolean {
  return wanted === undefined || (Array.isArray(wanted) ? wanted.includes(value) : wanted === value);
}

/** A selector that looks at the answer can pick an exchange only after its request has been delivered. */
export function needsAnswer({ status, answerHas }: Selector): boolean {
  return status !== undefined || answerHas !== undefined;
}

/** All but `nth`, which depends on the exchanges before. */
export function matches(on: Selector, exchange: Exchange): boolean {
  const http = exchange.kind === 'http' ? exchange : undefined;
  const holds = (query: string | undefined, side: Side): boolean =>
    query === undefined || select(query, bodyOf(exchange, side) ?? null).length > 0;
  return (
    isAmong(exchange.from, on.from) &&
    isAmong(exchange.to, on.to) &&
    isAmong(exchange.protocol, on.protocol) &&
    isAmong(exchange.operation, on.operation) &&
    isAmong(Boolean(exchange.deliberate), on.deliberate) &&
    isAmong(http?.response?.status, on.status) &&
    (on.header === undefined || http?.request.headers[on.header] !== undefined) &&
    holds(on.has, 'request') &&
    holds(on.answerHas, 'response')
  );
}
