import { isSecureUrl } from '@seamline/protocols/http';
import { isObject } from '@seamline/protocols/json';
import { keyTypeOf } from '@seamline/protocols/signatures/algorithms';
import { isSigned, readSignature, type SignatureReading } from '@seamline/protocols/signatures/http-verify';
import { dictionary } from '@seamline/protocols/structured-fields';
import { trustIn } from '@seamline/protocols/ucp/profile';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { bodyOf, type Place, type Side } from '../../../core/trace/message.ts';
import { arrived, type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { arrivalsOf, businessProfiles, copiesOf, type Fetched, profileNamedIn } from './documents.ts';

/** A UCP request, answer or webhook that bears a signature. */
export interface SignedMessage extends Place {
  exchange: HttpExchange;
  /** The fetches of its signer's profile. */
  copies: readonly Fetched[];
  /** Absent where the trace cannot tell: it lacks the signer's keys, or the bytes that were signed. */
  reading?: SignatureReading;
  /** Without the signer's profile: what the message shows by itself. If that is a failure, it is also the `reading`. */
  keyless?: SignatureReading;
  /** It verifies with every copy of the profile that its receiver may have held. */
  certain: boolean;
}

/** A copy of a profile older than this may predate a rotation that the trace did not see. */
const FRESH_MS = 60_000;

const trustOf = view(trustIn);

/** A testbed that stays up is judged again and again, and verifies each signature once for each copy of a profile. */
function readerOf(side: Side): (exchange: HttpExchange) => (profile: object) => SignatureReading {
  return view(({ request, response, at }: HttpExchange) => {
    const message = side === 'response' && response ? { request, ...response } : request;
    // Not a `view`: a weak map for each message slows the garbage collector.
    const readings = new Map<object, SignatureReading>();
    return (profile) => {
      const reading = readings.get(profile) ?? readSignature(message, { now: at, ...trustOf(profile) });
      readings.set(profile, reading);
      return reading;
    };
  });
}

const READERS = { request: readerOf('request'), response: readerOf('response') };

const UCP_CURVES: readonly unknown[] = ['P-256', 'P-384', 'Ed25519'];

function readWithoutKeys(exchange: HttpExchange, side: Side): SignatureReading {
  const { request, response, at } = exchange;
  const message = side === 'response' && response ? { ...response, request } : request;
  // Only a signer of 2026-08-25 or later sends the header that this adds to what has to be covered.
  const strict = releaseOf(bodyOf(exchange, 'response'))?.strictSignatures ?? true;
  return readSignature(message, { keys: null, now: at, strict });
}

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

  const keyless = readings.length === 0 ? readWithoutKeys(exchange, side) : undefined;
  const best = readings.find(({ failure }) => !failure) ?? readings.findLast(({ key }) => key) ?? readings.at(-1);
  const reading = keyless?.failure ? keyless : best;
  const step = reading?.failure?.step;
  const stale = step === 'key' && after === undefined && exchange.at - (before?.exchange.at ?? 0) > FRESH_MS;
  // A recording holds a compressed body as text, without the bytes that its digest was made from.
  const measured = side === 'response' && exchange.response?.digests;
  // From 2026-08-25 two parties may agree on any other type of key.
  const foreign =
    step === 'algorithm' &&
    !exchange.deliberate &&
    !UCP_CURVES.includes(keyTypeOf(reading?.key)) &&
    trustIn(before?.value ?? after).strict;
  const unknowable =
    stale ||
    foreign ||
    step === 'unsupported' ||
    (step === 'digest' && !measured && exchange[side]?.headers['content-encoding']);
  const held = next && next.exchange.end < exchange.end ? readings.slice(-1) : readings;
  const certain = held.length > 0 && held.every(({ failure }) => !failure);
  return { exchange, side, path: [], copies, reading: unknowable ? undefined : reading, keyless, certain };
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

/** The HTTPS URL that Signature-Agent gives for the keys of a signature. */
export function agentUrlOf({ exchange }: SignedMessage, label: string): string | undefined {
  const [url] = dictionary(exchange.request.headers['signature-agent'])?.get(label) ?? [];
  return typeof url === 'string' && isSecureUrl(url) ? url : undefined;
}
