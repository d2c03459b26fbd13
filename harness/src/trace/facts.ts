import { at, type JsonPath, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { signedAmount } from '@seamline/protocols/ucp/totals';
import { reportsFailure, toolValue } from '@seamline/protocols/webmcp/tool';
import { type Located, locate, tickOf } from './message.ts';
import { type ToolCall, type Trace, toolCalls, view } from './trace.ts';
import { type UcpCall, ucpCalls } from './ucp-calls.ts';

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
  /** It carries an error, a warning or an adjustment, which is how a business accounts for a change. */
  explained: boolean;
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
  const { value } = located;
  const currency = stringAt(value, 'currency');
  const notices = listAt(value, 'messages').filter((message) => {
    // "Something is still missing" is the usual state of an open checkout, and accounts for no change.
    const aboutOtherThings = /^\$\.(buyer|fulfillment|payment)/.test(stringAt(message, 'path') ?? '');
    return typeof message !== 'string' && stringAt(message, 'type') !== 'info' && !aboutOtherThings;
  });
  return {
    ...located,
    cartId: stringAt(value, 'cart_id'),
    checkoutId: stringAt(value, 'checkout_id'),
    orderId: stringAt(value, 'order_id') ?? stringAt(value, 'order', 'id'),
    status: stringAt(value, 'status'),
    lines: linesIn(value),
    currency: currency ? { value: currency, path: ['currency'] } : undefined,
    amounts: amountsIn(value),
    explained: notices.length > 0 || listAt(value, 'adjustments').length > 0,
    ...ids,
  };
}

/** Money is the business's to state. A price in a request binds nobody. */
function withoutMoney(request: Statement): Statement {
  const lines = request.lines && new Map([...request.lines].map(([id, line]) => [id, { ...line, price: undefined }]));
  return { ...request, lines, currency: undefined, amounts: new Map() };
}

function* readCall(call: UcpCall): Iterable<Statement> {
  const { resource: kind } = OPERATIONS[call.operation];
  if (kind === 'catalog') return;
  const id = stringAt(call.resource?.value, 'id');
  if (call.request) yield withoutMoney(statementOf(call.request, { call, [`${kind}Id`]: call.id ?? id }));
  if (call.resource) yield statementOf(call.resource, { call, [`${kind}Id`]: id });
}

function* readTool(call: ToolCall, trace: Trace): Iterable<Statement> {
  const output = call.response?.output;
  const statement = statementOf({
    ...locate(call, 'response'),
    value: trace.readTool?.(call.operation, output) ?? toolValue(output),
  });
  if (!reportsFailure(output) && (statement.lines?.size || statement.amounts.size)) yield statement;
}

/** Everything said about purchases, in the order in which it was said. */
export const statements = view((trace: Trace): Statement[] =>
  [
    ...ucpCalls(trace).flatMap((call) => [...readCall(call)]),
    ...toolCalls(trace).flatMap((call) => [...readTool(call, trace)]),
  ].sort((a, b) => tickOf(a) - tickOf(b)),
);

/** What a catalog answer says that each variant costs, by the variant's id. */
export function* listings(answer: Located): Iterable<[string, Statement]> {
  const products = [['product'], ...listAt(answer.value, 'products').map((_, index) => ['products', index])];
  for (const product of products) {
    for (const [index, variant] of listAt(answer.value, ...product, 'variants').entries()) {
      const [id, amount] = [stringAt(variant, 'id'), numberAt(variant, 'price', 'amount')];
      const currency = stringAt(variant, 'price', 'currency');
      if (id === undefined || amount === undefined || currency === undefined) continue;
      const path = [...product, 'variants', index, 'price'];
      const line: LineFacts = { quantity: { value: 1, path }, price: { value: amount, path }, incidental: false };
      const facts = { lines: new Map([[id, line]]), currency: { value: currency, path }, amounts: new Map() };
      yield [id, { ...answer, ...facts, explained: false }];
    }
  }
}
