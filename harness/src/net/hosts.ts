import { setTimeout as delay } from 'node:timers/promises';
import type { HttpResponse } from '@seamline/protocols/http';
import { retryAfterMs } from '@seamline/protocols/retry';

/** After so many time-outs in a row no further run starts, since each would only wait as long. */
const MOST_SILENCES = 3;
const DEFAULT_PAUSE_MS = 1000;

/** What all runs know of how one origin has been answering. */
interface Host {
  /** Waits out a 429 that any run has met, until at most `mostMs` after it came. */
  calm(mostMs: number): Promise<void>;
  answered(response: HttpResponse): void;
  wasSilent(): void;
  isDown(): boolean;
}

function createHost(): Host {
  let pausedAt = 0;
  let pausedUntil = 0;
  let silences = 0;
  return {
    async calm(mostMs) {
      const left = Math.min(pausedUntil, pausedAt + mostMs) - Date.now();
      if (left > 0) await delay(left);
    },
    answered(response) {
      silences = 0;
      const now = Date.now();
      if (response.status !== 429) return;
      pausedAt = now;
      pausedUntil = Math.max(pausedUntil, now + (retryAfterMs(response, now) ?? DEFAULT_PAUSE_MS));
    },
    wasSilent() {
      silences += 1;
    },
    isDown: () => silences >= MOST_SILENCES,
  };
}

export interface Hosts {
  of(url: string): Host;
  /** An origin that has stopped answering. */
  down(): string | undefined;
}

export function createHosts(): Hosts {
  const hosts = new Map<string, Host>();
  return {
    of(url) {
      const origin = URL.parse(url)?.origin ?? url;
      const host = hosts.get(origin) ?? createHost();
      hosts.set(origin, host);
      return host;
    },
    down: () => [...hosts].find(([, host]) => host.isDown())?.[0],
  };
}
