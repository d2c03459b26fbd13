import type { Clock, HttpRequest, HttpResponse, Transport } from './http.ts';
import { at, parseJson, stringAt } from './json.ts';
import { FORM_TYPE } from './oauth/names.ts';
import { parametersIn } from './oauth/wire.ts';
import { mcpCallIn } from './ucp/mcp.ts';
import { OPERATIONS } from './ucp/operations.ts';
import { restOperation } from './ucp/rest.ts';

export interface Patience {
  clock: Clock;
  /** Lets time pass before a request to a URL, or says that it will not wait so long. */
  pause(url: string, milliseconds: number): Promise<boolean>;
  /** The request itself may be what breaks the connection, and then waiting is of no use. */
  suspect?: boolean;
}

const ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 250;
/** A time-out is not among these: whoever hung once is likely to hang again. */
const BROKEN_CONNECTION: readonly unknown[] = ['ECONNRESET', 'EPIPE'];

export function asksToWait(response: HttpResponse | undefined): response is HttpResponse & { status: 429 | 503 } {
  return response?.status === 429 || response?.status === 503;
}

/** `Retry-After` is a number of seconds or a date [RFC 9110, 10.2.3]. */
export function retryAfterMs({ headers }: HttpResponse, now: number): number | undefined {
  const value = headers['retry-after']?.trim() ?? '';
  if (/^\d+$/.test(value)) return Number(value) * 1000;
  const date = value.endsWith('GMT') ? Date.parse(value) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}

/** Whether a request that may have taken effect can be sent again: it only reads, or its receiver can tell a repeat. */
function isRepeatable({ method, url, headers, body }: HttpRequest): boolean {
  if (method === 'GET' || headers['idempotency-key'] !== undefined) return true;
  // Introspecting or revoking a token twice does what doing it once does.
  if (headers['content-type']?.startsWith(FORM_TYPE)) return parametersIn(body).token !== undefined;
  const json = parseJson(body);
  const call = restOperation(method, new URL(url).pathname) ?? mcpCallIn(json);
  if (call) return !OPERATIONS[call.operation].writes;
  return stringAt(at(json, 'params') ?? json, 'message', 'messageId') !== undefined;
}

export function brokeConnection(error: unknown): boolean {
  return BROKEN_CONNECTION.includes(at(error, 'code') ?? at(error, 'cause', 'code'));
}

/** Sends the very same request again after a broken connection, a 429 or a 503, so its idempotency key stays. */
export function retrying(transport: Transport, { clock, pause, suspect }: Patience): Transport {
  return async (request) => {
    for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
      const backoff = FIRST_BACKOFF_MS * 2 ** (attempt - 1);
      try {
        const response = await transport(request);
        if (!asksToWait(response) || !(await pause(request.url, retryAfterMs(response, clock()) ?? backoff)))
          return response;
      } catch (error) {
        if (!brokeConnection(error) || !isRepeatable(request) || !(suspect || (await pause(request.url, backoff))))
          throw error;
      }
    }
    return transport(request);
  };
}
