import { isObject, stringAt } from '@seamline/protocols/json';
import {
  isSigned,
  readSignature,
  SIGNATURE_CODES,
  type SignatureReading,
} from '@seamline/protocols/signatures/http-verify';
import { trustIn } from '@seamline/protocols/ucp/profile';
import type { UcpCall } from '../../../core/trace/facts.ts';
import type { Place, Side } from '../../../core/trace/message.ts';
import { arrived, type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { arrivalsOf, businessProfiles, copiesOf, type Fetched, profileNamedIn } from './documents.ts';

/** A UCP request, answer or webhook that bears a signature. */
export interface SignedMessage extends Place {
  exchange: HttpExchange;
  /** The fetches of its signer's profile. */
  copies: readonly Fetched[];
  /** Absent where the trace cannot tell: it lacks the signer's keys, or the bytes that were signed. */
  reading?: SignatureReading;
  /** It verifies with every copy of the profile that its receiver may have held. */
  certain: boolean;
}

/** A copy of a profile older than this may predate a rotation that the trace did not see. */
const FRESH_MS = 60_000;

/** A testbed that stays up is judged again and again, and verifies each signature once for each copy of a profile. */
function readerOf(side: Side): (exchange: HttpExchange) => (profile: object) => SignatureReading {
  return view(({ request, response, at }: HttpExchange) => {
    const message = side === 'response' && response ? { ...response, request } : request;
    // Not a `view`: a weak map for each message slows the garbage collector.
    const readings = new Map<object, SignatureReading>();
    return (profile) => {
      const reading = readings.get(profile) ?? readSignature(message, { ...trustIn(profile), now: at });
      readings.set(profile, reading);
      return reading;
    };
  });
}

const READERS = { request: readerOf('request'), response: readerOf('response') };

function read(trace: Trace, exchange: HttpExchange, side: Side): SignedMessage {
  // An answer or a webhook counts only if the business signed it, whomever it names.
  const url =
    side === 'request' && exchange.operation !== 'order_webhook' ? (profileNamedIn(exchange.request) ?? '') : undefined;
  const copies = url === undefined ? businessProfiles(trace) : copiesOf(trace, url);
  // Around a rotation, a key is in the profile either as last seen before the exchange or as next seen.
  const { lastBefore, firstAfter } = arrivalsOf(copies);
  const [before, latest] = [lastBefore(exchange.start), lastBefore(exchange.end)];
  const next = latest && latest.exchange.end > exchange.start ? latest : firstAfter(exchange.start);
  const after = next?.value ?? trace.published.get(url ?? '');
  const readings = [before?.value, after].filter(isObject).map(READERS[side](exchange));

  const reading = readings.find(({ failure }) => !failure) ?? readings.findLast(({ key }) => key) ?? readings.at(-1);
  const step = reading?.failure?.step;
  const stale = step === 'key' && after === undefined && exchange.at - (before?.exchange.at ?? 0) > FRESH_MS;
  // A recording holds a compressed body as text, without the bytes that its digest was made from.
  const measured = side === 'response' && exchange.response?.digests;
  const unknowable =
    stale || step === 'unsupported' || (step === 'digest' && !measured && exchange[side]?.headers['content-encoding']);
  const held = next && next.exchange.end < exchange.end ? readings.slice(-1) : readings;
  const certain = held.length > 0 && held.every(({ failure }) => !failure);
  return { exchange, side, path: [], copies, reading: unknowable ? undefined : reading, certain };
}

export const signedMessages = view((trace: Trace): SignedMessage[] =>
  httpExchanges(trace).flatMap((exchange) => {
    const { protocol, request, response } = exchange;
    if (protocol !== 'ucp') return [];
    return [
      ...(isSigned(request) ? [read(trace, exchange, 'request')] : []),
      ...(response && isSigned(response) ? [read(trace, exchange, 'response')] : []),
    ];
  }),
);

/** The signed requests that reached their receiver and were answered. */
export const signedRequests = view(
  (trace: Trace): Map<HttpExchange, SignedMessage> =>
    new Map(
      signedMessages(trace)
        .filter(({ side, exchange }) => side === 'request' && exchange.response && arrived(exchange))
        .map((message) => [message.exchange, message]),
    ),
);

export function refusedForSignature({ error }: Pick<UcpCall, 'error'>): boolean {
  return Object.values<unknown>(SIGNATURE_CODES).includes(stringAt(error?.value, 'code'));
}
