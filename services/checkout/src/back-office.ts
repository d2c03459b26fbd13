import { parseJson } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import { TransportError } from '@seamline/protocols/ucp/errors';
import { order } from '@seamline/protocols/ucp/model/order';
import { CAPABILITY, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { type Context, Hono } from 'hono';
import * as z from 'zod';
import type { Business } from './business.ts';
import { failureOf } from './failures.ts';
import { lenientPaths } from './lenient/rest.ts';
import { actOn, ORDER_ACTIONS } from './order-actions.ts';
import type { StoredOrder } from './orders.ts';
import { announce } from './webhooks.ts';

const portion = z.strictObject({ id: z.string(), quantity: z.int().min(1) });
const action = z.strictObject({
  action: z.enum(ORDER_ACTIONS),
  line_items: z.array(portion).min(1).max(2_000).optional(),
});
const history = order.pick({ fulfillment: true, adjustments: true });

async function bodyOf<Body>(c: Context, schema: z.ZodType<Body>): Promise<Body> {
  const parsed = schema.safeParse(parseJson(await c.req.text()));
  if (parsed.success) return parsed.data;
  throw new TransportError('invalid_request', firstProblem(parsed.error));
}

/** Stands in for the merchant's staff, since no UCP operation writes an order. Knowing the order's id is enough. */
export function backOfficeRoutes(business: Business): Hono {
  function change(
    c: Context,
    apply: (placed: StoredOrder['order']) => void,
    show = (placed: StoredOrder['order']): object => ({ id: placed.id }),
  ): Response {
    const stored = business.orders.get(c.req.param('id') ?? '');
    if (!stored) return c.json({ code: 'not_found', content: 'There is no such order.' }, 404);
    apply(stored.order);
    announce(business, stored);
    return c.json(show(stored.order));
  }

  const app = new Hono().onError((error) => {
    const { status, body } = failureOf(error);
    return Response.json(body, { status });
  });
  app.post('/back-office/orders/:id', async (c) => {
    const asked = await bodyOf(c, action);
    return change(c, (placed) => actOn(business, placed, asked.action, asked.line_items));
  });
  if (!business.lenient) return app;

  // The two routes by which the official conformance suite moves an order on.
  app.on('POST', lenientPaths('/testing/simulate-shipping/:id'), (c) =>
    c.req.header('simulation-secret') === 'seamline'
      ? change(c, (placed) => actOn(business, placed, 'ship'))
      : c.json({ code: 'forbidden', content: 'Send Simulation-Secret: seamline.' }, 403),
  );
  app.on('PUT', lenientPaths('/orders/:id'), async (c) => {
    const { data, error } = history.safeParse(parseJson(await c.req.text()));
    if (error) return c.json({ code: 'invalid_request', content: firstProblem(error) }, 422);
    const ucp = { version: UCP_VERSION, capabilities: { [CAPABILITY.order]: [{ version: UCP_VERSION }] } };
    return change(
      c,
      (placed) => Object.assign(placed, data),
      (placed) => ({ ucp, ...placed }),
    );
  });
  return app;
}
