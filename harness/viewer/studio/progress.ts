import { useEffect, useState } from 'preact/hooks';
import type { Marked } from '../../src/features/studio/workshop/marked.ts';

// What the learner has typed and achieved is kept in the browser's storage alone, which outlives both tab and seat.
// Each value has a key of its own, so that two tabs, or two verifications, cannot overwrite each other's.

interface Progress {
  /** The lesson that was last open. */
  lesson: string;
  [answer: `answer ${string}`]: string;
  /** The last verification, and the answer that it was of. */
  [marks: `marks ${string}`]: Marked & { text: string };
  [done: `done ${string}`]: true;
}

const PREFIX = 'seamline ';

export function kept<Key extends keyof Progress>(key: Key): Progress[Key] | undefined {
  return JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null') ?? undefined;
}

export function keep<Key extends keyof Progress>(key: Key, value: Progress[Key]): void {
  localStorage.setItem(PREFIX + key, JSON.stringify(value));
  // The browser tells only the other tabs.
  dispatchEvent(new Event('storage'));
}

/** Renders again whenever something is kept, here or in another tab. */
export function useProgress(): void {
  const [, setChanges] = useState(0);
  useEffect(() => {
    const count = (): void => setChanges((changes) => changes + 1);
    addEventListener('storage', count);
    return () => removeEventListener('storage', count);
  }, []);
}
