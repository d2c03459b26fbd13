import { isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { explanationIn, isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { saying } from '../../core/check/attempt.ts';
import { quoted } from '../../core/check/check.ts';
import { bodyOf } from '../../core/trace/message.ts';
import type { Exchange } from '../../core/trace/trace.ts';

/** The error with which a request was answered, if any: a JSON-RPC error, an HTTP status or UCP's error envelope. */
function errorIn(exchange: Exchange): string | undefined {
  if (exchange.kind !== 'http' || !exchange.response) return undefined;
  const body = bodyOf(exchange, 'response');
  const error = at(body, 'error') ?? at(body, 0, 'error');
  const words = saying(stringAt(error, 'message') ?? explanationIn(body));
  if (!isSuccess(exchange.response.status)) return `HTTP ${exchange.response.status}${words}`;
  if (at(error, 'code') !== undefined) return `error ${quoted(at(error, 'code'))}${words}`;
  return isErrorEnvelope(body) ? `an error${words}` : undefined;
}

/** Why a step has no value to save. What its request was answered with is the cause, and comes first. */
export function unsaved(query: string, name: string, last: Exchange | undefined): string {
  const needed = `${query}, which later steps need as "${name}"`;
  if (!last) return `The step's result has no ${needed}.`;
  const error = errorIn(last);
  return error
    ? `The ${last.to} answered ${last.operation} with ${error}. So there is no ${needed}.`
    : `The ${last.to}'s answer to ${last.operation} has no ${needed}.`;
}
