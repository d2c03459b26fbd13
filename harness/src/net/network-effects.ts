import { setTimeout as sleep } from 'node:timers/promises';
import type { HttpResponse } from '@seamline/protocols/http';
import type { Exchange } from '../core/trace/trace.ts';
import type { Pause } from './pause.ts';

const DELAY_MS = 5000;
const RETRY_AFTER_SECONDS = 2;

function gatewayAnswer(status: number, code: string): HttpResponse {
  return {
    status,
    headers: { 'content-type': 'application/json', 'retry-after': String(RETRY_AFTER_SECONDS) },
    body: JSON.stringify({ code, content: `Try again in ${RETRY_AFTER_SECONDS} seconds.` }),
  };
}

/** What a sender sees of a reset, and of a lost answer. It cannot tell them apart. */
export function connectionReset(message: string): Error {
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

/** What the network does to a request on its way. An answer from here means that the request goes no further. */
export async function onTheWay(
  { network, request, step }: Exchange,
  pause: Pause,
  delayMs = DELAY_MS,
): Promise<HttpResponse | undefined> {
  if (network === 'reset') throw connectionReset(`The connection to ${request.url} was reset.`);
  if (network === 'http-429') return gatewayAnswer(429, 'rate_limited');
  if (network === 'http-503') return gatewayAnswer(503, 'unavailable');
  // Outside a step it is someone else's client that waits, and the testbed's clock means nothing to it.
  if (network === 'delay')
    await (step === undefined ? sleep(delayMs, undefined, { ref: false }) : pause(request.url, delayMs));
  return undefined;
}
