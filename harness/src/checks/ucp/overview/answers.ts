import { isDeepStrictEqual } from 'node:util';
import { at, listAt, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { isMisdated } from '@seamline/protocols/ucp/authority';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { JANUARY_11 } from '@seamline/protocols/ucp/releases/2026-01-11';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { moneyTimes } from '../../faults/stock-edits.ts';
import { AUGUST, EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { admittedCalls, answersTo, type BusinessCall, callsOf, hasResource } from '../../readings/business/calls.ts';
import { pointsInto } from '../../readings/business/changes.ts';
import { capabilityListings } from '../../readings/business/listings.ts';
import { messagesOf, sameTerms } from '../../readings/business/parts.ts';
import { entriesOf } from '../../readings/business/profiles.ts';
import { told } from '../../readings/business/refusal.ts';
import { type Twin, twinsApartFrom } from '../../readings/business/twins.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';
import { variantsIn } from '../checkout/measures.ts';

const everyAnswer = answersTo('checkout', 'cart', 'catalog', 'order');

const rootListed: Check = {
  id: 'ucp/active-capability-listed',
  level: 'warning',
  rule: "An answer lists its operation's capability. After 2026-01-11 the prose demands the list and the schema does not, so there this only warns.",
  source: ucp('overview > Business Requirements'),
  advice:
    'Platforms choose the schemas for an answer by ucp.capabilities. List the root capability and its active extensions.',
  judge: onEachSince(EVERY_RELEASE, everyAnswer, ({ operation, resource }) => {
    const { capability } = OPERATIONS[operation];
    return holds(
      capabilitiesIn(resource.value)[capability],
      inside(resource, 'ucp', 'capabilities'),
      `The answer to ${operation} does not list ${capability}.`,
      { level: releaseOf(resource.value) === JANUARY_11 ? 'error' : 'warning' },
    );
  }),
  faults: [
    faultIn('ucp/lifecycle', 'capabilities-unlisted', 'The business does not say which capabilities are active.', {
      on: { operation: 'create_checkout' },
      response: [{ set: '$.ucp.capabilities', to: {} }],
    }),
  ],
};

const sharedVersion: Check = {
  id: 'ucp/capability-version-negotiated',
  level: 'error',
  rule: 'An answer gives each capability at the latest version that both profiles list.',
  source: ucp('overview > Intersection Algorithm'),
  advice: 'Intersect the versions of each capability, and answer with the latest of those.',
  judge: onEach(capabilityListings, ({ document, release, agreed, profiles }) =>
    entriesOf(document, 'capabilities').map(({ name, ...entry }) => {
      const [stated, shared] = [stringAt(entry.value, 'version'), agreed?.capabilities.get(name)?.version];
      const [place, said] = [inside(entry, 'version'), `The answer has ${name} at ${quoted(stated)}`];
      if (stated === undefined) return undefined;
      if (shared) return holds(stated === shared, place, `${said}, and the two profiles agree on ${shared}.`);
      if (agreed || release < AUGUST) return undefined;
      const offered = listAt(profiles.business ?? profiles.platform, 'ucp', 'capabilities', name);
      const unlisted = offered.length > 0 && !offered.some((one) => stringAt(one, 'version') === stated);
      return (unlisted || isMisdated(name, entry.value, release)) && fail(place, `${said}, which was not on offer.`);
    }),
  ),
  faults: [
    faultIn(
      'ucp/lifecycle',
      'capability-in-other-version',
      'The business answers with a version of checkout that the platform does not list.',
      {
        on: { operation: 'create_checkout' },
        response: [{ set: `$.ucp.capabilities['${CAPABILITY.checkout}'][0].version`, to: '2026-01-23' }],
      },
    ),
  ],
};

/** Each update or call of the catalog that differs in its attribution alone from the one before, within a minute. */
function repeatsApartFromAttribution(trace: Trace): Twin[] {
  const last = new Map<string, BusinessCall>();
  return callsOf(
    'catalog',
    'update_checkout',
    'update_cart',
  )(trace).flatMap((call) => {
    const { operation, id, profileUrl, exchange, request, firstUse, before } = call;
    const key = `${operation} ${id} ${profileUrl} ${exchange.request.headers.authorization}`;
    const other = last.get(key);
    last.set(key, call);
    const [{ attribution, ...rest }, earlier] = [objectAt(request?.value), objectAt(other?.request?.value)];
    if (!other || firstUse || exchange.at - other.exchange.at > 60_000 || flawIn(trace)(call)) return [];
    const { attribution: former, ...same } = earlier;
    if (isDeepStrictEqual(attribution, former) || !isDeepStrictEqual(rest, same) || !hasResource(other)) return [];
    // An update that got an error or an Action may fare better the second time.
    const waits = messagesOf(other.resource, 'error').length > 0 || at(other.resource.value, 'actions');
    const settled = before?.exchange === other.exchange && !waits;
    return settled || !operation.startsWith('update_') ? { ...call, twin: other } : [];
  });
}

/** What a search finds, and in which order, may vary from one call to the next. */
function samePrices(now: Located, earlier: Located): Verdict[] {
  const priceOf = ({ value }: Located): string => sortedJson(at(value, 'price') ?? null);
  const prices = new Map(variantsIn(earlier).map((one) => [at(one.value, 'id'), priceOf(one)]));
  return variantsIn(now).map((variant) => {
    const same = (prices.get(at(variant.value, 'id')) ?? priceOf(variant)) === priceOf(variant);
    return holds(same, inside(variant, 'price'), 'Attribution alone changed a price.');
  });
}

const newTwins = twinsApartFrom('attribution');

const besideTwin = onEach(
  (trace) => [...newTwins(trace), ...repeatsApartFromAttribution(trace)],
  (call) => {
    const { resource, twin, operation } = call;
    if (!resource) return fail(call.answer, `With other attribution, the same request got ${told(call)}.`);
    const [now, then] = [resource, twin.resource].map(({ value }) =>
      Object.keys(objectAt(value, 'ucp', 'capabilities'))
        .sort()
        .join(),
    );
    const kind = OPERATIONS[operation].resource;
    return [
      kind === 'catalog'
        ? samePrices(resource, twin.resource)
        : sameTerms(resource, twin.resource, `Attribution alone changed the ${kind}.`),
      holds(now === then, inside(resource, 'ucp', 'capabilities'), 'Attribution alone changed what was negotiated.'),
    ];
  },
);

const notDemanded = onEach(admittedCalls, (call, trace) =>
  messagesOf(call.answer, 'error').map(
    (error) =>
      pointsInto(error, 'attribution') &&
      !flawIn(trace)(call) &&
      fail(error, 'An error points at attribution, which may not affect the answer.'),
  ),
);

const attributionInert: Check = {
  id: 'ucp/attribution-changes-nothing',
  level: 'error',
  rule: 'A checkout or cart comes out the same with attribution as without, and so do the prices in the catalog. No error asks for it.',
  source: ucp('overview > Attribution'),
  advice: 'Attribution is for your reports. Do not price, refuse or negotiate by it.',
  judge: (trace) => [...besideTwin(trace), ...notDemanded(trace)],
  faults: [
    faultIn(
      'ucp/same-basket',
      'attribution-priced',
      'The business charges more when the buyer comes from an advertisement.',
      { on: { has: '$.attribution' }, response: moneyTimes(2) },
    ),
  ],
};

export const ANSWER_CHECKS: readonly Check[] = [rootListed, sharedVersion, attributionInert];
