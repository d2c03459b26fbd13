import { at, type JsonPath, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import type { Operation } from '@seamline/protocols/ucp/operations';
import { signedAmount } from '@seamline/protocols/ucp/totals';
import { type Located, tickOf } from './message.ts';
import type { Exchange, HttpExchange } from './trace.ts';
import { type Trace, view } from './trace.ts';

/** A value, with its place below the statement that holds it. */
export interface Fact<Value> {
  value: Value;
  path: JsonPath;
}

export interface LineFacts {
  quantity: Fact<number>;
  price?: Fact<number>;
  /** A part of a bundle, or free: a business may add such a line unasked. */
  incidental: boolean;
  /** What a catalog says of the item. */
  available?: Fact<boolean>;
}

/** What one message says about a purchase, whichever protocol it came by. */
export interface Statement extends Located {
  call?: UcpCall;
  cartId?: string;
  checkoutId?: string;
  orderId?: string;
  status?: string;
  /** By item id. Absent if the message has no readable lines. */
  lines?: ReadonlyMap<string, LineFacts>;
  currency?: Fact<string>;
  /** By type of total, in minor units. Entries of one type are added up, and discounts are below zero. */
  amounts: ReadonlyMap<string, Fact<number>>;
}

function numberFact(document: unknown, ...path: JsonPath): Fact<number> | undefined {
  const value = numberAt(document, ...path);
  return value === undefined ? undefined : { value, path };
}

function linesIn(document: unknown): Statement['lines'] {
  if (!Array.isArray(at(document, 'line_items'))) return undefined;
  const lines = new Map<string, LineFacts>();
  for (const [index, line] of listAt(document, 'line_items').entries()) {
    const read = (...path: string[]): Fact<number> | undefined => numberFact(document, 'line_items', index, ...path);
    const id = stringAt(line, 'item', 'id');
    const quantity = read('quantity') ?? read('quantity', 'original') ?? read('quantity', 'total');
    if (id === undefined || !quantity) return undefined;
    quantity.value += lines.get(id)?.quantity.value ?? 0;
    const price = read('item', 'price');
    lines.set(id, { quantity, price, incidental: price?.value === 0 || at(line, 'parent_id') !== undefined });
  }
  return lines;
}

function amountsIn(document: unknown): Statement['amounts'] {
  const amounts = new Map<string, Fact<number>>();
  for (const [index, entry] of listAt(document, 'totals').entries()) {
    const type = stringAt(entry, 'type');
    const amount = signedAmount(document, entry);
    if (!type || amount === undefined) continue;
    amounts.set(type, { path: ['totals', index, 'amount'], value: amount + (amounts.get(type)?.value ?? 0) });
  }
  return amounts;
}

/** Reads any document that uses UCP's member names. `ids` says what its own `id` is the id of. */
export function statementOf(located: Located, ids: Partial<Statement> = {}): Statement {
  const { exchange, side, path, value } = located;
  const currency = stringAt(value, 'currency');
  return {
    exchange,
    side,
    path,
    value,
    call: undefined,
    cartId: stringAt(value, 'cart_id'),
    checkoutId: stringAt(value, 'checkout_id'),
    orderId: stringAt(value, 'order_id') ?? stringAt(value, 'order', 'id'),
    status: stringAt(value, 'status'),
    lines: linesIn(value),
    currency: currency ? { value: currency, path: ['currency'] } : undefined,
    amounts: amountsIn(value),
    ...ids,
  };
}

/** A UCP operation with its transport peeled off, so that one check serves every binding. */
export interface UcpCall {
  exchange: HttpExchange;
  transport: 'rest' | 'mcp' | 'a2a';
  operation: Operation;
  /** The resource that the request names. */
  id?: string;
  profileUrl?: string;
  idempotencyKey?: string;
  /** The body of the request, where the operation has one and the transport shows it. */
  request?: Located;
  /** The business outcome: the resource or the error envelope. Absent after a transport error. */
  outcome?: Located;
  /** The outcome, if it is the resource. */
  resource?: Located;
  /** A transport error's `{code, content}`: the body over REST, and `error.data` over MCP. */
  error?: Located;
  /** The agent asked back, and answered the request in a later turn. */
  interim?: boolean;
}

/** How a protocol's messages are read. */
export interface Reader {
  /** What its messages say about purchases. */
  statements?(trace: Trace): Iterable<Statement>;
  /** The pairs of statements that must agree. */
  links?(trace: Trace): Iterable<Link>;
  /** Whether a request went to a URL that its receiver never named, so that the answer says nothing of the receiver. */
  isMisdirected?(trace: Trace, exchange: Exchange): boolean;
}

/** Everything said about purchases, in the order in which it was said. */
export const statements = view((trace: Trace): Statement[] =>
  trace.readers.flatMap((reader) => [...(reader.statements?.(trace) ?? [])]).sort((a, b) => tickOf(a) - tickOf(b)),
);

export const links = view((trace: Trace): Link[] =>
  trace.readers.flatMap((reader) => [...(reader.links?.(trace) ?? [])]),
);

/**
 * Two statements that must agree. Each link spans one party, the sender of `after`, so a difference names its culprit
 * and is not found again downstream.
 */
export interface Link {
  kind: 'relay' | 'answer' | 'later' | 'update' | 'unasked' | 'quote' | 'catalog';
  before: Statement;
  after: Statement;
  /** The earlier answers about the same checkout, whose messages still account for a difference from a quote. */
  between?: readonly Statement[];
  /** The resource before the request, which is what the answer shows if the request is refused. */
  unchanged?: Statement;
}
