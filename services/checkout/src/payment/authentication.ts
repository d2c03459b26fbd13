import { parametersIn } from '@seamline/protocols/oauth/wire';
import { BANK_ACTION, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { Hono } from 'hono';
import { type Action, raise, withdraw } from '../actions.ts';
import type { Business } from '../business.ts';
import type { Session } from '../checkouts.ts';
import { catchUp, reopen, resume } from '../closing.ts';
import { problem } from '../outcomes.ts';
import { SURFACE_HEADERS, surfacePage } from './surface.ts';

const CONTENT = {
  collection: "The bank checks the buyer's device.",
  challenge: 'The bank asks the buyer to confirm the payment.',
};

/** Asks the platform to load one of the bank's two surfaces for the session's instrument. */
export function askBank(business: Business, session: Session, step: keyof typeof BANK_ACTION): void {
  raise(business, session, (id) => ({
    type: BANK_ACTION[step],
    extension: NEW_CAPABILITY.authentication,
    content: CONTENT[step],
    config: { payment_instrument_id: session.instrument?.id, url: `${business.url}/bank/${session.id}/${id}` },
  }));
}

/** The collection leads to the challenge, and the buyer's answer to that decides the payment. */
function settle(business: Business, session: Session, { type }: Action, decision?: string): void {
  withdraw(session, type);
  const failure = problem('payment_failed', 'The buyer did not confirm the payment to the bank.', '$.payment');
  if (type === BANK_ACTION.collection) askBank(business, session, 'challenge');
  else if (decision === 'confirm') resume(business, session);
  else reopen(session, failure);
}

/** The bank's surfaces. A URL is good for as long as its Action is outstanding, and nobody can guess it. */
export function bankRoutes(business: Business): Hono {
  function outstanding({ checkout = '', id }: Record<string, string>): [Session?, Action?] {
    const session = business.sessions.get(checkout);
    if (session) catchUp(business, session);
    const types: string[] = Object.values(BANK_ACTION);
    return [session, session?.actions.find((action) => action.id === id && types.includes(action.type))];
  }

  return new Hono()
    .get('/bank/:checkout/:id', (c) => {
      const page = surfacePage(business.shop, c.req.param('id'), ...outstanding(c.req.param()));
      return c.html(page, 200, SURFACE_HEADERS);
    })
    .post('/bank/:checkout/:id/result', async (c) => {
      const { decision } = parametersIn(await c.req.text());
      const [session, action] = outstanding(c.req.param());
      if (session && action) settle(business, session, action, decision);
      return c.body(null, 204);
    });
}
