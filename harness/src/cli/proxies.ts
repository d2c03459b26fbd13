import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../core/errors.ts';
import { openReverseProxies } from '../net/reverse-proxy.ts';
import type { FromProxies, ToProxies } from '../run/live/proxy-thread.ts';
import { postSightings } from '../run/live/sightings.ts';

// What the thread of `seamline tap` runs: the reverse proxies, and nothing that could hold them up.

const post = (message: FromProxies): void => parentPort?.postMessage(message);
const poster = postSightings(post);

try {
  const close = await openReverseProxies(workerData, poster.observerFor);
  parentPort?.on('message', (message: ToProxies) =>
    message.kind === 'taken' ? poster.taken(message.size, message.tookMs) : poster.close(close),
  );
  post({ kind: 'listening' });
} catch (error) {
  post({ kind: 'listening', refusal: messageOf(error) });
}
