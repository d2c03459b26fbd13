import { isDeepStrictEqual } from 'node:util';
import type { JsonPath } from '@seamline/protocols/json';
import { at, isObject, stringAt } from '@seamline/protocols/json';
import type { Check } from '../../../core/check/check.ts';
import { fail, holds, OWN_RULE, PASS, quoted, ucp } from '../../../core/check/check.ts';
import type { Located } from '../../../core/trace/message.ts';
import { inside } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { admittedCalls, answersTo, type BusinessCall } from '../../readings/business/calls.ts';
import { costsIn, statedCostOf } from '../../readings/business/line-costs.ts';
import { money } from '../../readings/business/money.ts';
import { grossOf, messagesOf, parts, scaleOf, sumOf, textAt, totalsOf } from '../../readings/business/parts.ts';
import { told, toldWithWords } from '../../readings/business/refusal.ts';
import { isAccepted } from '../../readings/business/sound.ts';
import { flawsIn } from '../../readings/ucp/flaws.ts';
import { dotted } from '../../schemas/conforms.ts';

/** ISO 4217 keeps this code for tests, so no business sells in it. */
export const NO_CURRENCY = 'XTS';

function described(body: unknown, path: JsonPath): string {
  const value = at(body, ...path);
  return value === undefined ? `no ${dotted(path)}` : `${quoted(value)} as ${dotted(path)}`;
}

/** An open checkout has errors about what it still lacks, which say nothing of this member. */
function objectsTo(resource: Located, [member]: JsonPath): boolean {
  return messagesOf(resource, 'error').some(({ value }) => stringAt(value, 'path')?.includes(String(member)) ?? true);
}

