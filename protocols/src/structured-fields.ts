import { LRUCache } from 'lru-cache';
import { type Dictionary, parseDictionary } from 'structured-headers';

/** A header as an RFC 8941 dictionary, unless it is none. */
export function dictionary(header: string | undefined): Dictionary | undefined {
  try {
    return parseDictionary(header ?? '');
  } catch {
    return undefined;
  }
}

const recent = new LRUCache<string, { members?: Dictionary }>({
  max: 32,
  memoMethod: (header) => ({ members: dictionary(header) }),
});

/** For a header that a sender repeats from one message to the next. The result is shared, so it must not be changed. */
export function recurringDictionary(header: string | undefined): Dictionary | undefined {
  return recent.memo(header ?? '').members;
}
