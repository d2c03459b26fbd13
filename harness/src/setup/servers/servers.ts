import { setTimeout as sleep } from 'node:timers/promises';
import type { WebServer } from '../../core/config/web-server.ts';
import { SetupError } from '../../core/errors.ts';
import { redactText } from '../../report/secrets/redact.ts';
import { printable } from '../../report/text/terminal.ts';
import { launch, type ServerProcess } from './process.ts';
import { isGone, placeOf, whyNotReady } from './readiness.ts';

const POLL_MS = 50;
/** How long a command such as npm may outlive the server that it ran. */
const WRAPPER_MS = 1000;

export interface Servers {
  /** Rejects with a `SetupError` if one has died. `hint` is a further line for its message. */
  requireAlive(hint?: string): Promise<void>;
  stop(): Promise<void>;
}

function failure(server: WebServer, what: string, more: readonly string[] = []): SetupError {
  const name = server.name ?? JSON.stringify(server.command);
  return new SetupError([printable(redactText(`The webServer ${name} ${what}`)), ...more].join('\n'));
}

async function waitUntilReady(server: WebServer, running: ServerProcess): Promise<void> {
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), server.timeout);
  void running.ended.then(() => over.abort());
  let problem: string | undefined;
  while (!over.signal.aborted) {
    const latest = await whyNotReady(server, over.signal);
    if (!latest) return clearTimeout(timer);
    problem = over.signal.aborted ? (problem ?? latest) : latest;
    await sleep(POLL_MS);
  }
  clearTimeout(timer);
  const what = running.isRunning()
    ? `was not ready after ${server.timeout} ms: ${placeOf(server)} ${problem}. Check where it listens, or raise its "timeout".`
    : `ended with ${await running.ended} before ${placeOf(server)} was ready.`;
  throw failure(server, what, running.output());
}

/** Undefined if one that is running already is used. */
async function start(server: WebServer): Promise<ServerProcess | undefined> {
  if (!(await whyNotReady(server, AbortSignal.timeout(server.timeout)))) {
    if (server.reuseExistingServer) return undefined;
    const advice = 'Stop what is running there, or set "reuseExistingServer: true" to test it.';
    throw failure(server, `was not started, because ${placeOf(server)} is in use. ${advice}`);
  }
  const running = launch(server);
  await waitUntilReady(server, running).catch(async (error: unknown) => {
    await running.stop();
    throw error;
  });
  return running;
}

/** The process alone does not tell: a file watcher outlives the server that it runs. */
async function requireAlive(server: WebServer, running: ServerProcess | undefined, hint?: string): Promise<void> {
  if (running?.isRunning() !== false && !(await isGone(server))) return;
  const ending = running && (await Promise.race([running.ended, sleep(WRAPPER_MS)]));
  const what = ending ? `ended with ${ending}` : `stopped listening at ${placeOf(server)}`;
  throw failure(server, `${what} while it was being tested.`, [...(hint ? [hint] : []), ...(running?.output() ?? [])]);
}

interface Shared {
  users: number;
  started: Promise<ServerProcess | undefined>;
  stopped?: Promise<void>;
}

/** Sessions of one process that overlap share a server, and the last of them stops it. */
const shared = new Map<string, Shared>();

async function use(server: WebServer): Promise<Servers> {
  const key = JSON.stringify(server);
  const earlier = shared.get(key);
  const entry: Shared =
    earlier && !earlier.stopped
      ? earlier
      : { users: 0, started: Promise.resolve(earlier?.stopped).then(() => start(server)) };
  shared.set(key, entry);
  entry.users++;
  const running = await entry.started.catch((error: unknown) => {
    if (shared.get(key) === entry) shared.delete(key);
    throw error;
  });
  return {
    requireAlive: (hint) => requireAlive(server, running, hint),
    async stop() {
      if (--entry.users === 0) entry.stopped = running?.stop() ?? Promise.resolve();
      await entry.stopped;
    },
  };
}

/** Starts the team's servers in their order, each once the one before is ready. They stop in the opposite order. */
export async function startServers(servers: readonly WebServer[]): Promise<Servers> {
  const used: Servers[] = [];
  async function stop(): Promise<void> {
    for (const one of used.splice(0).reverse()) await one.stop();
  }
  try {
    for (const server of servers) used.push(await use(server));
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    stop,
    async requireAlive(hint) {
      for (const one of used) await one.requireAlive(hint);
    },
  };
}

/**
 * Runs `work` while the servers run. Whatever comes of it says nothing about a server that has died under it, so that
 * is thrown in its place, unless `work` has asked and so heard of it already.
 */
export async function withServers<Result>(
  settings: readonly WebServer[],
  work: (requireAlive: Servers['requireAlive']) => Promise<Result>,
): Promise<Result> {
  const servers = await startServers(settings);
  let isKnown = false;
  function requireOnce(hint?: string): Promise<void> {
    return servers.requireAlive(hint).catch((error: unknown) => {
      isKnown = true;
      throw error;
    });
  }
  return work(requireOnce)
    .finally(() => (isKnown ? undefined : servers.requireAlive()))
    .finally(servers.stop);
}
