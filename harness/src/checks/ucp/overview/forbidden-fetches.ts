import { asRequested, isSecureUrl, redirectTarget } from '@seamline/protocols/http';
import { objectAt, stringAt } from '@seamline/protocols/json';
import { fail, quoted, type Verdict } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace } from '../../../core/trace/trace.ts';
import { AUGUST } from '../../on-each.ts';
import { isSpecialUse } from '../../readings/business/platforms.ts';
import { allEntriesOf, profiles } from '../../readings/business/profiles.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';
import { webhooks } from '../../readings/ucp/webhooks.ts';
import { isUnbound } from './rejected-uses.ts';

function* redirectsFollowed(fetches: readonly HttpExchange[]): Iterable<Verdict> {
  const targets = new Map<string, string>();
  for (const fetch of fetches) {
    const { request, response, operation } = fetch;
    const source = targets.get(request.url);
    if (source)
      yield fail(locate(fetch, 'request'), `The platform followed a redirect from the ${operation} ${quoted(source)}.`);
    const moved = response && response.status >= 300 && response.status < 400 && redirectTarget(request.url, response);
    if (moved) targets.set(moved, request.url);
  }
}

function* schemaFetches(trace: Trace): Iterable<Verdict> {
  const all = httpExchanges(trace).filter(({ from, operation }) => from === 'assistant' && operation === 'schema');
  if (all.length === 0) return;
  const entries = profiles(trace).flatMap((one) => allEntriesOf(one).map((entry) => ({ ...entry, of: one.release })));
  const urlOf = ({ value }: { value: unknown }): string => asRequested(stringAt(value, 'schema') ?? '');
  // A platform of an older release takes its entries from the profile for that one.
  const older = new Set(entries.filter(({ of }) => of < AUGUST).map(urlOf));
  const fetches = all.filter(({ request }) => !older.has(request.url));
  for (const fetch of fetches) {
    const { url } = fetch.request;
    const named = entries.filter((entry) => urlOf(entry) === asRequested(url));
    if (named[0] && named.every(isUnbound))
      yield fail(
        locate(fetch, 'request'),
        `The platform fetched ${quoted(url)}, which may not speak for ${named[0].name}.`,
      );
  }
  yield* redirectsFollowed(fetches);
}

/** Whoever runs a platform may point it at a shop on their own network. A URL from the other side may not lead there. */
function* profileFetches(trace: Trace): Iterable<Verdict> {
  const fetches = httpExchanges(trace).filter(
    (one) => one.operation === 'profile' && !one.looking && isOwnChoice(trace, one),
  );
  const given = new Set(
    [
      ...profiles(trace).flatMap(({ value }) => Object.values(objectAt(value, 'ucp', 'supported_versions'))),
      ...webhooks(trace).map(({ signer }) => signer),
    ].map((url) => asRequested(stringAt(url) ?? '')),
  );
  const home = URL.parse(fetches[0]?.request.url ?? '')?.hostname;
  for (const fetch of fetches) {
    const { url } = fetch.request;
    const inward = given.has(asRequested(url)) && isSpecialUse(url) && new URL(url).hostname !== home;
    const flaw = inward ? 'is at a special-use address' : !isSecureUrl(url) && 'is not an HTTPS URL';
    if (flaw) yield fail(locate(fetch, 'request'), `The platform fetched the profile ${quoted(url)}, which ${flaw}.`);
  }
  yield* redirectsFollowed(fetches);
}

/** The schemas and profiles that a platform of 2026-08-25 had to leave alone, and fetched. */
export function forbiddenFetches(trace: Trace): Verdict[] {
  return [...schemaFetches(trace), ...profileFetches(trace)];
}
