import { isObject, walk } from '@seamline/protocols/json';
import { fail, untested, type Verdict } from '../../core/check/check.ts';
import { type Statement, statements } from '../../core/trace/facts.ts';
import { inside } from '../../core/trace/message.ts';
import { innerExchanges } from '../../core/trace/nesting.ts';
import { type ToolCall, type Trace, toolCalls } from '../../core/trace/trace.ts';

/** The item and the number in a tool's input, whatever they are called, if it has one of each. */
function askedIn({ request }: ToolCall, { lines }: Statement): { id: string; count: number } | undefined {
  const [ids, counts]: [string[], number[]] = [[], []];
  if (!isObject(request.input)) return undefined;
  walk(request.input, (value) => {
    if (typeof value === 'string' && lines?.has(value)) ids.push(value);
    if (typeof value === 'number') counts.push(value);
  });
  const [[id], [count]] = [ids, counts];
  return id !== undefined && count !== undefined && count > 0 && ids.length + counts.length === 2
    ? { id, count }
    : undefined;
}

function isFirstWrite(trace: Trace, call: ToolCall): boolean {
  return !toolCalls(trace).some((one) => one !== call && one.start < call.end && !one.request.tool.hints.readOnly);
}

/** A page whose cart is out of sight puts more into it than a tool's input asks for. */
export function* overfilledCarts(trace: Trace): Iterable<Verdict> {
  let last: Statement | undefined;
  for (const cart of statements(trace)) {
    const { exchange } = cart;
    if (exchange.kind !== 'tool') continue;
    const follows = last?.exchange.step !== undefined && last.exchange.step + 1 === exchange.step;
    const before = follows && last?.lines;
    last = cart;
    const isHidden = innerExchanges(trace, exchange).length === 0;
    const asked = isHidden && !exchange.deliberate && !exchange.request.tool.hints.readOnly && askedIn(exchange, cart);
    const quantity = asked && cart.lines?.get(asked.id)?.quantity;
    if (!asked || !quantity) continue;
    const had = before ? before.get(asked.id)?.quantity.value : undefined;
    if (quantity.value <= asked.count + (had ?? 0)) continue;
    const said = `${exchange.operation} was asked for ${asked.count} × ${asked.id}, and the cart then holds ${quantity.value}.`;
    if (had !== undefined) yield fail(inside(cart, ...quantity.path), `${said} It held ${had} before.`);
    // The cart may be left from an earlier visit.
    else if (isFirstWrite(trace, exchange))
      yield untested(`${said} Whether it held some before was not seen. Add the item twice in a row to find out.`);
  }
}
