import { setTimeout as sleep } from 'node:timers/promises';

const ATTEMPTS = 3;

/** `fetch`, again after a broken connection, a 429 or a 503. The request stays the same, and so does its key. */
export async function patientFetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    const response = await fetch(input, init).catch(() => undefined);
    if (response && response.status !== 429 && response.status !== 503) return response;
    await response?.body?.cancel();
    await sleep(1000 * (Number(response?.headers.get('retry-after')) || 0) + 50);
  }
  return fetch(input, init);
}
