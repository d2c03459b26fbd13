import { trustedKeyUrls } from '@seamline/protocols/a2a/card-signature';
import { readCard } from '@seamline/protocols/a2a/card-verify';
import { A2A_VERSION } from '@seamline/protocols/a2a/names';
import { getJson, type HttpHeaders, isSuccess } from '@seamline/protocols/http';
import { isObject, type JsonObject, listAt, objectAt, parseJson } from '@seamline/protocols/json';
import { enveloped } from '@seamline/protocols/ucp/bare-profile';
import { endpointOf, platformProfilePath, serviceOffers } from '@seamline/protocols/ucp/profile';
import { type Agreement, agree } from '@seamline/protocols/ucp/releases/choose';
import { BASE_RELEASE } from '@seamline/protocols/ucp/releases/index';
import type { Safeguard } from '../core/faults/fault.ts';
import { Stop } from '../core/stop.ts';
import type { Route } from '../net/tap.ts';
import type { Credentials, Parties, Traffic } from '../testbed/parts.ts';
import type { OwnProfile } from './own-profile.ts';

const AGENT = { to: 'agent', protocol: 'a2a' } as const;

export interface Discovery {
  /** The release in which the assistant will call the business. */
  agreement(): Promise<Agreement>;
  /** The business's profile for that release. */
  profile(): Promise<JsonObject>;
  /** The Agent Card that the profile points to, once it has been verified. */
  card(): Promise<JsonObject>;
}

/** From the business's profile to its agent's card and keys. Each is fetched once. */
export function createDiscovery(
  testbed: Parties & Traffic & Credentials & OwnProfile,
  heeds: (safeguard: Safeguard) => boolean,
): Discovery {
  const { send, businessProfileUrl, cardUrl } = testbed;
  let agreement: Promise<Agreement> | undefined;
  let card: Promise<JsonObject> | undefined;

  async function fetchDocument(
    url: string,
    route: Omit<Route, 'from'>,
    headers?: HttpHeaders,
  ): Promise<{ document: JsonObject; text: string }> {
    const { status, body } = await send({ from: 'assistant', ...route }, getJson(url, headers));
    const document = parseJson(body);
    if (isSuccess(status) && isObject(document)) return { document, text: body };
    throw new Error(`${url} answered ${status}, and no JSON object as its ${route.operation}.`);
  }

  async function fetchProfile(url: string, looking?: boolean): Promise<JsonObject> {
    const { document } = await fetchDocument(url, { to: 'checkout', protocol: 'ucp', operation: 'profile', looking });
    testbed.platform.businesses.keep(url, document);
    return enveloped(document);
  }

  /** The keys at each `jku` on the card's own origin. No other is fetched. */
  async function fetchKeys(card: JsonObject, url: string): Promise<unknown[] | undefined> {
    const fetches = trustedKeyUrls(card, url).map((jku) =>
      fetchDocument(jku, { ...AGENT, operation: 'keys' }).catch(() => []),
    );
    const sets = (await Promise.all(fetches)).flat();
    return sets.length > 0 ? sets.flatMap(({ document }) => listAt(document, 'keys')) : undefined;
  }

  async function agreeOnRelease(looking: boolean): Promise<Agreement> {
    const { target, preference } = testbed;
    // Our own business's profile says nothing of an agent that sells for another.
    const unknown = target?.agent && !target.checkout && !(target.mocks && target.config.ports.checkout);
    const agreed = await agree(
      unknown && !looking
        ? { ucp: { version: (preference.pinned ?? BASE_RELEASE).version } }
        : await fetchProfile(businessProfileUrl, looking),
      (url) => fetchProfile(url, looking),
      preference,
    );
    const [first] = serviceOffers(agreed.profile);
    if (first && first.version !== agreed.release.version && !heeds('read-every-entry')) {
      throw new Stop(`The assistant gives up: the service is at ${first.version}.`);
    }
    const own = testbed.profile.url;
    if (own.startsWith(testbed.urls.assistant)) {
      testbed.profile.url = own.replace(platformProfilePath(BASE_RELEASE), platformProfilePath(agreed.release));
    }
    return agreed;
  }

  async function fetchCard(): Promise<JsonObject> {
    if (testbed.target?.cardless) return objectAt(testbed.target.agent?.document);
    const url = cardUrl ?? endpointOf(await discovery.profile(), 'a2a');
    if (!url) throw new Error("The business's profile offers no A2A endpoint.");
    const { document, text } = await fetchDocument(
      url,
      { ...AGENT, operation: 'card' },
      { 'a2a-version': A2A_VERSION },
    );
    const reading = await readCard(text, {
      keys: testbed.pinnedKeys ?? (await fetchKeys(document, url)),
      cardUrl: url,
    });
    if (reading.status === 'invalid' && heeds('verify-card')) {
      throw new Stop(`The assistant will not use the agent's card: ${reading.reason}.`);
    }
    return document;
  }

  const discovery: Discovery = {
    agreement() {
      agreement ??= agreeOnRelease(false);
      return agreement;
    },
    async profile() {
      agreement ??= agreeOnRelease(true);
      return (await agreement).profile;
    },
    card() {
      card ??= fetchCard();
      return card;
    },
  };
  return discovery;
}
