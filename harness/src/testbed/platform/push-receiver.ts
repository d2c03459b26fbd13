import { randomUUID } from 'node:crypto';
import type { PushConfig } from '@seamline/protocols/a2a/messages';
import { PUSH_TOKEN_HEADER } from '@seamline/protocols/a2a/names';
import type { HttpRequest } from '@seamline/protocols/http';
import { Hono } from 'hono';
import { PUSH } from '../../checks/readings/a2a/calls.ts';
import type { Route } from '../../net/tap.ts';

const PUSH_PATH = '/a2a/push/';
const SECRET = randomUUID();

export const PUSH_ROUTE: Route = { from: 'agent', to: 'assistant', protocol: 'a2a', operation: PUSH };

export function isPush({ url }: HttpRequest): boolean {
  return new URL(url).pathname.startsWith(PUSH_PATH);
}

/** The configuration of one of the assistant's webhooks. */
export function webhookAt(assistantUrl: string, name: string): PushConfig {
  const url = assistantUrl + PUSH_PATH + encodeURIComponent(name);
  return { url, token: SECRET, authentication: { scheme: 'Bearer', credentials: SECRET } };
}

/** Acknowledges the notifications that prove their sender. The tap has recorded them by then. */
export function pushReceiver(): Hono {
  return new Hono().post(`${PUSH_PATH}:name`, (c) => {
    const proven = c.req.header('authorization') === `Bearer ${SECRET}` || c.req.header(PUSH_TOKEN_HEADER) === SECRET;
    return c.body(null, proven ? 204 : 401);
  });
}
