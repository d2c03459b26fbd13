import { at, numberAt, stringAt } from '@seamline/protocols/json';
import { type Check, holds, OWN_RULE, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { money } from '../../readings/business/money.ts';
import { amountsAgree, grossOf, parts, sumOf, textAt, totalsOf } from '../../readings/business/parts.ts';
import { twinsApartFrom } from '../../readings/business/twins.ts';

const currencyCode: Check = {
  id: 'ucp/currency-is-code',
  level: 'error',
  rule: 'The currency is an ISO 4217 code: three capital letters.',
  source: ucp('checkout > Capability Schema Definition'),
  advice: 'Send the code of the currency that you charge in, in capitals. Platforms look up the minor unit by it.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout', 'cart', 'order'), ({ resource }) =>
    parts(resource, 'currency').map((code) =>
      holds(
        /^[A-Z]{3}$/.test(textAt(code.value)),
        code,
        `The currency is ${quoted(code.value)}. It must be an upper-case ISO 4217 code, such as "USD".`,
      ),
    ),
  ),
  faults: [
    faultIn('ucp/two-lines', 'currency-in-lower-case', 'The business writes its currency in lower case.', {
      response: [{ set: '$.currency', to: 'usd' }],
    }),
  ],
};

const subtotalOfLines: Check = {
  id: 'ucp/subtotal-is-sum-of-lines',
  level: 'warning',
  rule: 'The subtotal is the sum over the lines: of price times quantity, of their subtotals, or of their totals.',
  source: ucp('checkout > Well-Known Types'),
  advice: 'Put fees, tax and discounts in entries of their own, where the buyer sees them.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout', 'cart'), ({ resource }) => {
    const lines = parts(resource, 'line_items');
    const [subtotal] = totalsOf(resource, 'subtotal');
    // The price of a bundle may stand on its parent line, on its children or on both.
    if (!subtotal || lines.some(({ value }) => at(value, 'parent_id'))) return undefined;
    const stated = sumOf([subtotal]);
    const gross = lines.reduce((sum, line) => sum + Math.round(grossOf(line)), 0);
    const sums = ['subtotal', 'total'].map((type) => sumOf(lines.flatMap((line) => totalsOf(line, type))));
    if (!Number.isNaN(stated) && sums.includes(stated)) return PASS;
    return amountsAgree(
      subtotal,
      stated,
      gross,
      `The lines come to ${money(subtotal, gross)}, and the subtotal is ${money(subtotal, stated)}.`,
    );
  }),
  faults: [
    faultIn('ucp/two-lines', 'fee-in-subtotal', 'The business hides a fee in the subtotal.', {
      response: [{ raise: '$.totals[*].amount', by: 50 }],
    }),
  ],
};

const ownPrices: Check = {
  id: 'ucp/price-is-the-business-own',
  level: 'error',
  rule: 'A price that a platform puts into its request is not the price charged.',
  source: OWN_RULE,
  advice: 'Read only the id and quantity of each line, and take the price from your catalog.',
  judge: onEachSince(
    EVERY_RELEASE,
    twinsApartFrom('line_items', '0', 'item', 'price'),
    ({ request, resource, twin }) => {
      const path = ['line_items', 0, 'item', 'price'];
      const [named, usual] = [request, twin.resource].map((one) => numberAt(one?.value, ...path));
      if (!resource || named === undefined || named === usual) return undefined;
      const item = quoted(stringAt(resource.value, 'line_items', 0, 'item', 'id'));
      const price = inside(resource, ...path);
      return holds(
        price.value !== named,
        price,
        `${item} costs ${money(price, usual)}. The request stated a price of ${money(price, named)}, and the business took it.`,
      );
    },
  ),
  faults: [
    faultIn('ucp/same-basket', 'platform-price-trusted', 'The business charges the price that the request names.', {
      on: { has: '$..price' },
      response: [
        { set: '$..price', to: 1 },
        { set: '$..amount', to: 1 },
      ],
    }),
  ],
};

export const AMOUNT_CHECKS: readonly Check[] = [currencyCode, subtotalOfLines, ownPrices];
