import { randomUUID } from 'node:crypto';
import type { HttpRequest } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { HttpExchange, Trace } from '../../core/trace/trace.ts';
import { redact, secretsIn } from '../../report/secrets/redact.ts';
import { resigner } from '../../testbed/faults/resign.ts';
import type { Testbed } from '../../testbed/testbed.ts';

const PLACEHOLDER = /\[secret-(\d+)\]/g;

/** A request that is being edited. It is kept, because the numbers of the placeholders change as traffic comes. */
export interface Draft {
  exchange: HttpExchange;
  shown: HttpRequest;
  secrets: string[];
}

export interface Resending {
  request: HttpRequest;
  /** With the sender's key, if the request bore its signature. */
  sign?: boolean;
  /** A party answers an idempotency key or a message id that it knows with the first answer, or with a conflict. */
  newKey?: boolean;
  deliberate?: boolean;
}

export function draftOf(trace: Trace, id: number): Draft {
  const exchange = trace.exchanges.find((one) => one.id === id);
  if (exchange?.kind !== 'http') throw new UsageError(`The testbed holds no HTTP exchange ${id}.`);
  const { method, url, headers, body } = exchange.request;
  const shown = redact({ method, url, headers, body }, trace);
  return { exchange, shown, secrets: [...new Set(secretsIn(trace.exchanges).map(({ value }) => value))] };
}

/** The edited request with its secrets. Only those that the original held are put back. */
function restored({ exchange, shown, secrets }: Draft, edited: HttpRequest): HttpRequest {
  const held = new Set(JSON.stringify(shown).match(PLACEHOLDER));
  const secretAt = (placeholder: string, number: string): string =>
    (held.has(placeholder) && secrets[Number(number) - 1]) || placeholder;
  // A placeholder may stand for an encoded form, so what was not touched is taken from the original.
  const part = (text: string, read: (request: HttpRequest) => string | undefined): string =>
    text === read(shown) ? (read(exchange.request) ?? text) : text.replace(PLACEHOLDER, secretAt);
  const headers = Object.entries(edited.headers).map(([name, value]) => [
    name.toLowerCase(),
    part(value, (request) => request.headers[name]),
  ]);
  return {
    method: edited.method,
    url: part(edited.url, ({ url }) => url),
    headers: Object.fromEntries(headers),
    body: edited.body ? part(edited.body, ({ body }) => body) : undefined,
  };
}

function renewKeys(request: HttpRequest): void {
  if (request.headers['idempotency-key']) request.headers['idempotency-key'] = randomUUID();
  request.body = request.body?.replace(
    /("(?:messageId|idempotency-key)"\s*:\s*")[^"]*/,
    (_, name) => name + randomUUID(),
  );
}

/** Sends the edited request in the name of the original's sender, and gives the answer. */
export async function resend(
  testbed: Testbed,
  draft: Draft,
  { sign, newKey, ...given }: Resending,
): Promise<{ status: number; value: unknown }> {
  const request = restored(draft, given.request);
  // A team's business may have its endpoint on another origin than its profile.
  const places = [...Object.values(testbed.urls), ...(testbed.target ? [draft.exchange.request.url] : [])];
  if (!places.some((url) => request.url.startsWith(`${new URL(url).origin}/`)))
    throw new UsageError(`The studio sends only to the testbed's own parties, and ${given.request.url} is none.`);
  if (newKey) renewKeys(request);
  const { from, to } = draft.exchange;
  try {
    const signed = sign ? await resigner(testbed.keys)({ ...draft.exchange, request }, 'request', request) : request;
    const { status, body } = await testbed.tap.send({ from, to, deliberate: given.deliberate }, signed);
    return { status, value: parseJson(body) ?? body };
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}
