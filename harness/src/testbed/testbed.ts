import type { Extra } from '@seamline/checkout';
import type { Clock, HttpRequest, HttpResponse, Transport } from '@seamline/protocols/http';
import { retrying } from '@seamline/protocols/retry';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { generateSigningKey, type SigningKey } from '@seamline/protocols/signatures/keys';
import { type CapabilityName, PROFILE_PATH } from '@seamline/protocols/ucp/names';
import type { Preference } from '@seamline/protocols/ucp/releases/choose';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import type { Catalogue } from '../core/check/catalogue.ts';
import { readKeySet, readSigningKey } from '../core/config/keys.ts';
import { DEFAULT_TIMEOUT_MS } from '../core/deadline.ts';
import type { Fault, Injection } from '../core/faults/fault.ts';
import type { Party } from '../core/parties.ts';
import { byParty, PARTIES } from '../core/parties.ts';
import type { Trace } from '../core/trace/trace.ts';
import { confined } from '../net/confined.ts';
import { type Certificates, type Listener, listen } from '../net/listener.ts';
import { openNetwork } from '../net/network.ts';
import { createPause, type Pause } from '../net/pause.ts';
import { createTap, type Route, type Tap } from '../net/tap.ts';
import { createAgenda } from './agenda.ts';
import { border, foreignUrls, unlistedCard } from './border/border.ts';
import { withWorkarounds } from './border/workarounds.ts';
import { createInjector } from './faults/injector.ts';
import { resigner } from './faults/resign.ts';
import { serveMerchant } from './merchant/merchant.ts';
import { withVendorSite } from './merchant/vendor-site.ts';
import { createPlatformApp } from './platform/app.ts';
import { createPlatform, type Platform } from './platform/platform.ts';
import { variantUrl } from './platform/profile-variant.ts';
import { presentAssistant } from './platform/profiles.ts';
import { isPush, PUSH_ROUTE } from './platform/push-receiver.ts';
import { SAMPLE_SHOP, type ShopDetails } from './sample.ts';
import { toolReader } from './target/mapping.ts';
import { canCallBack } from './target/profile-access.ts';
import type { Target } from './target/target.ts';
import { sharingDiscovery } from './target/transport.ts';

export interface TestbedOptions {
  catalogue: Catalogue;
  currency?: string;
  /** The business serves clients that break the spec in known ways. */
  lenient?: boolean;
  /** The scopes whose operations the business keeps for signed-in buyers. */
  gates?: readonly string[];
  /** What the assistant's profile lists. */
  assistantCapabilities?: readonly CapabilityName[];
  /** The release that the assistant speaks, whatever the business serves. */
  release?: string;
  /** What the business's profile holds beyond the usual. */
  extras?: readonly Extra[];
  /** How our page and agent call a business that offers both. */
  transport?: 'rest' | 'mcp';
  faults?: readonly Fault[];
  /** Fixes the ids that the parties hand out. Without it they cannot be guessed. */
  seed?: number;
  ports?: Partial<Record<Party, number>>;
  /** Serves HTTPS. */
  tls?: Certificates;
  timeoutMs?: number;
  /** No request leaves for anything but the testbed's own parties. */
  confined?: boolean;
  /** The parties that are someone else's. */
  target?: Target;
  /** The only keys that may sign the agent's card. They default to those that the target's config names. */
  pinnedKeys?: readonly unknown[];
}

/** One isolated set of parties, with its own state, keys and clock. */
export interface Testbed {
  urls: Record<Party, string>;
  target?: Target;
  businessProfileUrl: string;
  /** Where the agent's card is, if the business's profile does not lead to it. */
  cardUrl?: string;
  /** What the assistant names in `UCP-Agent`. Agreeing on a release changes it. */
  assistantProfileUrl: string;
  preference: Preference;
  shop: ShopDetails;
  faults: readonly Fault[];
  injections: Injection[];
  /** The buyer behind each access token that the assistant has held. */
  holders: Map<string, string>;
  keys: Record<'assistant' | 'agent' | 'checkout', SigningKey>;
  pinnedKeys?: readonly unknown[];
  platform: Platform;
  /** Waits for what the parties do in the background and is due, such as the delivery of a webhook. */
  settle(): Promise<void>;
  tap: Tap;
  clock: Clock;
  timeoutMs: number;
  advanceClock(milliseconds: number): void;
  pause: Pause;
  /** Sends through the tap as a careful client does: again after a broken connection, a 429 or a 503. */
  send(route: Route, request: HttpRequest): Promise<HttpResponse>;
  /** The exchanges that have ended so far. */
  trace(): Trace;
  close(): Promise<void>;
}

async function listenAll(ports: TestbedOptions['ports'], tls?: Certificates): Promise<Record<Party, Listener>> {
  const listeners: Partial<Record<Party, Listener>> = {};
  try {
    for (const party of PARTIES) listeners[party] = await listen(ports?.[party], tls);
  } catch (error) {
    for (const listener of Object.values(listeners)) listener.close();
    throw error;
  }
  return listeners as Record<Party, Listener>;
}

