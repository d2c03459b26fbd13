import type { TrialToken } from '@seamline/protocols/webmcp/origin-trial';

export type RuntimeName = 'native' | 'polyfill';

/** With `cancel` the assistant withdraws its call while the buyer is being asked. */
export const ANSWERS = ['approve', 'decline', 'cancel'] as const;
export type Answer = (typeof ANSWERS)[number];

/** A request that a page sent. Its query, headers and body may hold secrets, and are not kept. */
export interface PageRequest {
  kind: 'request';
  method: string;
  url: string;
  /** Equal for requests with the same method, whole URL and body. */
  digest: string;
  idempotencyKey?: string;
  /** It has no query, and no body but `{}`. */
  empty?: boolean;
  graphql?: 'query' | 'mutation';
  status?: number;
  /** The body of the answer reports a failure, whatever its status. */
  refused?: boolean;
  /** The answer is a receipt with no data in it, so the request was not made in order to read. */
  acknowledged?: boolean;
  /** The answer is a list, or holds one and has no id of its own. */
  listing?: boolean;
}

/** One thing that happened in the browser. */
export type Effect =
  | PageRequest
  | { kind: 'storage'; area: 'localStorage' | 'sessionStorage' | 'IndexedDB' | 'cookie'; key: string }
  | { kind: 'navigation'; url: string; newDocument: boolean }
  | { kind: 'question'; answer: Answer };

/** What a page did from the start of a call until it came to rest. */
export interface Observation {
  effects: Effect[];
  /** What the page then showed after each "Total". */
  totals: string[];
  /** Whether the page then showed other text than before the call. */
  redrawn?: boolean;
}

/** A mistake in a page's use of the API. Its list of tools does not show it. */
export interface Mishap {
  kind: 'rejected' | 'ignored-member' | 'outdated' | 'form';
  tool: string;
  /** The browser's error, the member's name, or the mistake. */
  what: string;
  source?: string;
  /** It was inferred, or may be meant. */
  doubtful?: boolean;
}

/** How the browser came to a page. `link` and `back` stay in one document, `without` has WebMCP hidden, and `idle` is left alone. */
export type Arrival = 'load' | 'link' | 'back' | 'action' | 'without' | 'idle';

/** What an observed page looked like when its tools were listed. */
export interface PageView {
  arrival: Arrival;
  mishaps: Mishap[];
  /** The uncaught errors of this document. */
  errors: string[];
  textLength: number;
  secureContext: boolean;
  trialTokens: TrialToken[];
}

/** A heading, with the text that a person sees from there on in its card or page. */
export interface Section {
  heading: string;
  text: string;
  /** The parts of the text that are struck out. */
  struck: string[];
  /** Where the heading links to. */
  link?: string;
}

/** What a page says to people and to crawlers. */
export interface PageContent {
  /** Its JSON-LD, and its microdata in the same form. */
  schemaOrg: unknown[];
  sections: Section[];
}
