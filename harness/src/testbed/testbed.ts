import type { Clock, Transport } from '@seamline/protocols/http';
import { retrying } from '@seamline/protocols/retry';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import { readKeySet, readSigningKey } from '../core/config/keys.ts';
import { DEFAULT_TIMEOUT_MS } from '../core/deadline.ts';
import type { Party } from '../core/parties.ts';
import { byParty, PARTIES } from '../core/parties.ts';
import { closedExchanges } from '../core/trace/nesting.ts';
import { confined } from '../net/confined.ts';
import { openNetwork } from '../net/network.ts';
import { createPause } from '../net/pause.ts';
import { createTap } from '../net/tap.ts';
import { createInjector } from './faults/injector.ts';
import { resigner } from './faults/resign.ts';
import { listenAll } from './listeners.ts';
import { detailsAt, SAMPLE_MERCHANT, shopIn } from './merchant/goods.ts';
import { serveMerchant } from './merchant/merchant.ts';
import { withVendorSite } from './merchant/vendor-site.ts';
import type { TestbedOptions } from './options.ts';
import { foreignUrls, outboundFilter, unlistedCard } from './outbound/filter.ts';
import { withWorkarounds } from './outbound/workarounds.ts';
import type { ActiveFaults, Credentials, Parties, Timing, Traffic } from './parts.ts';
import { createPlatformApp } from './platform/app.ts';
import { createPlatform } from './platform/platform.ts';
import { presentAssistant } from './platform/profiles.ts';
import { isPush, PUSH_ROUTE } from './platform/push-receiver.ts';
import { SAMPLE_AGENT, UNKNOWN_ITEM } from './sample.ts';
import { createScheduler } from './scheduler.ts';
import { recordTaps } from './taps.ts';
import { toolReader } from './target/mapping.ts';
import { canCallBack } from './target/profile-access.ts';
import { sharingDiscovery } from './target/transport.ts';

/** One isolated set of parties, with its own state, keys and clock. Code that uses it asks for the parts that it needs. */
export interface Testbed extends Parties, Traffic, Timing, Credentials, ActiveFaults {
  /** What our own checkout takes in place of a signature, if the config gives it keys. */
  apiKey?: string;
  close(): Promise<void>;
}

export async function startTestbed(options: TestbedOptions): Promise<Testbed> {
  const { target, faults = [], merchant = SAMPLE_MERCHANT, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const goods = shopIn(merchant, options.currency);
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
  const scheduler = createScheduler(clock);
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
    outbound:
      target && outboundFilter(target, isOurs, { key: assistantKey, profileUrls: [...presented.published.keys()] }),
    parties,
  });
  const releaseTaps = await (target && recordTaps(target, tap, isOurs, { ...options, faults }))?.catch(
    (error: unknown) => {
      for (const listener of Object.values(listeners)) listener.close();
      throw error;
    },
  );
  const send =
    target?.checkout && faults.length === 0
      ? withWorkarounds(tap.send, {
          withoutServices: (url) =>
            (presented.published.has(url) || url.startsWith(`${page.url}/`)) && canCallBack(target) && !target.hosted
              ? presented.variantUrl({ services: false }, releaseOf(target.agreed) ?? BASE_RELEASE)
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
  const shop = detailsAt(target, options.merchant);
  const platform = createPlatform({ businessProfileUrl, transport: hop('assistant', 'checkout'), clock });

  const holders = new Map<string, string>();
  assistant.serve(
    () => createPlatformApp(presented.served, platform.inbox),
    (request) => tap.send(isPush(request) ? PUSH_ROUTE : { from: 'checkout', to: 'assistant' }, request),
  );
  serveMerchant(
    listeners,
    { tap, hop, clock, pause, later: scheduler.later, keys, shop, goods, businessProfileUrl },
    options,
  );

  return {
    urls,
    target,
    cardUrl: target && unlistedCard(target, agent.url),
    businessProfileUrl,
    assistantProfileUrl: presented.url,
    variantUrl: presented.variantUrl,
    preference: presented.preference,
    shop,
    apiKey: target?.checkout ? undefined : merchant.apiKeys[0],
    faults,
    injections: injector.injections,
    holders,
    keys,
    pinnedKeys,
    platform,
    settle: scheduler.settle,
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
        { clock, pause, suspect: route.deliberate },
      )(request),
    trace: () => ({
      exchanges: closedExchanges(tap.exchanges),
      readers: options.catalogue.readers,
      decisions: [...tap.decisions],
      turns: [...tap.turns],
      holders,
      pinnedKeys,
      restricted: shop.restricted,
      agent: target?.agent ? target.config.agent : SAMPLE_AGENT,
      prices: target?.config.shop.prices ?? (target?.page ? undefined : (options.prices ?? 'net')),
      approvedCard: shop.payment.approved,
      declinedCard: shop.payment.declined,
      challengedCard: shop.payment.challenged,
      terms: shop,
      notForSale: [shop.outOfStockItem ?? [], UNKNOWN_ITEM].flat(),
      inStock: [shop.item ?? [], shop.otherItem ?? []].flat(),
      testCards: Object.values(shop.payment),
      published: presented.published,
      tunnel: own?.publicUrl ? { outer: urls.assistant, inner: assistant.url } : undefined,
      pagesUnseen: target?.checkout !== undefined,
      readTool: target && toolReader(target),
    }),
    async close() {
      scheduler.close();
      await releaseTaps?.();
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
