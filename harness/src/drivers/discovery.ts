import { trustedKeyUrls, verifyCard } from '@seamline/protocols/a2a/card-signature';
import { A2A_VERSION } from '@seamline/protocols/a2a/names';
import { getJson, type HttpHeaders, isSuccess } from '@seamline/protocols/http';
import { isObject, type JsonObject, listAt, parseJson } from '@seamline/protocols/json';
import { endpointOf, platformProfilePath } from '@seamline/protocols/ucp/profile';
import { type Agreement, agree } from '@seamline/protocols/ucp/releases/choose';
import { BASE_RELEASE } from '@seamline/protocols/ucp/releases/index';
import type { Safeguard } from '../faults/fault.ts';
import type { Route } from '../testbed/tap.ts';
import type { Testbed } from '../testbed/testbed.ts';
import { Stop } from './stop.ts';

export interface Discovery {
  /** The release in which the assistant will call the business. */
  agreement(): Promise<Agreement>;
  /** The business's profile for that release. */
  profile(): Promise<JsonObject>;
  /** The Agent Card that the profile points to, once it has been verified. */
  card(): Promise<JsonObject>;
}

/** From the business's profile to its agent's card and keys. Each is fetched once. */
export function createDiscovery(testbed: Testbed, heeds: (safeguard: Safeguard) => boolean): Discovery {
  const { send, businessProfileUrl, cardUrl } = testbed;
  let agreement: Promise<Agreement> | undefined;
  let card: Promise<JsonObject> | undefined;

  async function fetchDocument(url: string, route: Omit<Route, 'from'>, headers?: HttpHeaders): Promise<JsonObject> {
    const { status, body } = await send({ from: 'assistant', ...route }, getJson(url, headers));
    const document = parseJson(body);
    if (isSuccess(status) && isObject(document)) return document;
    throw new Error(`${url} answered ${status}, and no JSON object as its ${route.operation}.`);
  }

  async function agreeOnRelease(): Promise<Agreement> {
    const fetchProfile = (url: string): Promise<JsonObject> =>
      fetchDocument(url, { to: 'checkout', protocol: 'ucp', operation: 'profile' });
    const agreed = await agree(await fetchProfile(businessProfileUrl), fetchProfile, testbed.preference);
    const own = testbed.assistantProfileUrl;
    if (own.startsWith(testbed.urls.assistant)) {
      testbed.assistantProfileUrl = own.replace(platformProfilePath(BASE_RELEASE), platformProfilePath(agreed.release));
    }
    return agreed;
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
    agreement() {
      agreement ??= agreeOnRelease();
      return agreement;
    },
    profile: async () => (await discovery.agreement()).profile,
    card() {
      card ??= fetchCard();
      return card;
    },
  };
  return discovery;
}
