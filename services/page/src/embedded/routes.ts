import { bodyLimit } from '@seamline/protocols/body-limit';
import { isSuccess } from '@seamline/protocols/http';
import { parseJson, stringAt } from '@seamline/protocols/json';
import { bearerIn, jwtParts } from '@seamline/protocols/oauth/wire';
import { businessClient } from '@seamline/protocols/ucp/client';
import { EMBEDDINGS, type Embedding } from '@seamline/protocols/ucp/embedded';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { platformProfilePath } from '@seamline/protocols/ucp/profile';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { type Context, Hono } from 'hono';
import { ShopError } from '../backend.ts';
import { EMBEDDED_HEADERS, embeddedDocument } from '../document.ts';
import type { PageOptions } from '../options.ts';
import { EMBEDDED_ACTION, type EmbeddedAction, requestFor } from './actions.ts';

/** A buyer's token might change the answer. The business does not say whether another's checkout exists. */
class Locked extends ShopError {}

/** A checkout or cart as a host frames it: its `continue_url` with a version, and the actions behind its buttons. */
export function embeddedRoutes({ url, businessProfileUrl, transport, binding, apiKey, cards }: PageOptions): Hono {
  const business = businessClient(businessProfileUrl, transport, { binding });

  async function act(c: Context, { resource, query }: Embedding, asked: EmbeddedAction): Promise<unknown> {
    const [id, version] = [c.req.param('id'), c.req.query(query.version)];
    const release = SERVED_RELEASES.find((one) => one.version === version);
    if (!release) throw new ShopError(`This shop does not speak UCP ${version}.`);
    const token = bearerIn(c.req.header('authorization'));
    // A token is good only for the platform that it was issued to, so the shop calls in that one's name.
    const platform = (token && stringAt(jwtParts(token)?.claims, 'client_id')) || url + platformProfilePath(release);
    const headers = { ...(apiKey && { 'x-api-key': apiKey }), ...(token && { authorization: `Bearer ${token}` }) };

    // The host gets each answer as the business wrote it, in the release of the session.
    const call = async ({ operation, body: wanted }: UcpRequest): Promise<unknown> => {
      const request = { operation, id, body: release.writeRequest({ operation, id, body: wanted }) };
      const { status, body } = await business.call(request, platform, headers);
      if (isSuccess(status) && !isErrorEnvelope(body)) return body;
      const locked = status === 401 || (!token && stringAt(body, 'messages', 0, 'code') === 'not_found');
      throw new (locked ? Locked : ShopError)(stringAt(body, 'messages', 0, 'content') ?? stringAt(body, 'content'));
    };
    const written = await call({ operation: `get_${resource}` });
    const request = requestFor(asked, resource, release.readAnswer(written), Object.values(cards)[0]);
    return request ? call(request) : written;
  }

  const app = new Hono();
  for (const embedding of Object.values(EMBEDDINGS)) {
    const { resource, query } = embedding;
    app.get(`/${resource}/:id`, async (c, next) =>
      c.req.query(query.version) === undefined ? next() : c.html(embeddedDocument(), 200, EMBEDDED_HEADERS),
    );
    app.post(`/${resource}/:id`, bodyLimit({ maxSize: 64 * 1024 }), async (c) => {
      const { data: asked } = EMBEDDED_ACTION.safeParse(parseJson(await c.req.text()));
      // Another site cannot send this type without a preflight, which is never granted.
      if (!asked || c.req.header('content-type') !== 'application/json') return c.notFound();
      try {
        return c.json({ [resource]: await act(c, embedding, asked) });
      } catch (error) {
        const reason = error instanceof ShopError ? error.message : 'The checkout did not answer.';
        return c.json({ error: reason, locked: error instanceof Locked || undefined }, 400);
      }
    });
  }
  return app;
}
