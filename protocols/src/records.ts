import { LRUCache } from 'lru-cache';

/** Of each kind of record a party keeps this many, and forgets the least recently used. */
const RECORD_LIMIT = 20_000;

export type Records<Value extends {}> = LRUCache<string, Value>;

export function records<Value extends {}>(): Records<Value> {
  // `maxSize` rather than `max`, which would allocate every slot at once for each short-lived testbed.
  return new LRUCache({ maxSize: RECORD_LIMIT, sizeCalculation: () => 1 });
}
