import { bodyLimit } from '@seamline/protocols/body-limit';
import { isSuccess } from '@seamline/protocols/http';
import { at, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import { businessClient } from '@seamline/protocols/ucp/client';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import type { Operation } from '@seamline/protocols/ucp/operations';
import { platformProfilePath } from '@seamline/protocols/ucp/profile';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { shippingChoice, shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { Hono } from 'hono';
import * as z from 'zod';
import { ShopError } from '../backend.ts';
import { EMBEDDED_HEADERS, embeddedDocument } from '../document.ts';
import type { PageOptions } from '../options.ts';

const action = z.discriminatedUnion('action', [
  z.object({ action: z.literal('read') }),
  z.object({
    action: z.literal('deliver'),
    email: z.string(),
    street_address: z.string(),
    address_country: z.string(),
  }),
  z.object({ action: z.literal('ship'), option: z.string() }),
  z.object({ action: z.literal('pay'), total: z.int(), instruments: z.array(z.unknown()).optional() }),
]);

export type EmbeddedAction = z.infer<typeof action>;

/** The checkout as a host frames it: a `continue_url` with `ec_version`, and the actions behind its buttons. */
export function embeddedRoutes({ url, businessProfileUrl, transport, apiKey, cards }: PageOptions): Hono {
  const business = businessClient(businessProfileUrl, transport);

  async function act(id: string, version: string | undefined, asked: EmbeddedAction): Promise<unknown> {
    const release = SERVED_RELEASES.find((one) => one.version === version);
    if (!release) throw new ShopError(`This shop does not speak UCP ${version}.`);
    // The host gets each checkout as the business wrote it, in the release of the session.
    const call = async (operation: Operation, wanted?: object): Promise<unknown> => {
      const request = { operation, id, body: release.writeRequest({ operation, id, body: wanted }) };
      const headers = apiKey ? { 'x-api-key': apiKey } : undefined;
      const { status, body } = await business.call(request, url + platformProfilePath(release), headers);
      if (isSuccess(status) && !isErrorEnvelope(body)) return body;
      throw new ShopError(stringAt(body, 'messages', 0, 'content') ?? stringAt(body, 'content'));
    };
    const written = await call('get_checkout');
    const checkout = release.readAnswer(written);
    if (asked.action === 'read') return written;
    if (asked.action === 'ship') return call('update_checkout', shippingChoice(checkout, asked.option));
    if (asked.action === 'deliver') {
      const { action: _, email, ...address } = asked;
      const buyer = { ...Object(at(checkout, 'buyer')), email };
      return call('update_checkout', { ...unchangedUpdate(checkout), buyer, fulfillment: shipTo(checkout, address) });
    }
    // A total that has changed since the buyer saw it is shown, and not paid.
    const total = listAt(checkout, 'totals').find((entry) => at(entry, 'type') === 'total');
    if (at(total, 'amount') !== asked.total) return written;
    return call('complete_checkout', {
      payment: { instruments: asked.instruments ?? Object.values(cards).slice(0, 1) },
    });
  }

  return new Hono()
    .get('/checkout/:id', async (c, next) =>
      c.req.query('ec_version') === undefined ? next() : c.html(embeddedDocument(), 200, EMBEDDED_HEADERS),
    )
    .post('/checkout/:id', bodyLimit({ maxSize: 64 * 1024 }), async (c) => {
      const { data: asked } = action.safeParse(parseJson(await c.req.text()));
      // Another site cannot send this type without a preflight, which is never granted.
      if (!asked || c.req.header('content-type') !== 'application/json') return c.notFound();
      try {
        return c.json({ checkout: await act(c.req.param('id'), c.req.query('ec_version'), asked) });
      } catch (error) {
        return c.json({ error: error instanceof ShopError ? error.message : 'The checkout did not answer.' }, 400);
      }
    });
}
