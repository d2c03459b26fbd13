import { bodyLimit } from '@seamline/protocols/body-limit';
import { parseJson } from '@seamline/protocols/json';
import { CALLBACK_PATH } from '@seamline/protocols/oauth/names';
import { records } from '@seamline/protocols/records';
import { businessClient } from '@seamline/protocols/ucp/client';
import { PROFILE_HEADERS, platformProfile, platformProfiles } from '@seamline/protocols/ucp/profile';
import { type Context, Hono } from 'hono';
import { connectBackend } from './backend.ts';
import { type Boot, shopDocument, shopHeaders } from './document.ts';
import { embeddedRoutes } from './embedded/routes.ts';
import { ShopError, TRY_LATER } from './errors.ts';
import { INPUT_SCHEMAS, inputFor, isAction } from './inputs.ts';
import type { PageOptions } from './options.ts';
import { routeAt } from './route.ts';
import { attemptFor, createSignIn } from './sign-in.ts';
import { forget, perform } from './storefront.ts';
import type { Receipt, Shopping } from './visitor.ts';
import { openVisits, type Visit } from './visits.ts';

/** Where a sign-in returns to: a route of this shop, whatever the link says. */
function wayBack(asked = '/'): string {
  const { pathname = '/', search = '' } = URL.parse(asked, 'http://shop.invalid') ?? {};
  return routeAt(pathname).name === 'unknown' ? '/' : pathname + search;
}

/** The merchant's shop: one document, and the JSON actions that its buttons and tools call. */
export function createPageApp(options: PageOptions): Hono {
  // A token is good only under the profile that asked for it, so signing in and shopping go by one agreement.
  const preference = options.release && { preferred: options.release };
  const business = businessClient(options.businessProfileUrl, options.transport, {
    preference,
    binding: options.binding,
  });
  const backendFor = connectBackend(options, business);
  const signIn = createSignIn(options, business);
  const receipts = records<Receipt>();
  const visits = openVisits(options.cookieName);

  function inTurn<Result>(visit: Visit, work: (shopping: Shopping) => Promise<Result>): Promise<Result> {
    const result = visit.queue.then(async () => {
      const backend = backendFor(await signIn.headers(visit));
      return work({ visitor: visit, accountId: visit.session?.account.id, backend, options, receipts });
    });
    visit.queue = result.catch(() => undefined);
    return result;
  }

  function shop(c: Context, status: 200 | 400 | 404, setback?: Boot['setback']): Response {
    const { account } = visits.of(c).session ?? {};
    const boot = { shopName: options.shopName, headline: options.headline, schemas: INPUT_SCHEMAS, account, setback };
    return c.html(shopDocument(boot), status, shopHeaders(options.businessProfileUrl));
  }

  const app = new Hono();
  for (const [path, profile] of platformProfiles(platformProfile(options.capabilities))) {
    app.get(path, (c) => c.json(profile, 200, PROFILE_HEADERS));
  }
  app.route('/', embeddedRoutes(options));
  // A cart's continue_url: the visitor takes over what a platform has gathered.
  app.get('/cart/:id', (c) => {
    visits.of(c).cartId = c.req.param('id');
    return c.redirect('/cart');
  });
  app.get('/sign-in', (c) => {
    const path = wayBack(c.req.query('back'));
    return signIn.begin(visits.of(c), path).then(
      (url) => c.redirect(url),
      () => shop(c, 400, { error: 'This shop has no accounts to sign in to.', path }),
    );
  });
  app.get(CALLBACK_PATH, async (c) => {
    const callback = new URL(c.req.url);
    const visit = await visits.signIn(c, (login) => signIn.finish(login, callback)).catch(() => visits.of(c));
    const path = attemptFor(visit, callback)?.back ?? '/';
    return visit.session ? c.redirect(path) : shop(c, 400, { error: 'You were not signed in.', path });
  });
  app.post('/sign-out', async (c) => {
    const visit = visits.of(c);
    await inTurn(visit, forget);
    await signIn.end(visit);
    return c.redirect('/', 303);
  });
  app.post('/api/:action', bodyLimit({ maxSize: 64 * 1024 }), async (c) => {
    const name = c.req.param('action');
    // Another site cannot send this type without a preflight, which is never granted.
    if (!isAction(name) || c.req.header('content-type') !== 'application/json') return c.notFound();
    try {
      const [visit, input] = [visits.of(c), inputFor(name, parseJson(await c.req.text()))];
      const output = await inTurn(visit, (shopping) => perform(shopping, name, input));
      return c.json({ ...output, signed_in: visit.session?.account });
    } catch (error) {
      if (error instanceof ShopError) return c.json({ error: error.message, for_people: error.forPeople }, 400);
      return c.json(
        { error: "The shop's checkout gave no usable answer. Try again later.", for_people: TRY_LATER },
        502,
      );
    }
  });
  app.get('*', (c) => {
    if (routeAt(new URL(c.req.url).pathname).name !== 'unknown') return shop(c, 200);
    return c.req.header('accept')?.includes('text/html') ? shop(c, 404) : c.notFound();
  });
  return app;
}
