import { at, listAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import type { Link, Statement } from '../../../core/trace/facts.ts';
import { innerExchanges } from '../../../core/trace/nesting.ts';
import { type DealFact, holdsAll, type Values, valuesOf } from './fact.ts';
import { aboutEach, noticesIn } from './notices.ts';

export type Ends = Pick<Link, 'before' | 'after'>;

/** Whether both ends have the same items in the same quantities, free additions aside. */
export function isSameBasket({ before, after }: Ends): boolean {
  const added = [...(after.lines ?? [])].filter(([, { incidental }]) => !incidental).map(([id]) => id);
  return [...(before.lines?.keys() ?? []), ...added].every(
    (id) => before.lines?.get(id)?.quantity.value === after.lines?.get(id)?.quantity.value,
  );
}

/** A quote reaches the business in a request, which has links of its own, unless that only names the cart. */
function carriesBasket(link: Link): boolean {
  const { kind, after } = link;
  const requested = after.side === 'response' && at(after.call?.request?.value, 'cart_id') === undefined;
  return holdsAll(link) || (kind === 'quote' && !requested);
}

const SOLD_OUT = /stock|inventory|sold_out|item_unavailable/;
const ITEM_CODES = new RegExp(`${SOLD_OUT.source}|quantity|^(item_|product_)?not_found$|^adjustment$`);
const aboutLine = aboutEach(/^line_items(\.quantity|\.item(\.id)?)?$/, ITEM_CODES);

/** Whether a message's code alone may account for a line that has changed or gone. */
export function isAboutItem(code: string): boolean {
  return ITEM_CODES.test(code);
}

function informsOnLines({ value }: Statement): boolean {
  return listAt(value, 'messages').some(
    (one) => at(one, 'type') === 'info' && /^\$\.line_items\[\d+\]$/.test(stringAt(one, 'path') ?? ''),
  );
}

export const ITEMS: DealFact<number> = {
  column: 'items',
  read: ({ lines }) => lines && new Map([...lines].map(([id, { quantity }]) => [id, quantity])),
  absent: 0,
  title: (id) => `quantity of ${id}`,
  show: (quantity, _, id) => `${quantity} × ${id}`,
  crosses: carriesBasket,
  harms: ({ link, key, was }) => was !== 0 || !link.after.lines?.get(key)?.incidental,
  isAbout: (notice, id) => aboutLine(notice, id) && !notice.code.includes('price'),
  // A message of any type may explain a revised quantity, and only a reader can tell whether this one does.
  details: ({ link }) => (link.kind === 'answer' && informsOnLines(link.after) ? { level: 'warning' } : {}),
};

/** The codes that were given or applied, in upper case since their case is ignored [discount > Operations]. */
export function codesIn({ value, side, lines, call }: Statement): Values<boolean> | undefined {
  const ofCheckout = call?.operation.endsWith('_checkout') && CAPABILITY.discount in capabilitiesIn(value);
  // A request with lines replaces all else too. An answer that takes codes and has no word on them holds none.
  const whole = side === 'request' ? call && lines : ofCheckout && !at(value, 'discounts');
  if (!whole && !Array.isArray(at(value, 'discounts', 'codes'))) return undefined;
  const applied = listAt(value, 'discounts', 'applied').map((one) => stringAt(one, 'code'));
  const codes = [...listAt(value, 'discounts', 'codes'), ...applied].filter((code) => typeof code === 'string');
  return valuesOf(codes.map((code) => [code.toUpperCase(), true, ['discounts', 'codes']]));
}

export const CODES: DealFact<boolean> = {
  column: 'codes',
  read: codesIn,
  absent: false,
  title: (code) => `discount code ${code}`,
  show: (given, _, code) => (given ? code : 'none'),
  crosses: carriesBasket,
  harms: ({ was }) => was,
  isAbout: aboutEach(/^discounts/, /discount|coupon|promo/),
};

/** An answer offers its lines unless it says that they are sold out. With another complaint it may mean the same. */
function availabilityIn(statement: Statement): Values<boolean> | undefined {
  const { side, lines, call, value } = statement;
  if (side === 'request') return undefined;
  const notices = noticesIn(statement);
  const asked = listAt(call?.request?.value, 'line_items').flatMap((line) => stringAt(line, 'item', 'id') ?? []);
  const ids = lines ? [...lines.keys()] : asked;
  const complains = notices.length > 0 || listAt(value, 'messages').some((one) => typeof one === 'string');
  return valuesOf(
    ids.map((id) => {
      const { available, quantity } = lines?.get(id) ?? {};
      if (statement.call === undefined && statement.exchange.kind === 'http')
        return [id, available?.value, available?.path ?? []];
      const soldOut = notices.find(
        ({ isError, code, subject }) => isError && SOLD_OUT.test(code) && (subject === id || ids.length === 1),
      );
      if (soldOut) return [id, false, ['messages', soldOut.index]];
      return [id, complains || !quantity ? undefined : true, quantity?.path.slice(0, 2) ?? []];
    }),
  );
}

export const AVAILABILITY: DealFact<boolean> = {
  column: 'availability',
  read: availabilityIn,
  title: (id) => `availability of ${id}`,
  show: (available, _, id) => `${id} ${available ? 'for sale' : 'sold out'}`,
  crosses({ kind, before, after }, _, trace) {
    // Stock may run out at any time, and a business may look at it only when it completes.
    if (kind === 'quote') return innerExchanges(trace, before.exchange).length === 0;
    return kind === 'relay' || (kind === 'catalog' && after.exchange.kind === 'tool');
  },
  harms: ({ link, is }) => link.kind !== 'catalog' || is,
  // The business is the one that knows its stock.
  details: ({ link }) => (link.kind === 'quote' ? { culprit: 'page', note: 'The page sells what is sold out.' } : {}),
};
