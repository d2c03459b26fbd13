import { at, listAt, objectAt, stringAt, walk } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo, type BusinessCall, type CallWithResource, callsOf } from '../../readings/business/calls.ts';
import { parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';
import { tokenOf } from '../../readings/identity/tokens.ts';
import { resourceIdOf } from '../../readings/ucp/calls.ts';
import { benefitPriced, failedClaimTold, PROBE } from './outcomes.ts';

const BEHAVIOR = ucp('loyalty > Loyalty behavior');

interface Shown extends CallWithResource {
  key: string;
  membership: Located;
  provisional: unknown;
  /** The request or the resource states it in `context.eligibility`. */
  claimed: boolean;
}

const memberships = view((trace: Trace): Shown[] =>
  answersTo(
    'checkout',
    'cart',
    'catalog',
  )(trace).flatMap((call) => {
    const { resource } = call;
    return Object.keys(objectAt(resource.value, 'loyalty')).map((key) => {
      const membership = inside(resource, 'loyalty', key);
      const claimed = claims(call, key);
      return { ...call, key, membership, claimed, provisional: at(membership.value, 'provisional') };
    });
  }),
);

const byResource = view((trace: Trace) => grouped(callsOf('checkout', 'cart')(trace), resourceIdOf));

/** Every call up to this one that can have brought a claim or its proof. Nothing, unless the trace shows them all. */
function historyOf(call: BusinessCall, trace: Trace): BusinessCall[] | undefined {
  if (OPERATIONS[call.operation].resource === 'catalog') return [call];
  const upTo = (id: string | undefined): BusinessCall[] =>
    (byResource(trace).get(id) ?? []).filter(({ exchange }) => exchange.start <= call.exchange.start);
  const own = upTo(resourceIdOf(call));
  const cart = stringAt(own[0]?.request?.value, 'cart_id');
  const calls = cart ? [...upTo(cart), ...own] : own;
  const inWords = calls.some(({ operation, request }) => OPERATIONS[operation].hasBody && !request);
  return calls[0]?.operation.startsWith(cart ? 'create_cart' : 'create_') && !inWords ? calls : undefined;
}

function claims({ request, resource }: BusinessCall, key: string): boolean {
  return [request, resource].some((one) => texts(one, 'context', 'eligibility').includes(key));
}

function describesBuyer({ request }: BusinessCall): boolean {
  return ['buyer', 'payment', 'signals'].some((one) => at(request?.value, one));
}

function bringsProof(call: BusinessCall): boolean {
  const { authorization, cookie } = call.exchange.request.headers;
  return Boolean(authorization ?? cookie) || describesBuyer(call);
}

function discountsOf({ resource, key }: Shown): Located[] {
  return parts(resource, 'discounts', 'applied').filter(({ value }) => at(value, 'eligibility') === key);
}

const provisionalUntilVerified: Check = {
  id: 'ucp/membership-provisional-until-verified',
  level: 'error',
  rule: "A provisional membership has no display_id, gives only provisional discounts, and is settled by the completion. One that comes from the buyer's token is not provisional. To call a bare claim verified is a warning.",
  source: BEHAVIOR,
  advice: 'Anyone can write a claim into context.eligibility. Verify it by the token, the buyer or the card.',
  judge: onEach(memberships, (shown, trace) => {
    const { key, membership, provisional, resource, exchange } = shown;
    const [name, flag] = [`The membership ${quoted(key)}`, inside(membership, 'provisional')];
    const history = historyOf(shown, trace);
    const firstClaim = history?.find((call) => claims(call, key));
    if (provisional !== true) {
      // Later on, the buyer may have signed in on the business's own page.
      const unfounded = firstClaim?.exchange === exchange && shown.request && !history?.some(bringsProof);
      const message = `${name} counts as verified, and the request held nothing but the claim.`;
      // The spec's own examples do this, and do not say how the buyer is known.
      return holds(!unfounded, flag, message, { level: 'warning' });
    }
    const token = tokenOf(trace, exchange);
    const fromToken = history && !firstClaim && token && (token.personal ?? !history.some(describesBuyer));
    const displayed = inside(membership, 'display_id');
    return [
      holds(!fromToken, flag, `${name} was not claimed, so it comes from the buyer's token, and it is provisional.`),
      holds(!displayed.value, displayed, `${name} is provisional, and has a display_id.`),
      holds(statusOf(resource) !== 'completed', flag, `${name} is still provisional in a completed checkout.`),
      discountsOf(shown).map((one) =>
        holds(
          at(one.value, 'provisional') === true,
          inside(one, 'provisional'),
          `${name} is provisional, and its discount is not.`,
        ),
      ),
    ];
  }),
  faults: [
    faultIn(PROBE, 'claim-taken-for-proof', 'The business takes a claim to a membership for proof.', {
      on: { operation: 'create_checkout' },
      response: [{ set: '$.loyalty.*.provisional', to: false }],
    }),
    faultIn(
      PROBE,
      'unverified-member-displayed',
      'The business shows a member number to whoever claims the membership.',
      {
        response: [{ merge: '$.loyalty[?@.provisional==true]', with: { display_id: '****5678' } }],
      },
    ),
  ],
};

/** What the whole trace shows of each program: whether it has tiers, and by its name, the key of a claim to it. */
const programs = view((trace: Trace) => ({
  tiered: new Set(
    memberships(trace).flatMap(({ key, membership }) => (parts(membership, 'tiers').length > 0 ? key : [])),
  ),
  keys: new Map(
    memberships(trace).flatMap(({ key, membership, claimed }) =>
      claimed ? [[at(membership.value, 'name'), key]] : [],
    ),
  ),
  claimed: new Set(memberships(trace).flatMap(({ key, claimed }) => (claimed ? key : []))),
}));

const consistent: Check = {
  id: 'ucp/membership-consistent',
  level: 'error',
  rule: 'A program has one key, claimed or not, and a verified member of a program with tiers has one. A benefit that takes nothing off is no applied discount, and eligibility_invalid is a recoverable error.',
  source: BEHAVIOR,
  advice:
    'List a program under the key that is claimed, with the tier of a verified member in every answer. Keep a benefit that takes nothing off out of discounts.applied.',
  *judge(trace) {
    const { tiered, keys, claimed } = programs(trace);
    for (const shown of memberships(trace)) {
      const { key, membership, provisional } = shown;
      const claim = claimed.has(key) ? key : (keys.get(at(membership.value, 'name')) ?? key);
      yield holds(
        claim === key,
        membership,
        `The program that is claimed as ${quoted(claim)} is listed as ${quoted(key)}.`,
      );
      const tierless = provisional === false && tiered.has(key) && listAt(membership.value, 'tiers').length === 0;
      yield holds(
        !tierless,
        inside(membership, 'tiers'),
        `The program ${quoted(key)} has tiers, and the membership of this verified buyer lists none.`,
      );
      for (const idle of discountsOf(shown).filter(({ value }) => at(value, 'amount') === 0))
        yield fail(idle, `A benefit of ${quoted(key)} takes nothing off, and is listed as applied.`);
    }
    for (const { resource, answer, operation } of callsOf('checkout', 'cart', 'catalog')(trace))
      for (const message of [answer, ...parts(answer, 'messages')].filter(
        ({ value }) => at(value, 'code') === 'eligibility_invalid',
      )) {
        const [type, severity] = [at(message.value, 'type'), at(message.value, 'severity')];
        // The severity of a completion's error is a rule of checkout.
        const sound =
          type === 'error' && (severity === 'recoverable' || (resource && operation === 'complete_checkout'));
        yield holds(
          sound,
          message,
          'eligibility_invalid needs the type "error" and the severity "recoverable", so that the platform knows that it may withdraw the claim.',
        );
      }
  },
  faults: [
    faultIn(PROBE, 'verified-member-without-tier', 'The business leaves out the tier of a verified member.', {
      on: { operation: 'get_checkout' },
      response: [{ remove: '$.loyalty[?@.provisional==false].tiers' }],
    }),
  ],
};

const WHOLE_IDENTIFIER = /(\d[ -]?){9}|^[^\s@*•]+@[^\s@*•]+$/;
const MEMBER_FIELD = /^(member(ship)?|customer|account|card|loyalty)_?(id|no|number)$|^(email|phone)/i;

/** The texts in a membership that are the buyer's email, phone or account, or that stand unmasked under such a name. */
function identifiersIn({ membership, resource, exchange }: Shown, trace: Trace): Located[] {
  const token = tokenOf(trace, exchange);
  const contacts = [...texts(resource, 'buyer', 'email'), ...texts(resource, 'buyer', 'phone_number'), token?.email];
  const found: Located[] = [];
  walk(membership.value, (value, path) => {
    const text = typeof value === 'number' ? String(value) : stringAt(value);
    if (!text || text.length < 6) return;
    const named = path.length === 1 && MEMBER_FIELD.test(String(path[0])) && !/[*•…]|xxx/i.test(text);
    const contact = contacts.some((one) => one && one.length > 5 && text.toLowerCase().includes(one.toLowerCase()));
    if (named || contact || text === token?.subject) found.push(inside(membership, ...path));
  });
  return found;
}

const idMasked: Check = {
  id: 'ucp/member-id-masked',
  level: 'error',
  rule: 'A membership gives away no whole member number or email address: not as display_id, not as an id that is what display_id masks, and not in another member.',
  source: ucp('loyalty > Implementation guidelines'),
  advice: 'Show a few digits, as in ****5678, and make id a name of the program or a value of this session.',
  judge: onEach(memberships, (shown, trace) => {
    const { key, membership } = shown;
    const [id, displayed] = [textAt(membership.value, 'id'), stringAt(membership.value, 'display_id') ?? ''];
    const visible = /[*•xX…][ -]?([^\WxX]\w{3,})$/.exec(displayed)?.[1];
    // An id such as member_5678 shows no more than display_id does.
    const unmasks = visible && id.endsWith(visible) && /\d/.test(id.slice(0, -visible.length)) && !/[*•…]/.test(id);
    const whole = WHOLE_IDENTIFIER.test(displayed) || (displayed === id && /^[\w-]{7,}$/.test(id) && !/xxx/i.test(id));
    return [
      holds(!whole, inside(membership, 'display_id'), `The display_id of ${quoted(key)} is not masked.`),
      holds(!unmasks && !id.includes('@'), inside(membership, 'id'), `The id of ${quoted(key)} identifies the member.`),
      identifiersIn(shown, trace).map((place) =>
        fail(place, `The membership ${quoted(key)} holds an identifier of the member.`),
      ),
    ];
  }),
  faults: [
    faultIn(PROBE, 'member-number-unmasked', "The business shows the member's whole number.", {
      response: [{ set: '$.loyalty.*.display_id', to: '601234565678' }],
    }),
  ],
};

export const LOYALTY_CHECKS: readonly Check[] = [
  provisionalUntilVerified,
  consistent,
  failedClaimTold,
  benefitPriced,
  idMasked,
];
