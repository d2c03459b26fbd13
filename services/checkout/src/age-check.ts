import { smallPage } from '@seamline/protocols/small-page';
import type { Capabilities } from '@seamline/protocols/ucp/model/profile';
import { CAPABILITY, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { raise, withdraw } from './actions.ts';
import type { Business, Caller } from './business.ts';
import type { Session } from './checkouts.ts';

/** An extension of the shop's own, and the one type of Action that it declares. */
const AGE_CHECK = 'example.seamline.age_check';
const SITE = 'https://seamline.example/age-check';

const config = { type: 'object', required: ['url'], properties: { url: { type: 'string' } } };

export const AGE_CHECK_SCHEMA = {
  $id: `${SITE}/schema.json`,
  name: AGE_CHECK,
  description: 'The buyer confirms their age on the page at config.url. Until then the checkout is not ready.',
  $defs: {
    [CAPABILITY.checkout]: {
      allOf: [
        { $ref: `https://ucp.dev/${AUGUST_25.version}/schemas/shopping/checkout.json` },
        {
          properties: {
            actions: { properties: { [AGE_CHECK]: { items: { required: ['config'], properties: { config } } } } },
          },
        },
      ],
    },
  },
};

export const AGE_CHECK_CAPABILITY: Capabilities = {
  [AGE_CHECK]: [{ version: UCP_VERSION, spec: SITE, schema: AGE_CHECK_SCHEMA.$id, extends: CAPABILITY.checkout }],
};

/** Asks for the buyer's age on a new checkout, if its platform can have that done. */
export function askForAge(business: Business, { negotiated, release }: Caller, session: Session): void {
  if (!negotiated.has(AGE_CHECK) || release.version < AUGUST_25.version) return;
  raise(business, session, (id) => ({
    type: AGE_CHECK,
    extension: AGE_CHECK,
    content: 'Confirm that you are 18 or older.',
    config: { url: `${business.url}/age-check/${session.id}/${id}` },
  }));
}

/** The Action's page. Its answer is the same for any ids, so that it tells nobody which checkouts exist. */
export function ageCheckRoutes({ sessions, extras, shop }: Business): Hono {
  if (!extras?.includes('actions')) return new Hono();
  const question = html`<p>${shop.name} can take this order only from an adult.</p>
<form method="post"><button>I am 18 or older</button></form>`;
  return new Hono()
    .get('/age-check/:checkout/:action', (c) => c.html(smallPage('Confirm your age', question)))
    .post('/age-check/:checkout/:action', (c) => {
      const session = sessions.get(c.req.param('checkout'));
      if (session?.actions.some(({ id }) => id === c.req.param('action'))) withdraw(session, AGE_CHECK);
      return c.html(smallPage('Thank you', html`<p>You can go back to your assistant.</p>`));
    });
}
