import { isObject, walk } from '@seamline/protocols/json';
import { moneyIn } from '@seamline/protocols/money/text';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { fail, PASS, untested, type Verdict } from '../../core/check/check.ts';
import { says } from '../../core/meanings.ts';
import { type Statement, statements } from '../../core/trace/facts.ts';
import { inside, type Place } from '../../core/trace/message.ts';
import { innerExchanges } from '../../core/trace/nesting.ts';
import { type ToolCall, type Trace, toolCalls } from '../../core/trace/trace.ts';

import { isSameBasket } from '../readings/deal/basket.ts';
import { sentencesOf } from '../readings/deal/words.ts';

interface Asked {
  id: string;
  count: number;
  /** The name of the member that holds the count. */
  member: string;
}

/** The item and the number in a tool's input, whatever they are called, if it has one of each. */
function askedIn({ request }: ToolCall, { lines }: Statement): Asked | undefined {
  const [ids, counts]: [string[], Omit<Asked, 'id'>[]] = [[], []];
  if (!isObject(request.input)) return undefined;
  walk(request.input, (value, path) => {
    if (typeof value === 'string' && lines?.has(value)) ids.push(value);
    if (typeof value === 'number') counts.push({ count: value, member: String(path.at(-1)) });
  });
  const [[id], [counted]] = [ids, counts];
  return id !== undefined && counted && counted.count > 0 && ids.length + counts.length === 2
    ? { id, ...counted }
    : undefined;
}

function isFirstWrite(trace: Trace, call: ToolCall): boolean {
  return !toolCalls(trace).some((one) => one !== call && one.start < call.end && !one.request.tool.hints.readOnly);
}

/** A cart may hold less than was put in if the tool says why. That is for a reader to judge. */
function unlessExplained({ operation, response }: ToolCall, place: Place, said: string, held?: number): Verdict {
  const words = sentencesOf(response?.output);
  // In any language, a sentence may tell how many there are.
  const figures = moneyIn(words).reduce((rest, { text }) => rest.replace(text, ''), words);
  // Words that are not known to report the work itself may be in any language, and say anything.
  const unread = words !== '' && !says(words, 'add', 'cart', 'checkout');
  let explains = unread || says(words, 'limit', 'stock') || figures.split(/\D+/).includes(String(held));
  walk(toolValue(response?.output), (value, path) => {
    const isSet = Array.isArray(value) ? value.length > 0 : Boolean(value);
    explains ||= isSet && (says(path.at(-1), 'limit') || /^(messages|notices?)$/.test(String(path.at(-1))));
  });
  return explains
    ? untested(`${said} The result of ${operation} may say why. Read it yourself.`)
    : fail(place, `${said} Nothing in the result says why.`);
}

/** The cart after a tool was given an item and a number. */
function judgeFilling(trace: Trace, call: ToolCall, cart: Statement, before: Statement['lines']): Verdict | undefined {
  const asked = !call.request.tool.hints.readOnly && askedIn(call, cart);
  const quantity = asked && cart.lines?.get(asked.id)?.quantity;
  if (!asked || !quantity) return undefined;
  const had = before?.get(asked.id)?.quantity.value;
  const place = inside(cart, ...quantity.path);
  const said = `${call.operation} was asked for ${asked.count} × ${asked.id}, and the cart then holds ${quantity.value}.`;
  if (quantity.value < asked.count) {
    // The number may be a size, or how many to take out.
    const adds = says(call.operation, 'add') && !says(call.operation, 'undo') && says(asked.member, 'quantity');
    return adds && Number.isInteger(asked.count) ? unlessExplained(call, place, said, quantity.value) : undefined;
  }
  if (quantity.value <= asked.count + (had ?? 0)) return undefined;
  if (had !== undefined) return fail(place, `${said} It held ${had} before.`);
  // The cart may be left from an earlier visit.
  return isFirstWrite(trace, call)
    ? untested(`${said} Whether it held some before was not seen. Add the item twice in a row to find out.`)
    : undefined;
}

/** The cart as a tool shows it or takes it to the checkout, which is no cause for it to change. */
function judgeCarrying(call: ToolCall, cart: Statement, before: Statement): Verdict | undefined {
  const { operation, request } = call;
  const carries = says(operation, 'checkout') || (request.tool.hints.readOnly && says(operation, 'cart'));
  let namesItems = false;
  walk(request.input, (_, path) => {
    namesItems ||= says(path.at(-1), 'item', 'id', 'quantity');
  });
  const isCart = ({ lines, orderId }: Statement): boolean => Boolean(lines?.size) && orderId === undefined;
  if (!carries || namesItems || says(operation, 'undo', 'aside') || ![before, cart].every(isCart)) return undefined;
  if (isSameBasket({ before, after: cart })) return PASS;
  const [held, holds] = [before, cart].map(({ lines = [] }) =>
    [...lines].map(([id, { quantity }]) => `${quantity.value} × ${id}`).join(', '),
  );
  return unlessExplained(call, inside(cart, 'line_items'), `The cart held ${held}, and ${operation} gives ${holds}.`);
}

/** A page whose cart is out of sight has other things in it than its tools were asked to put there. */
export function* misfilledCarts(trace: Trace): Iterable<Verdict> {
  const previous = new Map(toolCalls(trace).map((call, index, all) => [call, all[index - 1]]));
  let last: Statement | undefined;
  for (const cart of statements(trace)) {
    const { exchange } = cart;
    if (exchange.kind !== 'tool') continue;
    const before = last?.exchange.step !== undefined && last.exchange.step + 1 === exchange.step ? last : undefined;
    last = cart;
    if (exchange.deliberate || innerExchanges(trace, exchange).length > 0) continue;
    const filled =
      before && says(before.exchange.operation, 'cart', 'add') && previous.get(exchange) === before.exchange;
    const verdict =
      judgeFilling(trace, exchange, cart, before?.lines) ?? (filled && judgeCarrying(exchange, cart, before));
    if (verdict) yield verdict;
  }
}
