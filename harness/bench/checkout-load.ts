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
import { bundled, type Row, row, started } from './measure.ts';

const CONNECTIONS = 16;
const WARM_UP_MS = 2000;
const MEASURED_MS = 5000;

/** Signed creates and completions against our business in a process of its own, which verifies, validates and signs. */
export async function checkoutLoad(peerFlows: number | undefined): Promise<Row[]> {
  const { server, line } = await started([await bundled('serve')]);
  const { checkout, direct, shop } = JSON.parse(line);
  const key = generateSigningKey();
  const profile = JSON.stringify(platformProfile([CAPABILITY.checkout, CAPABILITY.fulfillment], [key.jwk]));
  const platform = createServer((_, response) => response.end(profile)).listen(0, '127.0.0.1');
  await once(platform, 'listening');
  const caller = {
    endpoint: `${checkout}/ucp`,
    profileUrl: `http://127.0.0.1:${(platform.address() as AddressInfo).port}/`,
  };
  const dispatcher = new Agent({ connections: CONNECTIONS });

  async function call(asked: UcpRequest): Promise<{ id: string; status: string }> {
    const { url, ...unsigned } = restRequest(asked, caller);
    const headers = { ...signedHeaders({ url, ...unsigned }, key), ...direct };
    return JSON.parse(await (await request(url, { ...unsigned, headers, dispatcher })).body.text());
  }

  const method = { type: 'shipping', destinations: [shop.address], groups: [{ selected_option_id: 'standard' }] };
  const basket = {
    line_items: [{ item: { id: shop.item }, quantity: 1 }],
    buyer: shop.buyer,
    fulfillment: { methods: [method] },
  };
  const from = performance.now() + WARM_UP_MS;
  let flows = 0;
  async function buy(): Promise<void> {
    while (performance.now() < from + MEASURED_MS) {
      const { id } = await call({ operation: 'create_checkout', body: basket });
      const paid = await call({
        operation: 'complete_checkout',
        id,
        body: { payment: { instruments: [shop.payment.approved] } },
      });
      if (paid.status !== 'completed') throw new Error(`A flow did not complete: ${JSON.stringify(paid)}`);
      if (performance.now() > from) flows += 1;
    }
  }

  try {
    await Promise.all(Array.from({ length: CONNECTIONS }, buy));
  } finally {
    server.kill();
    platform.close();
    await dispatcher.destroy();
  }
  return [row('checkout-load', flows / ((performance.now() - from) / 1000), peerFlows, 'times as fast', 'flows/s')];
}
