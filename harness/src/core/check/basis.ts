import { isDeepStrictEqual } from 'node:util';
import { isSuccess } from '@seamline/protocols/http';
import { at, isObject, type JsonPath } from '@seamline/protocols/json';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { type Link, links } from '../trace/facts.ts';
import { grouped } from '../trace/lookup.ts';
import { bodyOf, inside, type Place } from '../trace/message.ts';
import { innerExchanges } from '../trace/nesting.ts';
import { type Exchange, type Trace, view } from '../trace/trace.ts';
import type { Details } from './check.ts';

/** A place that a check has found faulty, or with `whole`, all of its message. */
type Faulty = Place & Pick<Details, 'whole'>;

/** An exchange on which a verdict depends, and which of its places matter. */
interface Basis {
  exchange: Exchange;
  restsOn(faulty: Faulty): boolean;
}

const AMOUNTS = new Set<PropertyKey>(['totals', 'price', 'amount', 'currency', 'quantity']);

const linksInto = view((trace: Trace): Map<Exchange, Link[]> => grouped(links(trace), ({ after }) => after.exchange));

function startsWith(path: JsonPath, start: JsonPath): boolean {
  return start.every((step, index) => path[index] === step);
}

/** The amounts of one deal are computed from each other, and from its lines. */
function isAmount({ path }: Place): boolean {
  return path.some((step) => AMOUNTS.has(step)) || path.findLast((step) => typeof step === 'string') === 'line_items';
}

/** A message that is missing, unreadable or a refusal is judged as one whole. */
function isVoid({ exchange, side, path }: Place): boolean {
  if (exchange.kind === 'tool') return side === 'response' && exchange.response?.status !== 'completed';
  if (exchange.kind !== 'http') return false;
  const body = bodyOf(exchange, side);
  if (exchange[side]?.body && !(body instanceof Object)) return true;
  if (side === 'response' && isErrorEnvelope(at(body, ...path))) return true;
  return side === 'response' && (!isSuccess(exchange.response?.status) || isObject(at(body, 'error')));
}

/**
 * Whether two places in one message overlap. An empty path can mean the whole body or a header, so it is taken for the
 * body only where the verdict has `named` it among its grounds.
 */
function overlap(place: Place, faulty: Faulty, named: boolean): boolean {
  if (place.side !== faulty.side) return false;
  if (faulty.whole || isVoid(faulty) || (isAmount(place) && isAmount(faulty))) return true;
  if (place.path.length === 0 || faulty.path.length === 0) return named && place.path.length === 0;
  return startsWith(place.path, faulty.path) || startsWith(faulty.path, place.path);
}

/** A place, and each earlier one from which its value was passed on unchanged. */
function* sourcesOf(trace: Trace, place: Place): Iterable<Place> {
  const sources = [place];
  for (const source of sources) {
    yield source;
    for (const { before, after } of linksInto(trace).get(source.exchange) ?? []) {
      if (after.side !== source.side || !startsWith(source.path, after.path)) continue;
      const member = source.path.slice(after.path.length);
      const earlier = inside(before, ...member);
      const known = sources.some(({ exchange, side }) => exchange === earlier.exchange && side === earlier.side);
      const same = isDeepStrictEqual(earlier.value, at(after.value, ...member));
      if (!known && (same || isAmount(source))) sources.push(earlier);
    }
  }
}

/** An answer depends on its request, and on what its sender asked of others meanwhile and did not get. */
function* requestsBehind(trace: Trace, exchange: Exchange, outermost = exchange): Iterable<Basis> {
  yield { exchange, restsOn: (faulty) => faulty.side === 'request' || (exchange !== outermost && isVoid(faulty)) };
  for (const inner of innerExchanges(trace, exchange)) yield* requestsBehind(trace, inner, outermost);
}

/** All that the trace shows a verdict to depend on, the nearest first. */
export function* basisOf(trace: Trace, place: Place, grounds: readonly Place[]): Iterable<Basis> {
  for (const start of [place, ...grounds]) {
    for (const source of sourcesOf(trace, start))
      yield { exchange: source.exchange, restsOn: (faulty) => overlap(source, faulty, start !== place) };
  }
  // To accept a faulty request is a fault of its own.
  const accepts = place.path.length === 0 && !isVoid(place);
  if (place.side === 'response' && !accepts) yield* requestsBehind(trace, place.exchange);
}
