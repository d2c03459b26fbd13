import { A2aError } from '@seamline/protocols/a2a/errors';
import { isRunning, isTerminal, type StreamResponse } from '@seamline/protocols/a2a/messages';
import type { Turn } from './conversation.ts';
import { type Entry, shown, type Watcher } from './tasks.ts';

const STREAMS_PER_TASK = 32;

export interface Streamed {
  event: StreamResponse;
  last: boolean;
}

/** The task as it is now, and then every change until one to a state that `ends` the stream (§3.5.2). */
function watch(entry: Entry, ends: (state: string) => boolean, historyLength?: number): ReadableStream<Streamed> {
  if (entry.streams.size >= STREAMS_PER_TASK) {
    throw new A2aError('UnsupportedOperation', `A task has at most ${STREAMS_PER_TASK} open streams.`);
  }
  let watcher: Watcher;
  return new ReadableStream({
    start(controller) {
      controller.enqueue({ event: { task: shown(entry.task, historyLength) }, last: false });
      watcher = (event) => {
        const last = event.statusUpdate !== undefined && ends(event.statusUpdate.status.state);
        controller.enqueue({ event, last });
        if (!last) return;
        entry.streams.delete(watcher);
        controller.close();
      };
      entry.streams.add(watcher);
    },
    cancel: () => void entry.streams.delete(watcher),
  });
}

export function subscription(entry: Entry): ReadableStream<Streamed> {
  return watch(entry, isTerminal);
}

/** Ends when the task needs the client again. A direct answer, and a replayed one, is a stream of one event. */
export function streamOf({ entry, outcome }: Turn, historyLength?: number): ReadableStream<Streamed> {
  if (entry) return watch(entry, (state) => !isRunning(state), historyLength);
  return new ReadableStream({
    async start(controller) {
      controller.enqueue({ event: await outcome, last: true });
      controller.close();
    },
  });
}
