import { CONFIG_FORMAT } from '../../src/core/config/format.ts';
import { SAMPLE_SHOP } from '../../src/testbed/sample.ts';
import { bareServices } from '../services.ts';
import { type Mutant, type Start, tryMutants } from './score.ts';

const ORDER_ACTIONS = ['ship', 'deliver', 'refund'];

/** A probe of gated operations meets a shop that gates them, and every other probe an open one. */
const start: Start = async (probe) => {
  const gates = probe?.shop?.gates;
  const { urls, close } = await bareServices({ gates });
  const { message, buyers = {}, gated, ...shop } = SAMPLE_SHOP;
  const config = CONFIG_FORMAT.parse({
    targets: { checkout: urls.checkout, agent: urls.agent },
    shop: gated?.scopes.every((scope) => gates?.includes(scope)) ? { ...shop, gated } : shop,
    allow: { orders: true, message },
    buyers: Object.values(buyers),
    hooks: Object.fromEntries(
      ORDER_ACTIONS.map((action) => [action, { url: `/back-office/orders/\${order.id}`, with: { action } }]),
    ),
  });
  return { config, close };
};

/** @public The benchmark imports this from a bundle. */
export function tryOurMutants(ids: readonly string[]): Promise<Mutant[]> {
  return tryMutants(ids, start);
}
