import { sseData } from '@seamline/protocols/a2a/sse';
import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import type { Route, Tap } from '../../net/tap.ts';

export interface OpenStream {
  /** Settles with the first event, or with the whole answer if that comes first. */
  begun: Promise<unknown>;
  /** Waits for the agent to close the stream, and closes it itself after `patienceMs`. */
  finish(patienceMs: number): Promise<HttpResponse>;
  /** Closes the stream as soon as it has begun. */
  leave(): Promise<HttpResponse>;
}

/** An agent gets at least this long after its last event to close a stream. */
const GRACE_MS = 500;

export function openStream(tap: Tap, route: Route, request: HttpRequest, timeoutMs: number): OpenStream {
  const leaving = new AbortController();
  const silence = setTimeout(() => leaving.abort(), timeoutMs);
  let lastHeard = 0;
  let opening: string | undefined = '';
  let begin = (): void => undefined;
  const first = new Promise<void>((resolve) => {
    begin = resolve;
  });
  const answer = tap.send(route, request, {
    signal: leaving.signal,
    onText(text) {
      lastHeard = performance.now();
      if (opening === undefined) return;
      opening += text;
      if (sseData(opening).length === 0) return;
      opening = undefined;
      begin();
    },
  });
  const begun = Promise.race([first, answer]).finally(() => clearTimeout(silence));

  return {
    begun,
    async leave() {
      await begun;
      leaving.abort();
      return answer;
    },
    async finish(patienceMs) {
      await begun;
      const leave = (): void => leaving.abort();
      let timer = setTimeout(() => {
        timer = setTimeout(leave, Math.max(0, lastHeard + GRACE_MS - performance.now()));
      }, patienceMs);
      return answer.finally(() => clearTimeout(timer));
    },
  };
}