/** What JavaScript, Python, Java, Go and PHP say when code meets a value that it did not expect. */
const EXCEPTION =
  /Cannot (read|set|create) propert|\w is not (a function|iterable|subscriptable)|object has no attribute|Traceback \(most recent|(NullPointer|ClassCast)Exception|runtime error: |Call to a member function/;

/** A business may catch its exception, and pass the text on as a refusal. */
function hasCrashed({ httpStatus, rpcCode, resource, exchange }: BusinessCall): boolean {
  return httpStatus === 500 || rpcCode === -32603 || (!resource && EXCEPTION.test(exchange.response?.body ?? ''));
}

const invalidRefused: Check = {
  id: 'ucp/invalid-request-refused',
  level: 'warning',
  rule: "A request that its operation's schema forbids gets an error, and no odd request crashes anything, or is refused with an exception's text. To price a forbidden quantity is an error.",
  source: ucp('checkout-rest > Status Codes'),
  advice:
    "Validate each request against its operation's schema, and answer 400. A platform takes HTTP 500 for an outage, and tries again.",
  judge: onEachSince(EVERY_RELEASE, admittedCalls, (call, trace) => {
    const flaws = flawsIn(trace)(call);
    const flaw = flaws[0]?.path;
    const { operation, request, id, resource, answer, httpStatus, exchange } = call;
    const sent = `${operation} was sent ${quoted(request?.value ?? id)}`;
    const survived = !hasCrashed(call);
    if (!flaw)
      return (
        exchange.deliberate &&
        holds(
          survived,
          answer,
          `${sent}, and gave ${toldWithWords(call)}. Expected a result or a refusal, and no crash.`,
          { cause: 'crash', member: operation },
        )
      );
    // A missing or flawed mandate has error codes of its own, which ucp/bad-mandate-refused demands.
    if (flaw[0] === 'ap2' || at(request?.value, 'cart_id')) return undefined;
    const invalid =
      flaw.length === 0
        ? `${operation} was sent a body that is no JSON object`
        : `${sent}, which is invalid: it has ${described(request?.value, flaw)}`;
    const further = flaws.length > 1 ? `, among ${flaws.length} flaws` : '';
    const expected = resource || httpStatus >= 500 ? 'HTTP 400' : 'a refusal that says what is wrong, and no exception';
    const message = `${invalid}${further}. The business answered with ${resource ? told(call) : toldWithWords(call)}. Expected ${expected}.`;
    const members = flaws.map(({ path, kind }) => `${dotted(path, true)} of ${operation} (${kind})`);
    // Of several flaws, any may have caused a crash.
    const member = further ? operation : members[0];
    if (!resource) return holds(survived && httpStatus < 500, answer, message, { cause: 'crash', member });
    if (flaws.some(({ path }) => objectsTo(resource, path)) || (operation === 'complete_checkout' && !isAccepted(call)))
      return PASS;
    const priced = flaws.some(({ path }) => path.at(-1) === 'quantity') && parts(resource, 'line_items').length > 0;
    if (priced) return fail(answer, message, { level: 'error', cause: 'quantity', whole: true });
    return members.map((one) => fail(answer, message, { cause: 'served', member: one, whole: true }));
  }),
  faults: [
    faultIn('ucp/invalid-requests', 'bad-json-crashes', 'The business crashes on a body that is not JSON.', {
      on: { status: 400, nth: 1 },
      response: [{ status: 500 }],
    }),
    faultIn(
      'ucp/generated/checkout-inputs',
      'exception-as-refusal',
      'The business does not validate a line, and refuses with the text of its exception.',
      {
        on: { operation: 'create_checkout', has: '$.line_items[?!@.item]', nth: 1 },
        answer: { status: 400, body: { code: 'invalid', content: "'NoneType' object has no attribute 'id'" } },
      },
    ),
    faultIn(
      'ucp/generated/delivery-methods',
      'unknown-store-crashes',
      'The business crashes on a store that it does not know.',
      {
        on: { operation: 'update_checkout', has: "$..[?@ == 'no-such-store']", nth: 1 },
        answer: { status: 500, body: { code: 'internal_error', content: 'No such store.' } },
      },
    ),
    faultIn(
      'ucp/generated/checkout-inputs',
      'negative-quantity-sold',
      'The business takes a quantity below one for one.',
      {
        on: { has: '$.line_items[?@.quantity == -2]' },
        request: [{ set: '$.line_items[0].quantity', to: 1 }],
      },
    ),
  ],
};

/** The members that only a business sets. The price on a new checkout is for ucp/price-is-the-business-own. */
const OWN_MEMBERS: readonly JsonPath[] = [
  ...['id', 'status', 'order', 'totals', 'expires_at', 'currency'].map((member) => [member]),
  ['discounts', 'applied'],
  ['line_items', 0, 'totals'],
  ['line_items', 0, 'item', 'price'],
];

/** Whether a platform states this member by right, as it does the id of an update and, in January, a real currency. */
function isPlatforms({ id, operation }: BusinessCall, member: string, sent: unknown): boolean {
  if (member === 'currency') return sent !== NO_CURRENCY;
  if (member === 'status') return operation === 'complete_checkout' || sent !== 'completed';
  return (member === 'id' && id !== undefined) || (member.endsWith('price') && operation === 'create_checkout');
}

/** Whether a value has come back, perhaps with the nulls and defaults that a model class adds to an object. */
function isEchoed(kept: unknown, sent: unknown): boolean {
  if (Array.isArray(sent))
    return Array.isArray(kept) && kept.length === sent.length && sent.every((one, index) => isEchoed(kept[index], one));
  if (!isObject(sent)) return kept === sent;
  return isObject(kept) && Object.entries(sent).every(([name, value]) => isEchoed(kept[name], value));
}

const ownMembers: Check = {
  id: 'ucp/own-members-not-taken',
  level: 'error',
  rule: 'What only a business may set, such as an id, a status, a price, a discount or a total, is not taken from the request.',
  source: OWN_RULE,
  advice: 'Copy only the members of the request schema into what you store.',
  judge: onEachSince(
    EVERY_RELEASE,
    answersTo('checkout', 'cart'),
    (call) =>
      // A real platform may send back a value that it has seen, and that the business arrives at again.
      call.exchange.deliberate &&
      OWN_MEMBERS.map((path) => {
        const [member, sent, kept] = [dotted(path), at(call.request?.value, ...path), inside(call.resource, ...path)];
        const unchanged = isDeepStrictEqual(sent, at(call.before?.resource.value, ...path));
        if (sent === undefined || unchanged || isPlatforms(call, member, sent)) return undefined;
        const why =
          member === 'currency'
            ? 'No shop sells in that test currency, so a platform can choose what the amounts are worth.'
            : 'That member is for the business alone to set.';
        const message = `${call.operation} was sent ${quoted(sent)} as ${member}, and the business took it. ${why}`;
        return holds(!isEchoed(kept.value, sent), kept, message, { member });
      }),
  ),
  faults: [
    faultIn(
      'ucp/generated/checkout-inputs',
      'expiry-taken-from-request',
      'The business lets a platform say when a checkout expires.',
      {
        on: { has: '$.expires_at' },
        response: [{ set: '$.expires_at', to: '2999-01-01T00:00:00Z' }],
      },
    ),
  ],
};

const lineCost: Check = {
  id: 'ucp/line-costs-price-times-quantity',
  level: 'error',
  rule: 'A line costs exactly its price times its quantity, unless a discount, a fee, a tax or a warning says why not.',
  source: OWN_RULE,
  advice:
    "Make the line's subtotal its price times its quantity, both in minor units and multiplied as 64-bit integers. Show whatever else changes the sum as an entry of its own.",
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout', 'cart'), ({ resource }) => {
    const lines = parts(resource, 'line_items');
    const excused = [...messagesOf(resource, 'warning'), ...parts(resource, 'discounts', 'applied')].length > 0;
    if (excused) return undefined;
    return lines.map((line) => {
      const [stated, [total]] = [statedCostOf(line), totalsOf(line, 'total')];
      const gross = grossOf(line);
      if (!stated || Number.isNaN(sumOf([stated])) || !Number.isSafeInteger(gross) || scaleOf(line) > 0)
        return undefined;
      // A price may include a tax that the subtotal leaves out.
      const fits = [stated, total].some((entry) => entry && costsIn(resource)(line).includes(sumOf([entry])));
      if (fits) return PASS;
      const message = `${textAt(line.value, 'quantity')} at ${money(line, at(line.value, 'item', 'price'))} come to ${money(line, gross)}, and the line says ${money(line, sumOf([stated]))}.`;
      return fail(inside(stated, 'amount'), message);
    });
  }),
  faults: [
    faultIn(
      'ucp/two-lines',
      'quantity-not-charged',
      'The business charges for one of an item, however many are bought.',
      {
        on: { operation: 'create_checkout' },
        request: [{ set: '$.line_items[0].quantity', to: 1 }],
        response: [{ set: '$.line_items[0].quantity', to: 2 }],
      },
    ),
  ],
};

export const INPUT_CHECKS: readonly Check[] = [invalidRefused, ownMembers, lineCost];
