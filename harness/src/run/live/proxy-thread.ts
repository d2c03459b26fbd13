import { Worker } from 'node:worker_threads';
import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import { messageOf, SetupError } from '../../core/errors.ts';
import { packagePath } from '../../core/paths.ts';
import type { ProxyOptions } from '../../net/reverse-proxy.ts';
import type { NoAnswer } from '../../net/upstream.ts';
import type { Budget } from './retention.ts';

/** What the proxies have seen, in the order in which it happened. */
export type Sighting =
  | { kind: 'request'; id: number; upstream: string; at: number; request: HttpRequest }
  | { kind: 'answer'; id: number; durationMs: number; answer: HttpResponse }
  | { kind: 'none'; id: number; durationMs: number; message: string; why: NoAnswer['kind'] }
  | { kind: 'missed'; request: HttpRequest; because: string };

export type FromProxies =
  | { kind: 'listening'; refusal?: string }
  | { kind: 'seen'; sightings: Sighting[]; size: Budget }
  /** `slowed`: how many requests have had to wait for the judge. */
  | { kind: 'closed'; slowed: number };

export type ToProxies = { kind: 'taken'; size: Budget; tookMs: number } | { kind: 'close' };

export interface ProxyThread {
  /** Ends the proxies, and waits until all that they saw has been taken. Gives how many requests were slowed down. */
  close(): Promise<number>;
  /** Rejects if the thread dies, or `take` throws. */
  lost: Promise<never>;
}

/**
 * Runs reverse proxies on a thread of their own, so that no judging holds them up. `take` is given one sighting at a
 * time. The proxies slow the traffic down when it is too far behind.
 */
export async function startProxyThread(
  proxies: readonly ProxyOptions[],
  take: (sighting: Sighting) => Promise<void>,
): Promise<ProxyThread> {
  const worker = new Worker(packagePath('harness/dist/proxies.js'), { workerData: proxies });
  const post = (message: ToProxies): void => worker.postMessage(message);
  let lose = (_: unknown): void => undefined;
  const lost = new Promise<never>((_, reject) => {
    lose = reject;
  });
  lost.catch(() => worker.terminate());
  worker.on('error', (error) => lose(new SetupError(`The tap has stopped: ${messageOf(error)}`)));

  function next<Kind extends FromProxies['kind']>(kind: Kind): Promise<Extract<FromProxies, { kind: Kind }>> {
    return new Promise((resolve, reject) => {
      worker.on('message', (message) => message.kind === kind && resolve(message));
      lost.catch(reject);
    });
  }

  let taking = Promise.resolve();
  worker.on('message', (message: FromProxies) => {
    if (message.kind !== 'seen') return;
    taking = taking
      .then(async () => {
        const began = performance.now();
        for (const sighting of message.sightings) await take(sighting);
        post({ kind: 'taken', size: message.size, tookMs: performance.now() - began });
      })
      .catch(lose);
  });

  const { refusal } = await next('listening');
  if (refusal) {
    await worker.terminate();
    throw new SetupError(refusal);
  }
  return {
    lost,
    async close() {
      post({ kind: 'close' });
      const { slowed } = await next('closed');
      await Promise.race([lost, taking]);
      await worker.terminate();
      return slowed;
    },
  };
}
