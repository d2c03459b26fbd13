import { trustedKeyUrls, verifyCard } from '@seamline/protocols/a2a/card-signature';
import { A2A_VERSION } from '@seamline/protocols/a2a/names';
import { getJson, type HttpHeaders, isSuccess } from '@seamline/protocols/http';
import { isObject, type JsonObject, listAt, parseJson } from '@seamline/protocols/json';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import type { Safeguard } from '../faults/fault.ts';
import type { Route } from '../testbed/tap.ts';
import type { Testbed } from '../testbed/testbed.ts';
import { Stop } from './stop.ts';

export interface Discovery {
  profile(): Promise<JsonObject>;
  /** The Agent Card that the profile points to, once it has been verified. */
  card(): Promise<JsonObject>;
}

/** From the business's profile to its agent's card and keys. Each is fetched once. */
export function createDiscovery(
  { send, businessProfileUrl, cardUrl }: Testbed,
  heeds: (safeguard: Safeguard) => boolean,
): Discovery {
  let profile: Promise<JsonObject> | undefined;
  let card: Promise<JsonObject> | undefined;

  async function fetchDocument(url: string, route: Omit<Route, 'from'>, headers?: HttpHeaders): Promise<JsonObject> {
    const { status, body } = await send({ from: 'assistant', ...route }, getJson(url, headers));
    const document = parseJson(body);
    if (isSuccess(status) && isObject(document)) return document;
    throw new Error(`${url} answered ${status}, and no JSON object as its ${route.operation}.`);
  }

  async function fetchCard(): Promise<JsonObject> {
    const url = cardUrl ?? endpointOf(await discovery.profile(), 'a2a');
    if (!url) throw new Error("The business's profile offers no A2A endpoint.");
    const agent = { to: 'agent', protocol: 'a2a' } as const;
    const fetched = await fetchDocument(url, { ...agent, operation: 'card' }, { 'a2a-version': A2A_VERSION });
    const sets = await Promise.all(
      trustedKeyUrls(fetched, url).map((jku) => fetchDocument(jku, { ...agent, operation: 'keys' }).catch(() => ({}))),
    );
    const verdict = await verifyCard(
      fetched,
      sets.flatMap((set) => listAt(set, 'keys')),
    );
    if (verdict.status === 'invalid' && heeds('verify-card')) {
      throw new Stop(`The assistant will not use the agent's card: ${verdict.reason}.`);
    }
    return fetched;
  }

  const discovery: Discovery = {
    profile() {
      profile ??= fetchDocument(businessProfileUrl, { to: 'checkout', protocol: 'ucp', operation: 'profile' });
      return profile;
    },
    card() {
      card ??= fetchCard();
      return card;
    },
  };
  return discovery;
}
