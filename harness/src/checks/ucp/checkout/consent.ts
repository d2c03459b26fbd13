import { at, isObject, objectAt } from '@seamline/protocols/json';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, type Level, orPass, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import type { Fault, Rule } from '../../../core/faults/fault.ts';
import { endOf, timelines } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo, type BusinessCall, type CallWithResource, callsOf } from '../../readings/business/calls.ts';
import { subjectsOf } from '../../readings/business/changes.ts';
import { isClosed, messagesOf, parts, statusOf, textAt } from '../../readings/business/parts.ts';
import { isAccepted } from '../../readings/business/sound.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';

const SOURCE = ucp('buyer-consent > Normative requirements');

function consentFault(id: string, summary: string, culprit: Fault['culprit'], rule: Rule): Fault {
  return { id, summary, culprit, scenario: 'releases/august-consent', rules: [rule] };
}

/** The purposes of a document and their segments, by their keys. A segment's key begins with its purpose's. */
function choicesIn(document: Located | undefined): Map<string, Located> {
  const members = (map: Located): [string, Located][] =>
    Object.keys(objectAt(map.value)).flatMap((key) => (isObject(at(map.value, key)) ? [[key, inside(map, key)]] : []));
  const purposes = document ? members(inside(document, 'buyer', 'consent')) : [];
  const segments = purposes.flatMap(([name, purpose]) =>
    members(inside(purpose, 'segments')).map(([key, segment]) => [`${name} > ${key}`, segment] as const),
  );
  return new Map([...purposes, ...segments]);
}

/** The options that the business last showed to this caller. */
function advertisedTo({ before, profileUrl }: BusinessCall): Map<string, Located> {
  return choicesIn(before?.profileUrl === profileUrl ? before?.resource : undefined);
}

const stateOf = ({ value }: Located): string => `${quoted(at(value, 'granted'))} by the ${at(value, 'source')}`;

const confirmed: Check = {
  id: 'ucp/consent-confirmed-as-advertised',
  level: 'error',
  rule: "From 2026-08-25, a consent map that a platform sends has every advertised purpose and segment and no other. What it calls the business's choice is what the business advertised.",
  source: SOURCE,
  advice:
    'Copy granted and source of each advertised choice. Change only those that the buyer has answered, with source platform.',
  judge: onEachSince(AUGUST, callsOf('checkout', 'cart'), (call, trace) => {
    const { request, resource, operation, exchange } = call;
    const sent = choicesIn(request);
    if (!request || !isObject(at(request.value, 'buyer', 'consent'))) return undefined;
    // Nothing is advertised before a create, unless in another session. Its answer shows what could have been.
    const creates = operation.startsWith('create_');
    const advertised = creates ? choicesIn(isOwnChoice(trace, exchange) ? resource : undefined) : advertisedTo(call);
    const follows =
      !creates && call.before && call.before.profileUrl === call.profileUrl && !isClosed(call.before.resource);
    if (advertised.size === 0 && !follows) return undefined;
    const missing = [...advertised.keys()].filter((key) => !sent.has(key));
    return [
      holds(
        missing.length === 0,
        inside(request, 'buyer', 'consent'),
        `The consent map leaves out ${quoted(missing)}.`,
      ),
      [...sent].map(([key, choice]) => {
        const offered = advertised.get(key);
        if (!offered) return fail(choice, `The consent map has ${quoted(key)}, which the business has not advertised.`);
        const message = `${quoted(key)} was advertised as ${stateOf(offered)}, and comes back as ${stateOf(choice)}.`;
        return (
          !creates &&
          at(choice.value, 'source') === 'business' &&
          holds(stateOf(choice) === stateOf(offered), choice, message)
        );
      }),
    ];
  }),
  faults: [
    consentFault('consent-sent-in-part', 'The assistant sends only some of the advertised purposes.', 'assistant', {
      on: { operation: 'update_checkout' },
      request: [{ remove: "$.buyer.consent['dev.ucp.consent.preferences']" }],
    }),
  ],
};

/** The last answer before a call that advertised consent to the same platform, in any checkout or in any cart. */
const lastAdvertised = view((trace: Trace) => {
  const advertisers = timelines(
    answersTo('checkout', 'cart')(trace).filter(({ resource }) => choicesIn(resource).size > 0),
    ({ profileUrl, operation }) => `${profileUrl} ${OPERATIONS[operation].resource}`,
    endOf,
  );
  return ({ profileUrl, operation, exchange }: BusinessCall) =>
    advertisers.get(`${profileUrl} ${OPERATIONS[operation].resource}`)?.lastBefore(exchange.start);
});

/** Which options apply may depend on who buys and where. */
function hasMoved(now: Located, earlier: Located | undefined): boolean {
  return ['context', 'fulfillment'].some((one) => textAt(now.value, one) !== textAt(earlier?.value, one));
}

function takenUp({ request, resource }: CallWithResource, earlier: Located, level: Level = 'error'): Verdict[] {
  const [advertised, sent] = [choicesIn(earlier), choicesIn(request)];
  return [...choicesIn(resource)]
    .filter(([key, choice]) => !advertised.has(key) && sent.has(key) && at(choice.value, 'source') === 'platform')
    .map(([key, choice]) =>
      fail(choice, `The business took up ${quoted(key)}, which it had not advertised.`, { level }),
    );
}