export async function startTestbed(options: TestbedOptions): Promise<Testbed> {
  const { target, faults = [], timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { pinnedKeys: pinnedFile, assistant: own } = target?.config ?? {};
  const pinnedKeys = options.pinnedKeys ?? (pinnedFile ? readKeySet(pinnedFile) : undefined);
  const assistantKey = own?.key ? readSigningKey(own.key) : generateSigningKey();
  const listeners = await listenAll(options.ports ?? target?.config.ports, options.tls);
  const { page, agent, checkout, assistant } = listeners;
  const parties = new Map<string, Party>(PARTIES.map((party) => [listeners[party].url, party]));

  let offset = 0;
  const clock: Clock = () => Date.now() + offset;
  function advanceClock(milliseconds: number): void {
    offset += milliseconds;
  }
  const isOurs = (origin: string): boolean => parties.has(origin);
  const pause = createPause(isOurs, advanceClock, timeoutMs);
  const agenda = createAgenda(clock);
  const keys = { assistant: assistantKey, agent: generateSigningKey(), checkout: generateSigningKey() };
  const injector = createInjector(faults, resigner(keys));
  const network = openNetwork(isOurs, timeoutMs, target, options.tls?.ca);
  const outward = target ? sharingDiscovery(target, network.send) : network.send;
  const urls = { ...byParty(PARTIES, (party) => listeners[party].url), ...(target && foreignUrls(target)) };
  const presented = presentAssistant(urls.assistant, assistantKey, options);
  const tap = createTap({
    clock,
    pause,
    injector,
    labelOf: options.catalogue.labeller(),
    network: withVendorSite(options.confined ? confined(isOurs, outward) : outward),
    depart: target && border(target, isOurs, { key: assistantKey, profileUrls: [...presented.published.keys()] }),
    parties,
  });
  const send =
    target?.checkout && faults.length === 0
      ? withWorkarounds(tap.send, {
          withoutServices: (url) =>
            (presented.published.has(url) || url.startsWith(`${page.url}/`)) && canCallBack(target) && !target.hosted
              ? variantUrl(urls.assistant, { services: false }, releaseOf(target.agreed) ?? BASE_RELEASE)
              : undefined,
          signAgain: (request) =>
            isSigned(request) ? { ...request, headers: signedHeaders(request, assistantKey) } : request,
        })
      : tap.send;
  const hop =
    (from: Party, to: Party): Transport =>
    (request, reader) =>
      reader ? tap.send({ from, to }, request, reader) : send({ from, to }, request);

  const businessProfileUrl = target?.checkout?.url ?? checkout.url + PROFILE_PATH;
  const shop = target?.shop ?? SAMPLE_SHOP;
  const platform = createPlatform({ businessProfileUrl, transport: hop('assistant', 'checkout'), clock });

  const holders = new Map<string, string>();
  assistant.serve(
    () => createPlatformApp(presented.served, platform.inbox),
    (request) => tap.send(isPush(request) ? PUSH_ROUTE : { from: 'checkout', to: 'assistant' }, request),
  );
  serveMerchant(listeners, { tap, hop, clock, pause, later: agenda.later, keys, shop, businessProfileUrl }, options);

  return {
    urls,
    target,
    cardUrl: target && unlistedCard(target, agent.url),
    businessProfileUrl,
    assistantProfileUrl: presented.url,
    preference: presented.preference,
    shop,
    faults,
    injections: injector.injections,
    holders,
    keys,
    pinnedKeys,
    platform,
    settle: agenda.settle,
    tap,
    clock,
    timeoutMs,
    advanceClock,
    pause,
    send: (route, request) =>
      retrying(
        async (attempt) => {
          // Before the tap, so that the exchange's time is that at which it left.
          await target?.hosts.of(attempt.url).calm(timeoutMs);
          return send(route, attempt);
        },
        { clock, pause },
      )(request),
    trace: () => ({
      exchanges: tap.exchanges.filter(({ end }) => Number.isFinite(end)),
      readers: options.catalogue.readers,
      decisions: [...tap.decisions],
      turns: [...tap.turns],
      holders,
      pinnedKeys,
      restricted: shop.restricted,
      approvedCard: shop.payment.approved,
      inStock: [shop.item ?? [], shop.otherItem ?? []].flat(),
      testCards: Object.values(shop.payment),
      published: presented.published,
      readTool: target && toolReader(target),
    }),
    async close() {
      agenda.close();
      for (const listener of Object.values(listeners)) listener.close();
      await network.close();
    },
  };
}

export async function withTestbed<Result>(
  options: TestbedOptions,
  use: (testbed: Testbed) => Promise<Result>,
): Promise<Result> {
  const testbed = await startTestbed(options);
  return use(testbed).finally(testbed.close);
}
