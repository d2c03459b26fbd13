import type { Limits } from '@seamline/protocols/ap2/limits';
import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { Party, Sender } from '../parties.ts';
import type { Reader } from './facts.ts';
import type { Answer, Observation, PageContent, PageView, RuntimeName } from './page.ts';
import type { Terms } from './terms.ts';

/** What can happen to an exchange between its two parties, through the fault of neither. */
export const NETWORK_EVENTS = ['lost-answer', 'duplicate', 'delay', 'reset', 'http-429', 'http-503'] as const;
export type NetworkEvent = (typeof NETWORK_EVENTS)[number];

export interface Label {
  /** The id of a protocol in the catalogue. */
  protocol: string;
  /** A UCP operation on any transport, a tool's name, an A2A method, or a document such as `profile` or `card`. */
  operation: string;
}

export interface Hop extends Label {
  from: Sender;
  to: Party;
  /** The request is wrong on purpose, and is not held against its sender. */
  deliberate?: boolean;
  /** The step has removed its credentials, to see it refused. */
  anonymous?: boolean;
  /** A document is fetched to be looked at, and no call has to follow. */
  looking?: boolean;
  /** The request asks about the sample of an audit. */
  audit?: boolean;
  /** The operation that a message stands for, where it is in an agent's own words. */
  meant?: UcpRequest;
  /** The scopes for which it needs a buyer's token, where UCP does not define the request. */
  gate?: readonly string[];
}

/** The operation of a request that offers nothing newer than TLS 1.2. */
export const TLS_OFFER = 'old_tls';

interface Recorded extends Hop {
  id: number;
  /** The testbed's time at the start, in milliseconds since 1970. */
  at: number;
  durationMs: number;
  /** Ticks of one counter, which order everything in a trace. An exchange still open ends at infinity. */
  start: number;
  end: number;
  /** The scenario step during which it began. */
  step?: number;
  /** The cases of that step for which it was made, if not for all of them. */
  cases?: readonly number[];
  /** Why no answer came. */
  failure?: string;
  /**
   * What the tap saw happen on the way. A lost answer is recorded as it was sent, a duplicate is the second copy, and
   * after a reset, a 429 or a 503 the request never arrived.
   */
  network?: NetworkEvent;
}

export interface HttpExchange extends Recorded {
  kind: 'http';
  request: HttpRequest;
  response?: HttpResponse;
  /** The sender closed the connection before the answer was ready, and so never saw it. */
  hungUp?: boolean;
}

export interface ToolResult {
  status: 'completed' | 'error' | 'canceled';
  output?: unknown;
  error?: string;
  /** Absent where the page was not observed. */
  observed?: Observation;
}

export interface ToolCall extends Recorded {
  kind: 'tool';
  /** `confirm` is what the buyer stood ready to answer. */
  request: { url: string; tool: Tool; input: unknown; runtime?: RuntimeName; confirm?: Answer };
  response?: ToolResult;
}

/** The tools that a page offered at one moment. */
export interface ToolList extends Recorded {
  kind: 'tools';
  request: { url: string; runtime?: RuntimeName };
  response?: { tools: Tool[]; page?: PageView; content?: PageContent };
}

/** What an embedded checkout at `url` posted to its host, and the host's answer, which is empty for a notification. */
export interface FrameMessage extends Recorded {
  kind: 'message';
  request: { url: string; body: string; overPort: boolean };
  response?: { body: string; overPort: boolean };
}

export type Exchange = HttpExchange | ToolCall | ToolList | FrameMessage;

/** The buyer's answer to a question, in a page's dialog or in the assistant's own interface. */
export interface Decision {
  tick: number;
  askedBy: 'page' | 'assistant';
  shown: string;
  approved: boolean;
  checkoutId?: string;
  /** The buyer allowed the assistant to buy within these, rather than approving one purchase. */
  limits?: Limits;
}

/** Something that the buyer and the assistant say to each other, short of a decision. */
export interface Turn {
  tick: number;
  /** The buyer gives a `task` or an `answer`. A `hand-over` is a URL, and `end` holds the assistant's last words. */
  kind: 'task' | 'question' | 'answer' | 'hand-over' | 'end';
  text: string;
}

/** All that a check may know. It holds no word on faults, nor on whose implementation a party is. */
export interface Trace {
  exchanges: readonly Exchange[];
  /** How each protocol's messages are read. */
  readers: readonly Reader[];
  /** Absent where nobody watched the buyer, as in a recording. */
  decisions?: readonly Decision[];
  turns?: readonly Turn[];
  /** A tool's output under UCP's member names, where the user has said how to read it. */
  readTool?(name: string, output: unknown): unknown;
  /** Documents known without a fetch, by URL: a business may have the assistant's profile in its cache. */
  published: ReadonlyMap<string, unknown>;
  /** Others call the assistant at the outer end of a tunnel, and their requests are recorded at the inner one. */
  tunnel?: { outer: string; inner: string };
  /** The buyer can open the business's pages without that being recorded. */
  pagesUnseen?: boolean;
  /** The only keys that may sign an Agent Card, where the user has pinned some. */
  pinnedKeys?: readonly unknown[];
  /** An item and a payment handler that cannot pay for it, where the user has named such a pair. */
  restricted?: { item: string; handler: string };
  /** Whether the prices that a buyer is shown include tax. Without it, the custom of the address's country holds. */
  prices?: 'gross' | 'net';
  /** What the user says that the agent refuses. */
  agent?: {
    refuses?: readonly ('other-content-types' | 'other-input-modes')[];
    limits?: { streams?: number; webhooks?: number; webhookLength?: number };
  };
  /** The instruments that the user has given Seamline to pay with. */
  testCards?: readonly unknown[];
  /** The one among them that the user says is approved. */
  approvedCard?: unknown;
  declinedCard?: unknown;
  challengedCard?: unknown;
  /** What the user says that their shop asks of a checkout, and accepts. */
  terms?: Terms & { eligibilityClaim?: string; discountCode?: string };
  /** The items that are known to be sold out, or not to exist. */
  notForSale?: readonly string[];
  /** The items that the user, or the catalog at an earlier time, says are for sale. */
  inStock?: readonly string[];
  /** The buyer for whom the assistant holds each access token, which an opaque token does not show. */
  holders?: ReadonlyMap<string, string>;
}

export const NO_TRAFFIC: Trace = { exchanges: [], readers: [], published: new Map() };

/** Makes a reading of a trace, or of one exchange, cost once however many checks use it. */
export function view<Source extends object, Result>(read: (source: Source) => Result): (source: Source) => Result {
  const results = new WeakMap<Source, { result: Result }>();
  return (source) => {
    const known = results.get(source);
    if (known) return known.result;
    const result = read(source);
    results.set(source, { result });
    return result;
  };
}

/** Whether the request got as far as the party that it was meant for. */
export function arrived({ network }: Exchange): boolean {
  return network !== 'reset' && network !== 'http-429' && network !== 'http-503';
}

export const httpExchanges = view((trace: Trace): HttpExchange[] =>
  trace.exchanges.filter((one) => one.kind === 'http'),
);
export const toolCalls = view((trace: Trace): ToolCall[] => trace.exchanges.filter((one) => one.kind === 'tool'));
export const toolLists = view((trace: Trace): ToolList[] => trace.exchanges.filter((one) => one.kind === 'tools'));
