import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { platformProfile } from '@seamline/protocols/ucp/profile';
import { restRequest } from '@seamline/protocols/ucp/rest';
import { Agent, request } from 'undici';
import type { ShopDetails } from '../src/testbed/sample.ts';

const CONNECTIONS = 16;

/** What `serve.ts` prints. */
export interface Served {
  checkout: string;
  direct: Record<string, string>;
  shop: ShopDetails;
}

export interface UcpClient {
  /** A signed create and a signed completion, at the business under this origin. */
  buy(origin: string): Promise<void>;
  close(): Promise<void>;
}

/** A platform that publishes its profile, and buys from our business. */
export async function ucpClient({ direct, shop }: Served): Promise<UcpClient> {
  const key = generateSigningKey();
  const profile = JSON.stringify(platformProfile([CAPABILITY.checkout, CAPABILITY.fulfillment], [key.jwk]));
  const fields = { 'content-type': 'application/json', 'cache-control': 'public, max-age=600' };
  const platform = createServer((_, response) => response.writeHead(200, fields).end(profile)).listen(0, '127.0.0.1');
  await once(platform, 'listening');
  const profileUrl = `http://127.0.0.1:${(platform.address() as AddressInfo).port}/`;
  const dispatcher = new Agent({ connections: CONNECTIONS });

  async function call(origin: string, asked: UcpRequest): Promise<{ id: string; status: string }> {
    const { url, ...unsigned } = restRequest(asked, { endpoint: `${origin}/ucp`, profileUrl });
    const headers = { ...signedHeaders({ url, ...unsigned }, key), ...direct };
    return JSON.parse(await (await request(url, { ...unsigned, headers, dispatcher })).body.text());
  }

  const method = { type: 'shipping', destinations: [shop.address], groups: [{ selected_option_id: 'standard' }] };
  const basket = {
    line_items: [{ item: { id: shop.item }, quantity: 1 }],
    buyer: shop.buyer,
    fulfillment: { methods: [method] },
  };
  return {
    async buy(origin) {
      const { id } = await call(origin, { operation: 'create_checkout', body: basket });
      const body = { payment: { instruments: [shop.payment.approved] } };
      const paid = await call(origin, { operation: 'complete_checkout', id, body });
      if (paid.status !== 'completed') throw new Error(`A flow did not complete: ${JSON.stringify(paid)}`);
    },
    close() {
      platform.close();
      return dispatcher.destroy();
    },
  };
}

/** Buys over all connections for so long, and gives the number of flows. */
export async function flood(client: UcpClient, origin: string, milliseconds: number): Promise<number> {
  const until = performance.now() + milliseconds;
  let flows = 0;
  async function keepBuying(): Promise<void> {
    for (; performance.now() < until; flows++) await client.buy(origin);
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, keepBuying));
  return flows;
}
