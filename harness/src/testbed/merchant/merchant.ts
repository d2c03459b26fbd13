import { createHash, randomUUID } from 'node:crypto';
import { createAgentApp } from '@seamline/agent';
import { createCheckoutApp, type Shop } from '@seamline/checkout';
import { createPageApp } from '@seamline/page';
import { CARD_PATH } from '@seamline/protocols/a2a/names';
import type { Later, Transport } from '@seamline/protocols/http';
import { retrying } from '@seamline/protocols/retry';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import type { Party } from '../../core/parties.ts';
import type { Listener } from '../../net/listener.ts';
import type { TestbedOptions } from '../options.ts';
import { outsideCaller } from '../outbound/filter.ts';
import { PUSH_ROUTE } from '../platform/push-receiver.ts';
import type { Testbed } from '../testbed.ts';
import { serveIdentity } from './identity.ts';

interface Wiring extends Pick<Testbed, 'tap' | 'clock' | 'pause' | 'keys' | 'shop' | 'businessProfileUrl'> {
  hop(from: Party, to: Party): Transport;
  later: Later;
  goods: Shop;
}

function idSource(seed: number | string): (prefix: string) => string {
  let serial = 0;
  return (prefix) => `${prefix}_${createHash('sha256').update(`${seed} ${serial++}`).digest('hex').slice(0, 20)}`;
}

/** Serves the merchant's four parties, which call each other through the tap. */
export function serveMerchant(
  { page, agent, checkout, identity }: Record<Exclude<Party, 'assistant'>, Listener>,
  { tap, hop, clock, pause, later, keys, shop, goods, businessProfileUrl }: Wiring,
  options: TestbedOptions,
): void {
  const { target, transport: binding, merchant } = options;
  const extras = [...new Set([...(merchant?.extras ?? []), ...(options.extras ?? [])])];
  const patiently = (from: Party, to: Party): Transport => retrying(hop(from, to), { clock, pause });
  const apiKeys = { agent: randomUUID(), page: randomUUID() };
  const offered = [...DEFAULT_CAPABILITIES, CAPABILITY.ap2];
  const wait = (milliseconds: number): Promise<boolean> => pause(businessProfileUrl, milliseconds);
  const front = { shopName: goods.name, businessProfileUrl, binding, capabilities: DEFAULT_CAPABILITIES, wait };

  const linking = serveIdentity(identity, {
    shopName: goods.name,
    businessUrl: checkout.url,
    gates: options.gates,
    withProvider: extras.includes('identity-providers'),
    clock,
    hop,
  });
  page.serve(() =>
    createPageApp({
      ...front,
      url: page.url,
      headline: goods.headline,
      apiKey: apiKeys.page,
      // A profile of another release would make the page another platform, which may not read the assistant's orders.
      release: releaseOf(target?.agreed),
      cards: shop.payment,
      clock,
      cookieName: `visit_${new URL(page.url).port}`,
      transport: patiently('page', 'checkout'),
    }),
  );
  agent.serve(
    () =>
      createAgentApp({
        ...front,
        url: agent.url,
        capabilities: offered,
        apiKey: apiKeys.agent,
        key: keys.agent,
        clock,
        pushTransport: (request) => tap.send(PUSH_ROUTE, request),
        introspection: target?.checkout
          ? undefined
          : { ...linking, clientId: checkout.url, transport: patiently('agent', 'identity') },
        transport: patiently('agent', 'checkout'),
      }),
    hop('assistant', 'agent'),
  );
  checkout.serve(
    () =>
      createCheckoutApp({
        url: checkout.url,
        pageUrl: page.url,
        cardUrl: target?.agent?.url ?? agent.url + CARD_PATH,
        shop: goods,
        capabilities: offered,
        extras,
        key: keys.checkout,
        linking,
        lenient: options.lenient,
        refusesAnonymous: merchant?.refusesAnonymous,
        apiKeys: new Map([
          ...(merchant?.apiKeys ?? []).map((key) => [key, 'partner'] as const),
          [apiKeys.agent, 'agent'],
          [apiKeys.page, 'storefront'],
        ]),
        transport: hop('checkout', 'assistant'),
        clock,
        later,
        newId: idSource(options.seed ?? randomUUID()),
      }),
    (request, reader) =>
      hop(outsideCaller(target, tap.exchanges), 'checkout')(request, reader && { signal: reader.signal }),
  );
}
