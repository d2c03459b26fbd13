import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const ATTEMPTS = 3;

export interface Connection {
  /** The business's REST endpoint. */
  endpoint: string;
  /** Where this client's own UCP profile is published. */
  platformProfile: string;
  apiKey: string;
  /** The longest wait for one answer. */
  timeoutMs: number;
}

/** Sends a UCP request, and sends it again after a time-out, a broken connection, a 429 or a 503. */
export async function send<Answer>(to: Connection, method: string, path: string, body?: object): Promise<Answer> {
  // One key for all attempts, so that the business can tell a retry from a second purchase.
  const idempotencyKey = randomUUID();
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const response = await fetch(to.endpoint + path, {
      method,
      headers: {
        'content-type': 'application/json',
        'ucp-agent': `profile="${to.platformProfile}"`,
        'x-api-key': to.apiKey,
        'request-id': randomUUID(),
        'idempotency-key': idempotencyKey,
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(to.timeoutMs),
    }).catch(() => undefined);
    if (!response) continue;
    if (response.ok) return (await response.json()) as Answer;
    const text = await response.text();
    if (response.status !== 429 && response.status !== 503)
      throw new Error(`The shop answered ${response.status}: ${text}`);
    await sleep(1000 * (Number(response.headers.get('retry-after')) || 1));
  }
  throw new Error(`The shop did not answer ${method} ${path} in ${ATTEMPTS} attempts.`);
}
