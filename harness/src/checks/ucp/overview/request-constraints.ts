import { at, isObject, type JsonPath, pointer, sortedJson } from '@seamline/protocols/json';
import { brokenPlaces, conflictOf } from '@seamline/protocols/ucp/constraints';
import { constraint as grammar } from '@seamline/protocols/ucp/releases/2026-08-25/changes';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { type RequestConstraint, requestConstraintsIn } from '@seamline/protocols/ucp/scopes';
import { type Check, fail, holds, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { isJsonPath, selection } from '../../../core/json-path.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { type BusinessCall, callsOf } from '../../readings/business/calls.ts';
import { newErrors, pointsInto } from '../../readings/business/changes.ts';
import { messagesOf } from '../../readings/business/parts.ts';
import { isAccepted } from '../../readings/business/sound.ts';
import { dotted } from '../../schemas/conforms.ts';

const SOURCE = ucp('overview > Request Constraints');
/** The members of an answer in whose place a request has nothing. */
const ANSWER_ONLY =
  /^(ucp|totals|links|messages|actions|policies|order|applied|options|available_methods|products?|pagination|unit_price|loyalty|terms|adjustments|expectations|events)$/;

type Stated = RequestConstraint & { place: Located; flaw?: string };

function flawOf({ scope, query, expression }: RequestConstraint, stated: unknown): string | undefined {
  const path = at(stated, 'path');
  if (!isObject(stated) || !grammar.safeParse(expression).success || (path !== undefined && typeof path !== 'string'))
    return 'is not made of path, required, properties and anyOf, with enum or const for values';
  if (!isJsonPath(query)) return `has the path ${quoted(query)}, which is no JSONPath`;
  const adrift = path === undefined && scope.some((step) => ANSWER_ONLY.test(String(step)));
  return adrift ? `has no path, and no request has ${dotted(scope)}` : undefined;
}

const constraintsOf = view((resource: Located): Stated[] =>
  requestConstraintsIn(resource.value).map((one) => {
    const place = inside(resource, ...one.scope, 'ucp', 'request_constraints');
    return { ...one, place, flaw: flawOf(one, place.value) };
  }),
);

/** What each well-formed constraint of an answer selects in a request. */
function targetsOf(resource: Located, request: unknown): (Stated & { value: unknown; path: JsonPath })[] {
  return constraintsOf(resource).flatMap((one) =>
    one.flaw ? [] : (selection(one.query, request) ?? []).map((node) => ({ ...one, ...node })),
  );
}

function fitting(resource: Located, request: unknown): Verdict[] {
  return [...grouped(targetsOf(resource, request), ({ path }) => pointer(path)).values()].flatMap((all) => {
    const last = all.at(-1);
    if (!last) return [];
    const { place, query, value, path } = last;
    if (!isObject(value)) return fail(place, `The path ${quoted(query)} selects ${dotted(path)}, which is no object.`);
    const expressions = all.map(({ expression }) => expression);
    const conflict = conflictOf(expressions, value);
    return holds(!conflict, place, `No value of ${dotted([...path, ...(conflict ?? [])])} meets all its constraints.`);
  });
}

const sound: Check = {
  id: 'ucp/request-constraints-sound',
  level: 'error',
  rule: 'From 2026-08-25, each request constraint keeps to the grammar, has a path that selects objects of a request, and contradicts no other.',
  source: SOURCE,
  advice:
    'Leave each member a value that meets all its constraints. Point path at an object, name its member under properties, and write each value in a path as a JSON string.',
  judge: onEachSince(
    AUGUST,
    callsOf('checkout', 'cart', 'catalog', 'order'),
    ({ resource, before, request, exchange }) => [
      resource &&
        constraintsOf(resource).map(({ place, flaw }) => holds(!flaw, place, `A request constraint ${flaw}.`)),
      // Until the next request is seen, the update that changes nothing stands in for it.
      resource &&
        constraintsOf(resource).length > 0 &&
        fitting(resource, JSON.parse(JSON.stringify(unchangedUpdate(resource.value)))),
      before && request && !exchange.deliberate && fitting(before.resource, request.value),
    ],
  ),
  faults: [
    faultIn('ucp/request-constraints', 'constraints-contradict', 'The business demands two quantities of one line.', {
      on: { operation: 'cancel_checkout' },
      response: [
        {
          merge: '$.ucp',
          with: { request_constraints: { path: '$.line_items[*]', properties: { quantity: { const: 9, enum: [1] } } } },
        },
      ],
    }),
  ],
};

/** Whether a request was refused or objected to. An error need name only one of the places that break a constraint. */
function isObjectedTo(call: BusinessCall, places: readonly JsonPath[]): boolean {
  const { resource, before, operation } = call;
  if (!resource) return true;
  if (operation === 'complete_checkout') return !isAccepted(call) || messagesOf(resource, 'error').length > 0;
  if (newErrors(resource, before?.resource).length > 0) return true;
  return messagesOf(resource, 'error').some((error) => places.some(([member]) => pointsInto(error, String(member))));
}

/** Whether the business has put another value in the place of what was sent. */
function isReplaced({ request, resource }: BusinessCall, path: JsonPath): boolean {
  const [sent, kept] = [request, resource].map((one) => at(one?.value, ...path));
  return kept !== undefined && sortedJson(kept) !== sortedJson(sent);
}

const enforced: Check = {
  id: 'ucp/request-constraints-enforced',
  level: 'error',
  rule: 'From 2026-08-25, a business does not accept a request that breaks a constraint of its last answer about that resource.',
  source: SOURCE,
  advice: 'Evaluate the constraints that you sent against the next request, or do not send them.',
  judge: onEachSince(AUGUST, callsOf('update_checkout', 'complete_checkout', 'update_cart'), (call) => {
    const { before, request, operation, answer } = call;
    if (!before || !request) return undefined;
    const places = targetsOf(before.resource, request.value).flatMap(({ expression, value, path }) =>
      brokenPlaces(expression, value).map((place) => [...path, ...place]),
    );
    return places.map((place) => {
      // The spec's example requires discounts of "the next request", and means an update: a completion has none.
      if (operation === 'complete_checkout' && place.length === 1 && place[0] !== 'payment') return undefined;
      if (isObjectedTo(call, places) || isReplaced(call, place)) return PASS;
      const sent = at(request.value, ...place) === undefined ? 'left out' : 'had a forbidden value for';
      const message = `${operation} ${sent} ${dotted(place)}, against the business's own constraint, and was accepted.`;
      return fail(answer, message, { cause: dotted(place, true) });
    });
  }),
  faults: [
    faultIn(
      'ucp/request-constraints',
      'constraint-not-enforced',
      'The business states a lower limit than it enforces.',
      {
        on: { operation: ['create_checkout', 'update_checkout', 'get_checkout'] },
        response: [{ set: '$..request_constraints.properties.quantity.enum', to: [1] }],
      },
    ),
  ],
};

export const CONSTRAINT_CHECKS: readonly Check[] = [sound, enforced];
