import type { HttpHeaders } from '@seamline/protocols/http';
import { at, isObject, parseJson } from '@seamline/protocols/json';
import { bodyOf } from '../trace/message.ts';
import type { Exchange, HttpExchange } from '../trace/trace.ts';
import { matches, type Selector } from './selector.ts';

/** A whole answer, in place of the party's own. */
export type Substitute =
  /** A body that is no string is sent as JSON. A tool gives it as its output. */
  | { status?: number; headers?: HttpHeaders; body?: unknown }
  /** The answer to an earlier exchange: the last that matches, or the `nth`. Without one, nothing is substituted. */
  | { copyOf: Selector & { nth?: number } };

function answerOf(
  substitute: Substitute,
  exchange: Exchange,
  history: () => readonly Exchange[],
): Exchange['response'] {
  if ('copyOf' in substitute) {
    const { copyOf } = substitute;
    const earlier = history().filter(
      (one) => one.end < exchange.start && one.kind === exchange.kind && one.response && matches(copyOf, one),
    );
    return earlier.at((copyOf.nth ?? 0) - 1)?.response;
  }
  const { status = 200, headers, body = '' } = substitute;
  if (exchange.kind !== 'http') return exchange.kind === 'tool' ? { status: 'completed', output: body } : undefined;
  return typeof body === 'string'
    ? { status, headers: { ...headers }, body }
    : { status, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
}

/** A JSON-RPC response has to repeat the id of the request that it now answers. */
function addressed(answer: NonNullable<HttpExchange['response']>, exchange: Exchange): typeof answer {
  const rpc = parseJson(answer.body);
  if (!isObject(rpc) || rpc.jsonrpc === undefined) return answer;
  return { ...answer, body: JSON.stringify({ ...rpc, id: at(bodyOf(exchange, 'request'), 'id') ?? null }) };
}

export function substituteFor(
  substitute: Substitute,
  exchange: Exchange,
  history: () => readonly Exchange[],
): Exchange['response'] {
  const answer = answerOf(substitute, exchange, history);
  return answer && 'headers' in answer ? addressed(answer, exchange) : answer;
}
