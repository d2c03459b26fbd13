import { Hono } from 'hono';
import { CONFIG_FORMAT } from '../../src/core/config/format.ts';
import { listen } from '../../src/net/listener.ts';
import { SAMPLE_MERCHANT } from '../../src/testbed/merchant/goods.ts';
import { SAMPLE_AGENT, SAMPLE_SHOP } from '../../src/testbed/sample.ts';
import { bareServices } from '../services.ts';
import { type Mutant, type Start, tryMutants } from './score.ts';

const ORDER_ACTIONS = ['ship', 'deliver', 'refund'];
const API_KEY = 'key-of-the-benchmark';

/** A probe of gated operations meets a shop that gates them, and every other probe an open one. */
const start: Start = async (probe) => {
  const gates = probe?.shop?.gates;
  const services = await bareServices({
    gates,
    extras: probe?.shop?.extras,
    merchant: { ...SAMPLE_MERCHANT, apiKeys: [API_KEY] },
  });
  const { urls } = services;
  const clockHook = await listen();
  clockHook.serve(() =>
    new Hono().post('/:seconds', (c) => {
      services.advanceClock(Date.now() + Number(c.req.param('seconds')) * 1000 - services.clock());
      return c.body(null, 204);
    }),
  );
  const { message, buyers = {}, gated, ...shop } = SAMPLE_SHOP;
  const config = CONFIG_FORMAT.parse({
    targets: { checkout: urls.checkout, agent: urls.agent },
    shop: gated?.scopes.every((scope) => gates?.includes(scope)) ? { ...shop, gated } : shop,
    agent: SAMPLE_AGENT,
    // With one key for both, the business could not tell two platforms apart in the other probes.
    headers: probe?.steps.some(({ needs }) => needs.includes('credential'))
      ? { [urls.checkout]: { 'x-api-key': API_KEY } }
      : {},
    allow: { orders: true, message },
    buyers: Object.values(buyers),
    hooks: {
      ...Object.fromEntries(
        ORDER_ACTIONS.map((action) => [action, { url: `/back-office/orders/\${order.id}`, with: { action } }]),
      ),
      clock: { url: `${clockHook.url}/\${clock.seconds}` },
    },
  });
  return { config, close: () => services.close().finally(clockHook.close) };
};

/** @public The benchmark imports this from a bundle. */
export function tryOurMutants(ids: readonly string[]): Promise<Mutant[]> {
  return tryMutants(ids, start);
}
