import { randomUUID } from 'node:crypto';
import { isIP } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { A2aError } from '@seamline/protocols/a2a/errors';
import { isTerminal, type PushConfig } from '@seamline/protocols/a2a/messages';
import { A2A_JSON, PUSH_TOKEN_HEADER } from '@seamline/protocols/a2a/names';
import { eventToLegacy } from '@seamline/protocols/a2a/to-legacy';
import { type HttpRequest, isSecureUrl } from '@seamline/protocols/http';
import type { AgentOptions } from './options.ts';
import type { Entry, Watcher } from './tasks.ts';

const WEBHOOKS_PER_TASK = 10;
const LONGEST_CONFIG = 8192;
/** A receiver that falls further behind than this misses what happens meanwhile, but for the end of the task. */
const LONGEST_BACKLOG = 100;
const PAUSES_MS = [250, 1000];

function isLocal(url: string): boolean {
  return isSecureUrl(url.replace(/^https:/i, 'http:'));
}

/**
 * §13.2. An agent on loopback serves only clients on its own machine, and so may call back there. What a name resolves
 * to is for the transport to guard.
 */
export function checkWebhook(config: PushConfig, { url: own }: AgentOptions): void {
  const { url, token, authentication } = config;
  const named = isSecureUrl(url) && !isIP(new URL(url).hostname.replace(/[[\]]/g, ''));
  if (isLocal(url) ? !isLocal(own) : !named) {
    throw new A2aError('InvalidParams', 'url: A webhook needs HTTPS and a public host name.');
  }
  if (/[^ -~]/.test(`${token}${authentication?.scheme}${authentication?.credentials}`)) {
    throw new A2aError('InvalidParams', 'A token or credential must be printable ASCII, as it goes into a header.');
  }
  if (JSON.stringify(config).length > LONGEST_CONFIG) {
    throw new A2aError('InvalidParams', `A push configuration holds at most ${LONGEST_CONFIG} characters.`);
  }
}

async function post(request: HttpRequest, { pushTransport }: AgentOptions): Promise<void> {
  for (const pause of [0, ...PAUSES_MS]) {
    if (pause > 0) await delay(pause, undefined, { ref: false });
    const response = await pushTransport(request).catch(() => undefined);
    if (response && response.status < 500 && response.status !== 429) return;
  }
}

/** Posts each change of a task to a webhook, in order. A client of 0.3 gets the whole task instead. */
export function addWebhook(entry: Entry, asked: PushConfig, legacy: boolean, options: AgentOptions): object {
  checkWebhook(asked, options);
  const { url, token, authentication } = asked;
  const id = asked.id || (legacy ? entry.task.id : randomUUID());
  if (entry.webhooks.size >= WEBHOOKS_PER_TASK && !entry.webhooks.has(id)) {
    throw new A2aError('InvalidParams', `A task has at most ${WEBHOOKS_PER_TASK} push configurations.`);
  }
  const headers = {
    'content-type': legacy ? 'application/json' : A2A_JSON,
    ...(token && { [PUSH_TOKEN_HEADER]: token }),
    ...(authentication?.credentials && { authorization: `${authentication.scheme} ${authentication.credentials}` }),
  };
  let sending = Promise.resolve();
  let backlog = 0;
  const notify: Watcher = (event, task) => {
    if (backlog >= LONGEST_BACKLOG && !isTerminal(task.status.state)) return;
    backlog += 1;
    const body = JSON.stringify(legacy ? eventToLegacy({ task }) : event);
    sending = sending.then(async () => {
      await post({ method: 'POST', url, headers, body }, options);
      backlog -= 1;
    });
  };
  // The credentials are never read back.
  const config = {
    id,
    taskId: entry.task.id,
    url,
    token,
    authentication: authentication && { scheme: authentication.scheme },
  };
  entry.webhooks.set(id, { config, notify });
  return config;
}
