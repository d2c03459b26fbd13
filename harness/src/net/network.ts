import { randomUUID } from 'node:crypto';
import type { ClientRequest, IncomingMessage } from 'node:http';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import type { HttpRequest, HttpResponse, StreamReader, Transport } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { brokeConnection } from '@seamline/protocols/retry';
import { readAuthorities } from '../core/config/keys.ts';
import { within } from '../core/deadline.ts';
import { messageOf } from '../core/errors.ts';
import type { Reach } from './address.ts';
import { LOCAL_REACH } from './address.ts';
import { decoded, wholeAnswer } from './compression.ts';
import { openConnections } from './connections.ts';
import { withinLimits } from './depth.ts';
import { readEventStream } from './event-stream.ts';
import type { Hosts } from './hosts.ts';
import { proxyFailure, wayTo } from './proxy.ts';
import { type Dialling, dispatch, headOf } from './wire.ts';

/** Tells our own listeners that a request has already passed the tap. It is sent to no one else. */
export const TAPPED = { header: 'x-seamline-tapped', value: randomUUID() };

export interface Network {
  send: Transport;
  close(): Promise<void>;
}

/** When it passes, the call that is under way is abandoned. */
interface Deadline {
  passed: boolean;
  call?: ClientRequest;
}

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'refused the connection',
  ENOTFOUND: 'has a host name that does not resolve',
  EAI_AGAIN: 'has a host name that does not resolve',
  ECONNRESET: 'closed the connection before the answer was whole',
};

function isUntrusted(error: unknown): boolean {
  return /CERT|SIGNATURE/.test(stringAt(error, 'code') ?? '');
}

/** Why a request failed, to follow its method and URL in a sentence. */
export function causeOf(error: unknown): string {
  const code = stringAt(error, 'code') ?? '';
  if (isUntrusted(error))
    return `has a certificate that is not trusted (${code}). Name its issuer under "ca" in the config`;
  if (messageOf(error).includes('wrong version number')) return 'does not speak TLS. Try http://';
  return CAUSES[code] ?? messageOf(error).split('\n')[0] ?? '';
}

/** A2A leaves it to the agent whether to recognise a repeated messageId (§3.3.1), so that is no idempotency key. */
function isSafeToRepeat({ method, headers }: HttpRequest): boolean {
  return method === 'GET' || method === 'HEAD' || Boolean(headers['idempotency-key']);
}

/** What the network has to know of the parties that are not ours. */
interface Remote {
  reach: Reach;
  hosts: Hosts;
  config: { ca?: string };
}

/**
 * Real HTTP, bounded in time, size and depth. It connects only to addresses that the target's reach permits. `ownCa`
 * vouches for our own listeners, and for no other.
 */
export function openNetwork(
  isOurs: (origin: string) => boolean,
  timeoutMs: number,
  target?: Remote,
  ownCa?: string,
): Network {
  const ca = target?.config.ca ? readAuthorities(target.config.ca) : undefined;
  const connections = openConnections(timeoutMs, ca, ownCa);
  let closed = false;

  async function attempt(asked: HttpRequest, deadline: Deadline, dialling: Dialling): Promise<IncomingMessage> {
    if (deadline.passed || closed) throw new Error('was not sent');
    const { call, answer } = dispatch(new URL(asked.url), asked, dialling);
    deadline.call = call;
    return answer;
  }

  /**
   * A server may close a kept-alive connection just as a request is sent, and the sender cannot tell whether it was
   * read [RFC 9112, 9.3.1]. So only a request that can safely be sent again goes over such a connection.
   */
  async function askForeign(place: URL, asked: HttpRequest, deadline: Deadline): Promise<IncomingMessage> {
    const finding = wayTo(place, target?.reach ?? LOCAL_REACH);
    const way = await within(timeoutMs, finding, () => 'has a name that was not resolved in time');
    const over = (reuse: boolean): Promise<IncomingMessage> =>
      attempt(asked, deadline, connections.foreign(place, way, reuse));
    try {
      const response = await over(isSafeToRepeat(asked)).catch((error: unknown) => {
        if (deadline.call?.reusedSocket && brokeConnection(error)) return over(false);
        throw error;
      });
      if (way.proxy && response.statusCode === 407) throw new Error('it answered 407, and wants credentials');
      return response;
    } catch (error) {
      throw way.proxy && !brokeConnection(error) && !isUntrusted(error) ? proxyFailure(way.proxy, error) : error;
    }
  }

  async function exchange(asked: HttpRequest, deadline: Deadline, reader?: StreamReader): Promise<HttpResponse> {
    const place = new URL(asked.url);
    const tapped = { ...asked, headers: { ...asked.headers, [TAPPED.header]: TAPPED.value } };
    const response = await (isOurs(place.origin)
      ? attempt(tapped, deadline, connections.own(place))
      : askForeign(place, asked, deadline));
    const head = headOf(response);
    if (isEventStream(head.headers)) {
      const chunks = decoded(response);
      // The deadline is for an answer. A stream that someone follows lasts as long as they do.
      if (reader) deadline.call = undefined;
      return withinLimits(await readEventStream(asked, head, chunks, reader));
    }
    return withinLimits(await wholeAnswer(response));
  }

  const send: Transport = async (asked, reader) => {
    const host = target?.hosts.of(asked.url);
    await host?.calm(timeoutMs);
    const deadline: Deadline = { passed: false };
    const timer = setTimeout(() => {
      deadline.passed = true;
      deadline.call?.destroy();
    }, timeoutMs).unref();
    try {
      const response = await exchange(asked, deadline, reader);
      host?.answered(response);
      return response;
    } catch (error) {
      deadline.call?.destroy();
      if (deadline.passed) host?.wasSilent();
      // A time-out has no `cause`: the reset is our own, and must not lead to another attempt.
      if (deadline.passed) throw new Error(`${asked.method} ${asked.url} gave no answer within ${timeoutMs} ms`);
      throw new Error(`${asked.method} ${asked.url} ${causeOf(error)}`, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  };
  return {
    send: send,
    close: async () => {
      closed = true;
      connections.close();
    },
  };
}
