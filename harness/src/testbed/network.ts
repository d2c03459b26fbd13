import { randomUUID } from 'node:crypto';
import type { LookupAddress } from 'node:dns';
import type { IncomingHttpHeaders } from 'node:http';
import type { LookupFunction } from 'node:net';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import {
  type HttpHeaders,
  type HttpRequest,
  type HttpResponse,
  MAX_BODY_BYTES,
  type StreamReader,
  type Transport,
} from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { Agent, request } from 'undici';
import { readAuthorities } from '../config/keys.ts';
import { within } from '../drivers/deadline.ts';
import { messageOf } from '../errors.ts';
import { hostOf } from '../target/hosts.ts';
import type { Target } from '../target/target.ts';
import { sharingDiscovery } from '../target/transport.ts';
import { LOCAL_REACH, permittedAddresses } from './address.ts';
import { withinLimits } from './depth.ts';
import { readEventStream } from './event-stream.ts';
import { notingTls } from './tls-versions.ts';

/** Tells our own listeners that a request has already passed the tap. It is sent to no one else. */
export const TAPPED = { header: 'x-seamline-tapped', value: randomUUID() };

/** These describe one connection, and would be wrong on the next once a fault has changed the body. */
const FRAMING: readonly string[] = [
  'content-length',
  'transfer-encoding',
  'connection',
  'keep-alive',
  'expect',
  'upgrade',
];

export function messageHeaders(headers: IncomingHttpHeaders): HttpHeaders {
  return Object.fromEntries(
    Object.entries(headers)
      .filter(([name]) => !FRAMING.includes(name))
      .map(([name, value]) => [name, Array.isArray(value) ? value.join(', ') : (value ?? '')]),
  );
}

export interface Network {
  send: Transport;
  close(): Promise<void>;
}

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'refused the connection',
  ENOTFOUND: 'has a host name that does not resolve',
  EAI_AGAIN: 'has a host name that does not resolve',
  UND_ERR_RES_EXCEEDED_MAX_SIZE: `sent more than the limit of ${MAX_BODY_BYTES} bytes`,
  UND_ERR_SOCKET: 'closed the connection before the answer was whole',
  ERR_SSL_WRONG_VERSION_NUMBER: 'does not speak TLS. Try http://',
};

function causeOf(error: unknown): string {
  const code = stringAt(error, 'code') ?? '';
  if (/CERT|SIGNATURE/.test(code))
    return `has a certificate that is not trusted (${code}). Name its issuer under "ca" in the config`;
  return CAUSES[code] ?? messageOf(error).split('\n')[0] ?? '';
}

/**
 * Real HTTP, bounded in time, size and depth. It connects only to addresses that the target's reach permits. `ownCa`
 * vouches for our own listeners, and for no other.
 */
export function openNetwork(
  isOurs: (origin: string) => boolean,
  timeoutMs: number,
  target?: Target,
  ownCa?: string,
): Network {
  const permitted = new Map<string, LookupAddress[]>();
  const lookup: LookupFunction = (hostname, { all }, done) => {
    const addresses = permitted.get(hostname) ?? [];
    if (all) done(null, addresses);
    else done(null, addresses[0]?.address ?? '', addresses[0]?.family);
  };
  const ca = target?.config.ca ? readAuthorities(target.config.ca) : undefined;
  const tlsVersions = new Map<string, string>();
  const dispatcher = new Agent({
    maxResponseSize: MAX_BODY_BYTES,
    connect: notingTls(tlsVersions, { lookup, ca, timeout: timeoutMs }),
  });
  const own = ownCa
    ? new Agent({ maxResponseSize: MAX_BODY_BYTES, connect: notingTls(tlsVersions, { ca: ownCa }) })
    : dispatcher;

  async function exchange(
    { url, method, headers, body }: HttpRequest,
    deadline: AbortSignal,
    reader?: StreamReader,
  ): Promise<HttpResponse> {
    const place = new URL(url);
    const ours = isOurs(place.origin);
    if (!ours) {
      const addresses = permittedAddresses(place, target?.reach ?? LOCAL_REACH);
      permitted.set(
        place.hostname,
        await within(timeoutMs, addresses, () => 'has a name that was not resolved in time'),
      );
    }
    const sent = ours ? { ...headers, [TAPPED.header]: TAPPED.value } : headers;
    // The deadline is for an answer. A stream that someone follows lasts as long as they do.
    const calling = new AbortController();
    const { signal } = calling;
    const giveUp = (): void => calling.abort();
    deadline.throwIfAborted();
    deadline.addEventListener('abort', giveUp);
    const response = await request(url, { dispatcher: ours ? own : dispatcher, method, headers: sent, body, signal });
    const tls = tlsVersions.get(place.host);
    const head = { status: response.statusCode, headers: messageHeaders(response.headers), ...(tls && { tls }) };
    if (reader && isEventStream(head.headers)) {
      deadline.removeEventListener('abort', giveUp);
      return withinLimits(await readEventStream(head, response.body, reader));
    }
    const text = Buffer.from(await response.body.arrayBuffer()).toString();
    return withinLimits({ ...head, body: text });
  }

  const send: Transport = async (asked, reader) => {
    const host = target && hostOf(target, asked.url);
    await host?.calm(timeoutMs);
    // Not `AbortSignal.timeout`, which would keep the whole testbed in memory until the time is up.
    const deadline = new AbortController();
    const { signal } = deadline;
    const timer = setTimeout(() => deadline.abort(), timeoutMs).unref();
    const response = await exchange(asked, signal, reader)
      .finally(() => clearTimeout(timer))
      .catch((error: unknown) => {
        if (signal.aborted) host?.wasSilent();
        const cause = signal.aborted ? `gave no answer within ${timeoutMs} ms` : causeOf(error);
        throw new Error(`${asked.method} ${asked.url} ${cause}`, { cause: error });
      });
    host?.answered(response);
    return response;
  };
  return {
    send: target ? sharingDiscovery(target, send) : send,
    close: async () => {
      await Promise.all([dispatcher.destroy(), own.destroy()]);
    },
  };
}
