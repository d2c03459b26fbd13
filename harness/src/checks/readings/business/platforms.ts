import { isSecureUrl, isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { platformProfile } from '@seamline/protocols/ucp/model/profile';
import { schemaIn } from '@seamline/protocols/ucp/model/schemas';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { grouped } from '../../../core/trace/lookup.ts';
import { bodyOf } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { zoneOf } from '../../../core/zones.ts';
import { AUGUST } from '../../on-each.ts';
import { businessProfileAt } from '../http/documents.ts';
import { type AnyResponse, everyResponse } from './calls.ts';

/** Why a business has to turn a platform away. */
export type Obstacle = 'url' | 'redirect' | 'unreachable' | 'malformed' | 'version';

export const profileFetches = view((trace: Trace): Map<string, HttpExchange[]> => {
  const fetches = httpExchanges(trace).filter(({ operation }) => operation === 'platform_profile');
  return grouped(fetches, ({ request }) => request.url);
});

/** The prose lets an entry go without the links that the schema demands, and a faulty map_order must not be refused. */
const breaksSchema = view((profile: object): boolean => {
  const { issues = [] } = schemaIn(AUGUST_25, platformProfile).safeParse(profile).error ?? {};
  return issues.some(({ path }) => {
    const link = path.at(-1) === 'spec' || (path.at(-1) === 'schema' && path[1] !== 'capabilities');
    const value = at(profile, ...path);
    return !path.includes('map_order') && !(value === null && path.length > 2) && !(link && value === undefined);
  });
});

function flawIn(fetch: HttpExchange): Obstacle | undefined {
  const status = fetch.response?.status ?? 0;
  if (status >= 300 && status < 400 && status !== 304) return 'redirect';
  if (!isSuccess(status) && status !== 304) return 'unreachable';
  if (status === 304) return undefined;
  // Before 2026-08-25 a business is free to read generously whatever has a version.
  const profile = bodyOf(fetch, 'response');
  const version = stringAt(profile, 'ucp', 'version');
  if (!version) return 'malformed';
  return version === AUGUST && breaksSchema(Object(profile)) ? 'malformed' : undefined;
}

/** What is wrong with every fetch of a profile. One sound answer is enough, since the business may have kept it. */
const flawInAll = view((fetches: readonly HttpExchange[]): Obstacle | undefined => {
  const [flaw, ...others] = new Set(fetches.map(flawIn));
  return others.length === 0 ? flaw : undefined;
});

/** Before 2026-08-25 the spec both demands and discourages refusing an older release that is not listed. */
function isUnsupported(trace: Trace, { agreed, exchange }: AnyResponse): boolean {
  const own = stringAt(agreed?.business, 'ucp', 'version');
  if (own === undefined || !agreed?.version || agreed.version === own) return false;
  const isRoot = businessProfileAt(trace, exchange.end)?.value === agreed.business;
  return agreed.version > own || (own >= AUGUST && isRoot);
}

/** Loopback is allowed to a business on the same machine, and no trace shows where it runs. */
export function isSpecialUse(url: string): boolean {
  return ['private', 'special'].includes(zoneOf(new URL(url).hostname));
}

function obstacleTo(trace: Trace, call: AnyResponse): Obstacle | undefined {
  const { profileUrl = '' } = call;
  if (!isSecureUrl(profileUrl) || (call.release >= AUGUST && isSpecialUse(profileUrl))) return 'url';
  const fetches = profileFetches(trace).get(profileUrl);
  return (fetches && flawInAll(fetches)) ?? (isUnsupported(trace, call) ? 'version' : undefined);
}

const byObstacle = view((trace: Trace): Map<Obstacle | undefined, AnyResponse[]> => {
  const calls = everyResponse(trace).filter(
    ({ transport, release, profileUrl }) => transport !== 'a2a' || (release >= AUGUST && profileUrl),
  );
  return grouped(calls, (call) => obstacleTo(trace, call));
});

/** The calls that the business had to refuse for this reason, or without one, those that it had no such reason to. */
export function callsFacing(obstacle?: Obstacle): (trace: Trace) => AnyResponse[] {
  return (trace) => byObstacle(trace).get(obstacle) ?? [];
}
