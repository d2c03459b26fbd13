import type { JsonObject } from '@seamline/protocols/json';

/** One key of `tools` or `messages`. Without a value it is only a comment. */
export interface Entry {
  key: string;
  value?: JsonObject | string | false;
  comment: string;
}

export interface Proposal {
  entries: Entry[];
  /** What the user still has to do, as sentences. */
  needed: string[];
}
