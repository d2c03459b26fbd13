import type { OwnCheck } from '../core/check/check.ts';
import type { Judgement } from '../core/check/judge.ts';
import type { OwnFault } from '../core/faults/fault.ts';
import type { Party, Swappable } from '../core/parties.ts';
import type { Exchange, NetworkEvent, Trace } from '../core/trace/trace.ts';

/** In major units: `4.9`, `'4,90'` or `'4.90 EUR'`. */
export type Amount = number | string;

/** A row of a product feed. docs/reference/formats.md lists the further columns. */
export interface FeedProduct {
  id: string | number;
  title: string;
  price: Amount;
  description?: string;
  /** `in_stock` by default. */
  availability?: string | boolean;
  /** Rows that share it are the variants of one product. */
  item_group_id?: string;
  [column: string]: unknown;
}

/** What our page, agent and checkout sell, and on which terms. What is left out stays as in the sample shop. */
export interface MerchantOptions {
  /** The path of a product feed in CSV, TSV or JSON, or the products themselves. */
  catalog?: string | readonly FeedProduct[];
  /** Of the sample goods, or of a feed whose prices name none. */
  currency?: string;
  /** What the checkout accepts in `X-API-Key`. */
  apiKeys?: readonly string[];
  /** Optional capabilities to switch on, such as `payment-terms`. */
  extras?: readonly string[];
  shipping?: readonly { id: string; title?: string; description?: string; price: Amount; freeFrom?: Amount }[];
  /** A percentage for every country, or one for each country that the shop ships to. */
  tax?: number | Readonly<Record<string, number>>;
}

/** `page`, `agent` and `checkout` name your parties, in place of ours. They win over the config's. */
export interface SeamlineOptions extends Partial<Record<Swappable, string>> {
  /** The default is `seamline.yaml`, if there is one. */
  config?: string;
  allowOrders?: boolean;
  /** Of our shop: any ISO 4217 code. */
  currency?: string;
  /** Each key wins over that of the config's `merchant`. */
  merchant?: MerchantOptions;
  /** By id, or written out. */
  faults?: readonly (string | OwnFault)[];
  /** Run beside the bundled checks. */
  checks?: readonly OwnCheck[];
  seed?: number;
  /** The longest wait for any answer, in milliseconds. */
  timeout?: number;
}

/** Further keys of a scenario step, such as `confirm`, `pay` or `expect`. */
export type StepKeys = Record<string, unknown> & { confirm?: 'approve' | 'decline' };

/** A request that one party sent to another, secrets included. */
export interface Call {
  /** A UCP operation on any transport, a tool's name, an A2A method, or a document such as `profile`. */
  operation: string;
  from: Exchange['from'];
  to: Party;
  /** The checkout, cart or order that it names. */
  id?: string;
  /** In lower case. */
  headers: Record<string, string>;
  /** Of a UCP call, the UCP document without the envelope of its transport. So is `answer`. */
  body: unknown;
  status?: number;
  answer: unknown;
  /** What a network fault did to it. */
  network?: NetworkEvent;
}

/** Every member that is given has to match. Without `from` and `to`, the calls are those from and to the assistant. */
export interface CallFilter {
  from?: Party;
  to?: Party;
  id?: string;
  /** What the body has to hold. It may hold more, and matchers such as `{ $gt: 0 }` stand for values. */
  with?: unknown;
  headers?: Record<string, unknown>;
  status?: number;
}

/** What a client needs in order to buy at our shop. */
export interface TestData {
  /** The id of something in stock. */
  item?: string;
  buyer: object;
  /** One that the shop ships to. */
  address: object;
  /** UCP payment instruments, by what the bank will say: `approved`, `declined`, `challenged` or `pending`. */
  payment: Record<string, object>;
}

/** By default the last order, and all of its lines. */
type OrderAction = (orderId?: string, lines?: readonly { id: string; quantity: number }[]) => Promise<void>;

/** A running testbed. Each action is a scenario step: it resolves to the step's result, and rejects if that fails. */
export interface Seamline {
  /** `profile` is the business's UCP profile. `platformProfile` is one that a client can name in `UCP-Agent`. */
  urls: Record<Swappable | 'profile' | 'platformProfile', string>;
  shop: TestData;
  open(pathOrUrl: string): Promise<{ tools: string[] }>;
  callTool<Result = unknown>(name: string, input?: object, keys?: StepKeys): Promise<Result>;
  sendToAgent<Result = unknown>(operation: string, body?: object, keys?: StepKeys): Promise<Result>;
  callCheckout<Result = unknown>(operation: string, body?: object, keys?: StepKeys): Promise<Result>;
  /** Any step, written as in a scenario. */
  step<Result = unknown>(step: object): Promise<Result>;
  /** The steps of a scenario file, or of a bundled one. */
  play(scenario: string): Promise<void>;
  /** From now on, by id or written out. One that is on already counts its exchanges from the start. */
  faultOn(...faults: (string | OwnFault)[]): void;
  /** Without an id, all of them. */
  faultOff(...ids: string[]): void;
  /** Moves the clock of our parties forward by `90s`, `15m`, `7h` or `2d`, and gives their new time. */
  advanceClock(span: string): Promise<Date>;
  /** The merchant acts on an order. Each resolves once the webhook about it has been sent. */
  ship: OrderAction;
  deliver: OrderAction;
  refund: OrderAction;
  calls(operation?: string, filter?: CallFilter): Call[];
  /** Throws unless there was such a call, or exactly `times` of them. The error lists the calls that were made. */
  assertCalled(operation: string, filter?: CallFilter & { times?: number }): void;
  /** What has been recorded so far, secrets included. */
  trace(): Trace;
  /** The checks' verdicts on that, under the config's levels and baseline, and without secrets. With a party, only its findings. */
  judge(party?: Party): Promise<Judgement>;
  /** Rejects if a finding is an error, a check crashed, nothing was judged, or a fault never took effect. With a party, only its findings count. */
  assertHeld(party?: Party): Promise<void>;
  close(): Promise<void>;
}
