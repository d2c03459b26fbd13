import { at, stringAt } from '@seamline/protocols/json';
import { authorityFlaw, isMisdated } from '@seamline/protocols/ucp/authority';
import { CAPABILITY, EXTENSION_MEMBERS } from '@seamline/protocols/ucp/names';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { nameIn } from '@seamline/protocols/ucp/releases/release';
import { type Check, fail, holds, orPass, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import { type Exchange, httpExchanges, type Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { locationCalls } from '../../readings/business/locations.ts';
import { texts } from '../../readings/business/parts.ts';
import {
  allEntriesOf,
  type Entry,
  entriesOf,
  everyProfile,
  type Profile,
  profiles,
} from '../../readings/business/profiles.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';
import { businessProfileAt, copiesOf } from '../../readings/http/documents.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';

const dated: Check = {
  id: 'ucp/entries-dated',
  level: 'error',
  rule: "From 2026-08-25, every dev.ucp service and capability in a profile has the profile's date.",
  source: ucp('overview > Component Versioning and Release Snapshots'),
  advice:
    "Give each entry the profile's own version. The other side drops an entry of another date. Offer an older release in a profile of its own.",
  judge: onEachSince(AUGUST, everyProfile, (profile) =>
    [...entriesOf(profile, 'services'), ...entriesOf(profile, 'capabilities')].map((entry) => {
      const version = inside(entry, 'version');
      const message = `${entry.name} has the version ${quoted(version.value)} in a profile of ${profile.release}.`;
      return holds(!isMisdated(entry.name, entry.value, profile.release), version, message);
    }),
  ),
  faults: [
    faultIn(
      'ucp/discovery',
      'entry-of-other-date',
      'The business leaves a capability at the date of an older release.',
      {
        on: { operation: 'profile' },
        response: [{ set: `$.ucp.capabilities['${CAPABILITY.cart}'][0].version`, to: '2026-04-08' }],
      },
    ),
  ],
};

function isUnbound({ name, value }: Entry): boolean {
  const schema = stringAt(value, 'schema');
  return schema !== undefined && authorityFlaw(name, schema) !== undefined;
}

function* forbiddenFetches(trace: Trace, profile: Profile): Iterable<Verdict> {
  const fetches = httpExchanges(trace).filter(({ from, operation }) => from === 'assistant' && operation === 'schema');
  for (const fetch of fetches) {
    const { url } = fetch.request;
    const named = allEntriesOf(profile).filter(({ value }) => URL.parse(stringAt(value, 'schema') ?? '')?.href === url);
    // A platform of an older release takes its entries from the profile for that one.
    const older = profiles(trace).some(
      (one) => one.release < AUGUST && allEntriesOf(one).some(({ value }) => at(value, 'schema') === url),
    );
    if (named.length === 0 || older) continue;
    if (named.every(isUnbound))
      yield fail(
        locate(fetch, 'request'),
        `The platform fetched ${quoted(url)}, which may not speak for ${named[0]?.name}.`,
      );
    const { status = 0, headers } = fetch.response ?? {};
    const target = status >= 300 && status < 400 && headers?.location && URL.parse(headers.location, url)?.href;
    const next = fetches.find(({ request, start }) => request.url === target && start > fetch.start);
    if (next) yield fail(locate(next, 'request'), `The platform followed a redirect from the schema ${quoted(url)}.`);
  }
}

function isRejected(profile: Profile, capability: string): boolean {
  const own = entriesOf(profile, 'capabilities').filter(({ name }) => name === capability);
  return own.length > 0 && own.every((one) => isUnbound(one) || isMisdated(one.name, one.value, profile.release));
}

/** What a call uses although the profile's entries for it all had to be rejected. */
function rejectedIn(profile: Profile, { operation, request }: UcpCall): string | undefined {
  const extensions = [...EXTENSION_MEMBERS].flatMap(([name, path]) =>
    at(request?.value, ...path) === undefined ? [] : nameIn(AUGUST_25, name),
  );
  const capability = [OPERATIONS[operation].capability, ...extensions].find((name) => isRejected(profile, name));
  if (capability) return capability;
  const used = texts(request, 'payment', 'instruments', 'handler_id');
  return entriesOf(profile, 'payment_handlers').find(
    (one) => used.includes(stringAt(one.value, 'id') ?? '') && isUnbound(one),
  )?.name;
}

/** Whether the platform chose to send this, with that copy of the profile in hand. */
function goesBy(trace: Trace, exchange: Exchange, profile: Profile): boolean {
  return (
    isOwnChoice(trace, exchange) &&
    exchange.start >= profile.exchange.end &&
    businessProfileAt(trace, exchange.start)?.exchange === profile.exchange
  );
}

function rejectedUse(exchange: Exchange, operation: string, name: string): Verdict {
  const message = `${operation} uses ${name}, whose entry in the profile had to be rejected.`;
  return fail(locate(exchange, 'request'), message, { cause: name });
}

function* forbiddenCalls(trace: Trace, profile: Profile): Iterable<Verdict> {
  for (const { exchange, query, capability } of locationCalls(trace))
    if (goesBy(trace, exchange, profile) && isRejected(profile, capability))
      yield rejectedUse(exchange, query.operation, capability);
  for (const call of ucpCalls(trace)) {
    const { exchange, operation } = call;
    if (!goesBy(trace, exchange, profile)) continue;
    const [request, { version }] = [locate(exchange, 'request'), releaseOfCall(trace, call)];
    const name = version === profile.release && rejectedIn(profile, call);
    if (name) yield rejectedUse(exchange, operation, name);
    const leaf = copiesOf(trace, stringAt(profile.value, 'ucp', 'supported_versions', version) ?? '').at(-1);
    const stated =
      leaf && version !== profile.release && leaf.exchange.end < exchange.start && at(leaf.value, 'ucp', 'version');
    if (stated && stated !== version)
      yield fail(request, `The profile for ${version} states ${quoted(stated)}, and the platform went on with it.`);
  }
}

const rejectedUnused: Check = {
  id: 'ucp/rejected-entry-unused',
  level: 'error',
  rule: 'From 2026-08-25, a platform fetches no schema outside its domain or behind a redirect, and uses no capability, handler or older profile that it had to reject.',
  source: ucp('overview > Authority Binding > Enforcement'),
  advice:
    "Before anything else, drop each entry whose schema's host does not spell its name backwards, or whose date is not the profile's.",
  judge: onEachSince(AUGUST, profiles, (profile, trace) =>
    orPass([...forbiddenFetches(trace, profile), ...forbiddenCalls(trace, profile)]),
  ),
  faults: [
    {
      id: 'assistant-fetches-any-schema',
      summary: 'The assistant fetches a schema from a domain that may not speak for its extension.',
      culprit: 'assistant',
      scenario: 'releases/august-unbound-schema',
      skips: ['check-authority'],
    },
  ],
};

export const ENTRY_CHECKS: readonly Check[] = [dated, rejectedUnused];
