import { isSecureUrl, isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { grouped } from '../../../core/trace/lookup.ts';
import { bodyOf } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { zoneOf } from '../../../core/zones.ts';
import { AUGUST } from '../../on-each.ts';
import { type BusinessCall, callsWithResponse } from './calls.ts';

/** Why a business has to turn a platform away. */
export type Obstacle = 'url' | 'redirect' | 'unreachable' | 'malformed' | 'version';

export const profileFetches = view((trace: Trace): Map<string, HttpExchange[]> => {
  const fetches = httpExchanges(trace).filter(({ operation }) => operation === 'platform_profile');
  return grouped(fetches, ({ request }) => request.url);
});

function flawIn(fetch: HttpExchange): Obstacle | undefined {
  const status = fetch.response?.status ?? 0;
  if (status >= 300 && status < 400 && status !== 304) return 'redirect';
  if (!isSuccess(status) && status !== 304) return 'unreachable';
  if (status === 304) return undefined;
  // A business is free to read generously whatever has a version and, from 2026-08-25, the registries that every profile has.
  const ucp = at(bodyOf(fetch, 'response'), 'ucp');
  const version = stringAt(ucp, 'version');
  const lacking = version === AUGUST && ['services', 'payment_handlers'].some((name) => !at(ucp, name));
  return version && !lacking ? undefined : 'malformed';
}

/** What is wrong with every fetch of a profile. One sound answer is enough, since the business may have kept it. */
const flawInAll = view((fetches: readonly HttpExchange[]): Obstacle | undefined => {
  const [flaw, ...others] = new Set(fetches.map(flawIn));
  return others.length === 0 ? flaw : undefined;
});

/** The spec both demands and discourages refusing an older release that is not listed, so only a later one counts. */
function isTooNew({ agreed }: BusinessCall): boolean {
  const own = stringAt(agreed?.business, 'ucp', 'version');
  return own !== undefined && (agreed?.version ?? '') > own;
}

/** Loopback is allowed to a business on the same machine, and no trace shows where it runs. */
function isSpecialUse(url: string): boolean {
  return ['private', 'special'].includes(zoneOf(new URL(url).hostname));
}

function obstacleTo(trace: Trace, call: BusinessCall): Obstacle | undefined {
  const { profileUrl = '' } = call;
  if (!isSecureUrl(profileUrl) || (call.release >= AUGUST && isSpecialUse(profileUrl))) return 'url';
  const fetches = profileFetches(trace).get(profileUrl);
  return (fetches && flawInAll(fetches)) ?? (isTooNew(call) ? 'version' : undefined);
}

const byObstacle = view((trace: Trace): Map<Obstacle | undefined, BusinessCall[]> => {
  const direct = callsWithResponse(trace).filter(({ transport }) => transport !== 'a2a');
  return grouped(direct, (call) => obstacleTo(trace, call));
});

/** The calls that the business had to refuse for this reason, or without one, those that it had no such reason to. */
export function callsFacing(obstacle?: Obstacle): (trace: Trace) => BusinessCall[] {
  return (trace) => byObstacle(trace).get(obstacle) ?? [];
}
