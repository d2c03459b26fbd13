export const IN_PROGRESS = 'complete_in_progress';
/** How long a page or an agent keeps its caller waiting for the outcome. */
export const PATIENCE_MS = 8000;
const FIRST_WAIT_MS = 250;

interface Watch<State> {
  statusOf(state: State): unknown;
  read(): Promise<State>;
  wait(milliseconds: number): Promise<unknown>;
  longestMs: number;
}

/** Reads a checkout whose completion was accepted, at growing intervals, until that is decided or the time is up. */
export async function outcomeAfter<State>(
  accepted: State,
  { statusOf, read, wait, longestMs }: Watch<State>,
): Promise<State> {
  let [state, waited] = [accepted, 0];
  while (statusOf(state) === IN_PROGRESS && waited < longestMs) {
    const pause = Math.min(waited + FIRST_WAIT_MS, longestMs - waited);
    await wait(pause);
    waited += pause;
    state = await read();
  }
  return state;
}
