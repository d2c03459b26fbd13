import { at, isObject, objectAt } from '@seamline/protocols/json';
import { type Check, fail, holds, orPass, quoted, ucp } from '../../../core/check/check.ts';
import type { Fault, Rule } from '../../../core/faults/fault.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo, type BusinessCall, callsOf } from '../../readings/business/calls.ts';
import { subjectsOf } from '../../readings/business/changes.ts';
import { isClosed, messagesOf, parts, statusOf } from '../../readings/business/parts.ts';
import { isAccepted } from '../../readings/business/sound.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';

const SOURCE = ucp('buyer-consent > Normative requirements');

function consentFault(id: string, summary: string, culprit: Fault['culprit'], rule: Rule): Fault {
  return { id, summary, culprit, scenario: 'releases/august-consent', rules: [rule] };
}

/** The purposes of a document and their segments, by their keys. */
function choicesIn(document: Located | undefined): Map<string, Located> {
  const members = (map: Located): [string, Located][] =>
    Object.keys(objectAt(map.value)).flatMap((key) => (isObject(at(map.value, key)) ? [[key, inside(map, key)]] : []));
  const purposes = document ? members(inside(document, 'buyer', 'consent')) : [];
  return new Map([...purposes, ...purposes.flatMap(([, purpose]) => members(inside(purpose, 'segments')))]);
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
    if (!request || sent.size === 0) return undefined;
    // Nothing is advertised before a create, unless in another session. Its answer shows what could have been.
    const creates = operation.startsWith('create_');
    const advertised = creates ? choicesIn(isOwnChoice(trace, exchange) ? resource : undefined) : advertisedTo(call);
    if (advertised.size === 0) return undefined;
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

const stable: Check = {
  id: 'ucp/consent-options-stable',
  level: 'error',
  rule: "From 2026-08-25, a business lists all its consent options in every answer, takes up no other, and keeps the buyer's choices through a request without consent. Options that go with an update only warn.",
  source: SOURCE,
  advice: 'Store the choices apart from the rest of the buyer, and build the map from your own list of purposes.',
  judge: onEachSince(AUGUST, answersTo('checkout', 'cart'), (call) => {
    const { request, resource, operation, before } = call;
    const [advertised, sent, now] = [advertisedTo(call), choicesIn(request), choicesIn(resource)];
    const follows = before !== undefined && before.profileUrl === call.profileUrl;
    if (
      !follows ||
      advertised.size + sent.size === 0 ||
      operation === 'cancel_cart' ||
      (isClosed(resource) && now.size === 0)
    )
      return undefined;
    // Which options apply may depend on who buys and where.
    const moved = ['context', 'fulfillment'].some(
      (one) => JSON.stringify(at(resource.value, one)) !== JSON.stringify(at(before?.resource.value, one)),
    );
    const lost = [...advertised].flatMap(([key, old]) => {
      const [choice, cause] = [now.get(key), 'lost'];
      const message = `${quoted(key)} was advertised, and is missing from the answer to ${operation}.`;
      if (!choice)
        return fail(inside(resource, 'buyer', 'consent'), message, {
          cause,
          level: moved && now.size > 0 ? 'warning' : 'error',
        });
      const silent = request !== undefined && sent.size === 0 && at(old.value, 'source') === 'platform';
      return silent && stateOf(choice) !== stateOf(old)
        ? fail(
            choice,
            `${operation} said nothing of consent, and ${quoted(key)} went from ${stateOf(old)} to ${stateOf(choice)}.`,
          )
        : [];
    });
    const taken = [...now].filter(
      ([key, choice]) => !advertised.has(key) && sent.has(key) && at(choice.value, 'source') === 'platform',
    );
    return orPass([
      ...lost,
      ...taken.map(([key, choice]) =>
        fail(choice, `The business took up ${quoted(key)}, which it had not advertised.`),
      ),
    ]);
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

const dataAwaited: Check = {
  id: 'ucp/consent-data-awaited',
  level: 'error',
  rule: 'From 2026-08-25, a checkout is not completed while it lacks the data that a consent needs, and the completion gets an error.',
  source: ucp('buyer-consent > Data dependencies'),
  advice: 'At completion, turn each missing_consent_data warning into a recoverable error.',
  judge: onEachSince(AUGUST, answersTo('complete_checkout'), (call) => {
    const { request, resource, before } = call;
    // A completion may bring the data, or withdraw the consent.
    const earlier = at(request?.value, 'buyer') === undefined ? lacksIn(before?.resource) : [];
    const [lack] = [...lacksIn(resource), ...earlier.filter((one) => subjectsOf(one, resource).length === 0)];
    if (!lack && choicesIn(resource).size === 0) return undefined;
    const needs = `A consent needs ${quoted(at(lack?.value, 'path'))}, which is missing`;
    if (isAccepted(call))
      return holds(
        !lack || statusOf(resource) !== 'completed',
        inside(resource, 'status'),
        `${needs}, and the checkout was completed.`,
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
