import { LRUCache } from 'lru-cache';

/** Of each kind of record a party keeps this many, and forgets the least recently used. */
export const RECORD_LIMIT = 2000;
/** A record counts once for every so many characters, so that a few large ones cannot fill the memory. */
const UNIT = 4096;

export type Records<Value extends {}> = LRUCache<string, Value>;

function weightOf(characters: number): number {
  return Math.min(Math.floor(characters / UNIT) + 1, RECORD_LIMIT / 2);
}

export function records<Value extends {}>(): Records<Value> {
  // `maxSize` rather than `max`, which would allocate every slot at once for each short-lived testbed.
  return new LRUCache({ maxSize: RECORD_LIMIT, sizeCalculation: (_, key) => weightOf(key.length) });
}

/** Stores a record whose size is up to a caller, by the weight of `contents`. Call it again after a change. */
export function keep<Value extends {}>(store: Records<Value>, key: string, value: Value, contents: unknown): void {
  // The store weighs only a record that is new to it.
  store.delete(key);
  const text = typeof contents === 'string' ? contents : JSON.stringify(contents);
  store.set(key, value, { size: weightOf(key.length + (text?.length ?? 0)) });
}
