import { bodyLimit } from '@seamline/protocols/body-limit';
import { type HttpHeaders, isSuccess } from '@seamline/protocols/http';
import { parseJson, stringAt, withoutNulls } from '@seamline/protocols/json';
import { bearerIn, jwtParts } from '@seamline/protocols/oauth/wire';
import { businessClient } from '@seamline/protocols/ucp/client';
import { EMBEDDINGS, type Embedding } from '@seamline/protocols/ucp/embedded';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import type { Cart, Checkout } from '@seamline/protocols/ucp/model/schemas';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { platformProfilePath } from '@seamline/protocols/ucp/profile';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { type Context, Hono } from 'hono';
import { type Approval, approvalOf, changedAfterRead, headersOf, isPayable, isStillApproved } from '../approval.ts';
import { refusalIn } from '../backend.ts';
import { cardsFor } from '../cards.ts';
import { type CheckoutSummary, checkoutSummary } from '../checkout-summary.ts';
import { embeddedDocument, embeddedHeaders } from '../document.ts';
import { NotFound, ShopError, TRY_LATER } from '../errors.ts';
import type { PageOptions } from '../options.ts';
import { type Basket, basket } from '../summaries.ts';
import { CHANGED, CLOSED } from '../wording.ts';
import { completionFor, EMBEDDED_ACTION, type EmbeddedAction, updateFor } from './actions.ts';

/** The host gets a resource as the business wrote it, in the release of the session. The buyer is `shown` its summary. */
export interface FramedCheckout {
  checkout: Checkout;
  shown: CheckoutSummary;
  /** Absent while it cannot be paid. */
  approval?: Approval;
}

export interface FramedCart {
  cart: Cart;
  shown: Basket;
}

/** A buyer's token might change the answer. The business does not say whether another's checkout exists. */
class Locked extends ShopError {}

/** A checkout or cart as a host frames it: its `continue_url` with a version, and the actions behind its buttons. */
export function embeddedRoutes(options: PageOptions): Hono {
  const { url, businessProfileUrl, transport, binding, apiKey, cards, shopName } = options;
  const business = businessClient(businessProfileUrl, transport, { binding });
  const documentHeaders = embeddedHeaders(businessProfileUrl);
  // The frame has no picker of its own.
  const wallet = Object.fromEntries(Object.entries(cards).slice(0, 1));

  async function act(c: Context, { resource, query }: Embedding, asked: EmbeddedAction): Promise<object> {
    const [id, version] = [c.req.param('id'), c.req.query(query.version)];
    const release = SERVED_RELEASES.find((one) => one.version === version);
    if (!release) throw new ShopError(`This shop does not speak UCP ${version}.`);
    const token = bearerIn(c.req.header('authorization'));
    // A token is good only for the platform that it was issued to, so the shop calls in that one's name.
    const platform = (token && stringAt(jwtParts(token)?.claims, 'client_id')) || url + platformProfilePath(release);
    const headers = { ...(apiKey && { 'x-api-key': apiKey }), ...(token && { authorization: `Bearer ${token}` }) };

    const call = async ({ operation, body }: UcpRequest, own?: HttpHeaders): Promise<unknown> => {
      const request = { operation, id, body: release.writeRequest({ operation, id, body }) };
      const answer = await business.call(request, platform, { ...headers, ...own });
      if (isSuccess(answer.status) && !isErrorEnvelope(answer.body)) return answer.body;
      const refusal = refusalIn(answer);
      throw answer.status === 401 || (!token && refusal instanceof NotFound) ? new Locked(refusal.forPeople) : refusal;
    };
    // Not parsed, as in the shop itself. A cart has the members of a checkout that its actions read.
    const stateOf = (written: unknown): Checkout => release.readAnswer(withoutNulls(written)) as Checkout;
    const summaryOf = (state: Checkout): CheckoutSummary => checkoutSummary(state, cardsFor(state, wallet));
    const framed = (written: unknown): object => {
      const state = stateOf(written);
      if (resource === 'cart') return { cart: written, shown: basket(state) };
      const shown = summaryOf(state);
      return { checkout: written, shown, approval: isPayable(state) ? approvalOf(shown) : undefined };
    };

    const approved = asked.action === 'pay' ? headersOf(asked.approval) : undefined;
    const written = await call({ operation: `get_${resource}` }, approved?.read);
    const state = stateOf(written);
    if (asked.action === 'read' || CLOSED[state.status]) return framed(written);
    if (asked.action !== 'pay') return framed(await call(updateFor(asked, resource, state)));
    if (resource === 'cart' || !isStillApproved(summaryOf(state), asked.approval))
      return { ...framed(written), error: CHANGED };
    const paid = await call(completionFor(asked, cardsFor(state, wallet).card?.instrument), approved?.completion);
    if (!changedAfterRead(stateOf(paid))) return framed(paid);
    return { ...framed(await call({ operation: 'get_checkout' })), error: CHANGED };
  }

  const app = new Hono();
  for (const embedding of Object.values(EMBEDDINGS)) {
    const { resource, query } = embedding;
    app.get(`/${resource}/:id`, async (c, next) =>
      c.req.query(query.version) === undefined ? next() : c.html(embeddedDocument(shopName), 200, documentHeaders),
    );
    app.post(`/${resource}/:id`, bodyLimit({ maxSize: 64 * 1024 }), async (c) => {
      const { data: asked } = EMBEDDED_ACTION.safeParse(parseJson(await c.req.text()));
      // Another site cannot send this type without a preflight, which is never granted.
      if (!asked || c.req.header('content-type') !== 'application/json') return c.notFound();
      try {
        return c.json(await act(c, embedding, asked));
      } catch (error) {
        const reason = error instanceof ShopError ? error.forPeople : TRY_LATER;
        return c.json({ error: reason, locked: error instanceof Locked || undefined }, 400);
      }
    });
  }
  return app;
}
