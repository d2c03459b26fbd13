import { at, isObject, type JsonPath, listAt, objectAt } from '@seamline/protocols/json';
import { platformProfile } from '@seamline/protocols/ucp/model/profile';
import { schemaIn } from '@seamline/protocols/ucp/model/schemas';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { scopesIn } from '@seamline/protocols/ucp/scopes';
import { type Check, fail, orPass, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { type BusinessCall, callsWithResponse } from '../../readings/business/calls.ts';
import { messagesOf, sameTerms, textAt } from '../../readings/business/parts.ts';
import { toldWithWords } from '../../readings/business/refusal.ts';
import { type Twin, twinsApartFrom } from '../../readings/business/twins.ts';
import { ucpDocuments } from '../../readings/ucp/documents.ts';
import { platformOf } from '../../readings/ucp/negotiation.ts';
import { dotted } from '../../schemas/conforms.ts';

const SOURCE = ucp('overview > The ucp Protocol Namespace');
/** Below any other member, a vendor's schema may have made an object a dictionary, whose key `ucp` is plain data. */
const STRUCTURED =
  /^(line_items|totals|buyer|context|order|adjustments|fulfillment|discounts|payment|products?|messages|links|policies)$/;

/** At the root, an order is for a map inside `ucp`. Anywhere else it is for one beside it. */
function orderFaults(member: Located, holder: unknown): Verdict[] {
  const orders = inside(member, 'map_order');
  return Object.keys(objectAt(orders.value)).flatMap((name) => {
    const [order, map] = [inside(orders, name), at(holder, name)];
    if (!isObject(map)) return fail(order, `map_order is for ${quoted(name)}, which is no map here.`);
    const keys = listAt(order.value);
    return keys.flatMap((key, index) => {
      const flaw = !Object.hasOwn(map, textAt(key)) ? `, which ${name} lacks` : keys.indexOf(key) < index && ' twice';
      return flaw ? fail(inside(order, index), `map_order lists ${quoted(key)}${flaw}.`) : [];
    });
  });
}

function faultsAt(document: Located & { role: string }, scope: JsonPath): Verdict[] {
  const member = inside(document, ...scope, 'ucp');
  const name = dotted([...scope, 'ucp']);
  if (!isObject(member.value))
    return STRUCTURED.test(String(scope[0]))
      ? [fail(member, `${name} is no object. That name is the protocol's.`)]
      : [];
  const strangers = Object.keys(member.value).filter((key) => key === 'ucp' || /^[a-z][\w-]*\.[\w.-]+$/.test(key));
  const holder = scope.length === 0 ? member.value : at(document.value, ...scope);
  return [
    ...strangers.map((key) =>
      fail(inside(member, key), `${name} holds ${quoted(key)}. Only UCP's own members go there.`),
    ),
    ...(document.role === 'request' ? [] : orderFaults(member, holder)),
  ];
}

const sound: Check = {
  id: 'ucp/protocol-member-sound',
  level: 'error',
  rule: "From 2026-08-25, a ucp member is an object that holds neither another nor an extension's data, and its map_order names keys that are there, once each.",
  source: SOURCE,
  advice: "Put an extension's data beside ucp, and build map_order from the map as you send it.",
  judge: onEachSince(
    AUGUST,
    (trace) =>
      ucpDocuments(trace).flatMap((document) => (document.release ? { document, release: document.version } : [])),
    ({ document }) => orPass(scopesIn(document.value).flatMap((scope) => faultsAt(document, scope))),
  ),
  faults: [
    faultIn('ucp/unknown-members', 'order-of-absent-handler', 'The business ranks a handler that it does not offer.', {
      on: { operation: 'create_checkout', nth: 1 },
      response: [{ merge: '$.ucp', with: { map_order: { payment_handlers: ['com.example.wallet'] } } }],
    }),
  ],
};

const TWINS = [twinsApartFrom('ucp'), twinsApartFrom('context', 'payment')];

function besideTwin(call: Twin): Verdict {
  const what = at(call.request?.value, 'ucp') === undefined ? 'a payment hint' : 'a ucp member';
  if (!call.resource) return fail(call.answer, `With ${what}, the same request got ${toldWithWords(call)}.`);
  const errors = [call.resource, call.twin.resource].map((one) => messagesOf(one, 'error').length);
  if ((errors[0] ?? 0) > (errors[1] ?? 0))
    return fail(inside(call.resource, 'messages'), `With ${what}, the same request got an error.`);
  // A business may price by the handler that a hint names.
  return what === 'a payment hint'
    ? PASS
    : sameTerms(call.resource, call.twin.resource, 'A ucp member alone changed the checkout.');
}

function byItself(call: BusinessCall, trace: Trace): Verdict | undefined {
  const { answer, code, request } = call;
  const profile = code === 'profile_malformed' && platformOf(trace, call);
  const release = releaseOf(profile);
  if (release && schemaIn(release, platformProfile).safeParse(profile).success)
    return fail(answer, `The platform's profile meets its schema, and was refused with ${toldWithWords(call)}.`);
  const sent = at(request?.value, 'context', 'payment') !== undefined || scopesIn(request?.value).length > 0;
  const error = messagesOf(answer, 'error').find(({ value }) =>
    /\bucp\b(?!\.(shopping|common|consent))|context\W+payment/.test(textAt(value, 'path')),
  );
  return sent && error
    ? fail(error, `The business objects to ${quoted(at(error.value, 'path'))}, which it has to ignore.`)
    : undefined;
}

const ignored: Check = {
  id: 'ucp/unknown-input-ignored',
  level: 'error',
  rule: "From 2026-08-25, a business ignores what it does not know in a ucp member and in payment hints, and takes any platform's profile that meets the schema.",
  source: SOURCE,
  advice: 'These are open lists. Skip an unknown member, hint or type of key, and a faulty map_order, and go on.',
  judge: onEachSince(
    AUGUST,
    (trace): (BusinessCall | Twin)[] => [...TWINS.flatMap((twins) => twins(trace)), ...callsWithResponse(trace)],
    (call, trace) => ('twin' in call ? besideTwin(call) : byItself(call, trace)),
  ),
  faults: [
    faultIn(
      'ucp/unknown-members',
      'unknown-hint-refused',
      'The business refuses a payment hint that it does not know.',
      {
        on: { has: '$.context.payment' },
        answer: { status: 400, body: { code: 'invalid_request', content: 'Unknown handler.' } },
      },
    ),
  ],
};

export const PROTOCOL_MEMBER_CHECKS: readonly Check[] = [sound, ignored];
