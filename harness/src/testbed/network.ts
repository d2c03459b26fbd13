import { randomUUID } from 'node:crypto';
import { Agent, type ClientRequest } from 'node:http';
import { Agent as SecureAgent } from 'node:https';
import type { LookupFunction } from 'node:net';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import type { HttpRequest, HttpResponse, StreamReader, Transport } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { readAuthorities } from '../config/keys.ts';
import { within } from '../drivers/deadline.ts';
import { messageOf } from '../errors.ts';
import { hostOf } from '../target/hosts.ts';
import type { Target } from '../target/target.ts';
import { sharingDiscovery } from '../target/transport.ts';
import { LOCAL_REACH, lookupOf, permittedAddresses } from './address.ts';
import { withinLimits } from './depth.ts';
import { readEventStream } from './event-stream.ts';
import { bodyText, dispatch, headOf } from './wire.ts';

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

/** An idle connection is dropped before its server would, often after 5 s. A request sent just then would be reset. */
const REUSE = { keepAlive: true, timeout: 4000 };

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'refused the connection',
  ENOTFOUND: 'has a host name that does not resolve',
  EAI_AGAIN: 'has a host name that does not resolve',
  ECONNRESET: 'closed the connection before the answer was whole',
};

function causeOf(error: unknown): string {
  const code = stringAt(error, 'code') ?? '';
  if (/CERT|SIGNATURE/.test(code))
    return `has a certificate that is not trusted (${code}). Name its issuer under "ca" in the config`;
  if (messageOf(error).includes('wrong version number')) return 'does not speak TLS. Try http://';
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
  const ca = target?.config.ca ? readAuthorities(target.config.ca) : undefined;
  const agents = {
    plain: new Agent(REUSE),
    secure: new SecureAgent({ ...REUSE, ca }),
    own: new SecureAgent({ ...REUSE, ca: ownCa }),
  };

  let closed = false;

  async function guarded(place: URL): Promise<LookupFunction> {
    const addresses = permittedAddresses(place, target?.reach ?? LOCAL_REACH);
    return lookupOf(await within(timeoutMs, addresses, () => 'has a name that was not resolved in time'));
  }

  async function exchange(asked: HttpRequest, deadline: Deadline, reader?: StreamReader): Promise<HttpResponse> {
    const place = new URL(asked.url);
    const ours = isOurs(place.origin);
    const lookup = ours ? undefined : await guarded(place);
    if (deadline.passed || closed) throw new Error('was not sent');
    const headers = ours ? { ...asked.headers, [TAPPED.header]: TAPPED.value } : asked.headers;
    const agent = agents[place.protocol === 'http:' ? 'plain' : ours ? 'own' : 'secure'];
    const { call, answer } = dispatch(place, { ...asked, headers }, { agent, lookup });
    deadline.call = call;
    const response = await answer;
    const head = headOf(response);
    if (reader && isEventStream(head.headers)) {
      // The deadline is for an answer. A stream that someone follows lasts as long as they do.
      deadline.call = undefined;
      return withinLimits(await readEventStream(head, response, reader));
    }
    return withinLimits({ ...head, body: await bodyText(response) });
  }

  const send: Transport = async (asked, reader) => {
    const host = target && hostOf(target, asked.url);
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
    send: target ? sharingDiscovery(target, send) : send,
    close: async () => {
      closed = true;
      for (const agent of Object.values(agents)) agent.destroy();
    },
  };
}