const stable: Check = {
  id: 'ucp/consent-options-stable',
  level: 'error',
  rule: "From 2026-08-25, a business lists all its consent options in every answer, takes up no other, and keeps the buyer's choices through a request without consent. Options that go with an update only warn.",
  source: SOURCE,
  advice: 'Store the choices apart from the rest of the buyer, and build the map from your own list of purposes.',
  judge: onEachSince(AUGUST, answersTo('checkout', 'cart'), (call, trace) => {
    const { request, resource, operation, before } = call;
    if (operation.startsWith('create_')) {
      const other = choicesIn(request).size > 0 && lastAdvertised(trace)(call)?.resource;
      return other && orPass(takenUp(call, other, hasMoved(resource, other) ? 'warning' : 'error'));
    }
    const [advertised, sent, now] = [advertisedTo(call), choicesIn(request), choicesIn(resource)];
    const follows = before !== undefined && before.profileUrl === call.profileUrl;
    if (
      !follows ||
      advertised.size + sent.size === 0 ||
      operation === 'cancel_cart' ||
      (isClosed(resource) && now.size === 0)
    )
      return undefined;
    const lost = [...advertised].flatMap(([key, old]) => {
      const [choice, cause] = [now.get(key), 'lost'];
      const message = `${quoted(key)} was advertised, and is missing from the answer to ${operation}.`;
      if (!choice)
        return fail(inside(resource, 'buyer', 'consent'), message, {
          cause,
          level: hasMoved(resource, before.resource) && now.size > 0 ? 'warning' : 'error',
        });
      const silent = request !== undefined && sent.size === 0 && at(old.value, 'source') === 'platform';
      return silent && stateOf(choice) !== stateOf(old)
        ? fail(
            choice,
            `${operation} said nothing of consent, and ${quoted(key)} went from ${stateOf(old)} to ${stateOf(choice)}.`,
          )
        : [];
    });
    return orPass([...lost, ...takenUp(call, before.resource)]);
  }),
  faults: [
    consentFault('consent-reset', 'The business forgets a consent when an update does not repeat it.', 'checkout', {
      on: { operation: 'update_checkout', nth: 1 },
      response: [
        { merge: "$.buyer.consent['dev.ucp.consent.marketing']", with: { granted: false, source: 'business' } },
      ],
    }),
  ],
};

function lacksIn(checkout: Located | undefined): Located[] {
  return checkout
    ? parts(checkout, 'messages').filter(({ value }) => at(value, 'code') === 'missing_consent_data')
    : [];
}

/** What the answer before asked for, unless the request has brought it or withdrawn a consent. */
function stillLacking({ request, resource, before }: CallWithResource): Located[] {
  const [sent, held] = [choicesIn(request), choicesIn(before?.resource)];
  const withdrawn = [...sent].some(
    ([key, { value }]) => !at(value, 'granted') && at(held.get(key)?.value, 'granted') !== false,
  );
  return lacksIn(withdrawn ? undefined : before?.resource).filter((lack) =>
    at(lack.value, 'path') === undefined
      ? at(request?.value, 'buyer') === undefined
      : [resource, request].every((one) => !one || subjectsOf(lack, one).every(({ value }) => (value ?? '') === '')),
  );
}

/** The spec's own example of a dependency. A business may have the number on file, and not show it. */
function textsWithoutNumber({ request, resource, before }: CallWithResource): Verdict | undefined {
  const sms = choicesIn(resource).get('dev.ucp.consent.marketing > dev.ucp.consent.marketing.sms');
  if (!sms || !at(sms.value, 'granted') || at(sms.value, 'source') !== 'platform') return undefined;
  const given = [request, resource, before?.resource].some((one) => /"phone_number":"[^"]/.test(textAt(one?.value)));
  return holds(given, sms, 'The checkout was completed with a consent to text messages, and no phone number.', {
    level: 'warning',
  });
}

const dataAwaited: Check = {
  id: 'ucp/consent-data-awaited',
  level: 'error',
  rule: 'From 2026-08-25, a checkout is not completed while it lacks the data that a consent needs, and the completion gets an error.',
  source: ucp('buyer-consent > Data dependencies'),
  advice: 'At completion, turn each missing_consent_data warning into a recoverable error.',
  judge: onEachSince(AUGUST, answersTo('checkout'), (call) => {
    const { operation, resource, before } = call;
    const ends = before && statusOf(before.resource) === IN_PROGRESS && statusOf(resource) === 'completed';
    if (operation !== 'complete_checkout' && !ends) return undefined;
    const [lack] = [...lacksIn(resource), ...stillLacking(call)];
    if (!lack && choicesIn(resource).size === 0) return undefined;
    const needs = `A consent needs ${quoted(at(lack?.value, 'path'))}, which is missing`;
    if (isAccepted(call))
      return (
        (!lack && statusOf(resource) === 'completed' && textsWithoutNumber(call)) ||
        holds(
          !lack || statusOf(resource) !== 'completed',
          inside(resource, 'status'),
          `${needs}, and the checkout was completed.`,
        )
      );
    return (
      lack &&
      holds(messagesOf(resource, 'error').length > 0, inside(resource, 'messages'), `${needs}, and no error says so.`)
    );
  }),
  faults: [
    consentFault(
      'completed-without-consent-data',
      'The business completes a checkout whose consent lacks a phone number.',
      'checkout',
      {
        on: { operation: 'complete_checkout' },
        response: [
          {
            set: '$.messages',
            to: [
              {
                type: 'warning',
                code: 'missing_consent_data',
                path: '$.buyer.phone_number',
                content: 'Texts need a number.',
              },
            ],
          },
        ],
      },
    ),
  ],
};

export const CONSENT_CHECKS: readonly Check[] = [confirmed, stable, dataAwaited];
