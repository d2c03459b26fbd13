import { randomUUID } from 'node:crypto';
import { bodyLimit } from '@seamline/protocols/body-limit';
import { parseJson, stringAt } from '@seamline/protocols/json';
import { CALLBACK_PATH } from '@seamline/protocols/oauth/names';
import { records } from '@seamline/protocols/records';
import { firstProblem } from '@seamline/protocols/shape';
import { businessClient } from '@seamline/protocols/ucp/client';
import { PROFILE_HEADERS, platformProfile, platformProfiles } from '@seamline/protocols/ucp/profile';
import { type Context, Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { connectBackend, ShopError } from './backend.ts';
import { DOCUMENT_HEADERS, shopDocument } from './document.ts';
import { embeddedRoutes } from './embedded/routes.ts';
import { type Action, INPUT_SCHEMAS, INPUTS, type Input, isAction } from './inputs.ts';
import type { PageOptions } from './options.ts';
import { createSignIn, type Login } from './sign-in.ts';
import { openStorefront, type Visitor } from './storefront.ts';

const ROUTES = ['/', '/products/:id', '/cart', '/checkout', '/checkout/:id', '/orders/:id', '/terms'];

interface Visit extends Visitor, Login {
  /** Tool calls overlap, and two changes of one cart must not. */
  queue: Promise<unknown>;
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
  const placedByHand = records<true>();
  const visits = records<Visit>();
  const cards = Object.entries(options.cards).map(([name, card]) => ({
    name,
    label: `Card ending ${stringAt(card, 'display', 'last_digits') ?? '····'} (${name})`,
  }));

  function visitOf(c: Context): Visit {
    return visits.get(getCookie(c, options.cookieName) ?? '') ?? underNewCookie(c, { queue: Promise.resolve() });
  }

  function underNewCookie(c: Context, visit: Visit): Visit {
    const id = randomUUID();
    visits.set(id, visit);
    setCookie(c, options.cookieName, id, { httpOnly: true, sameSite: 'Lax' });
    return visit;
  }

  function act<Name extends Action>(name: Name, visit: Visit, body: unknown): Promise<object> {
    const input = INPUTS[name].safeParse(body);
    if (!input.success) throw new ShopError(firstProblem(input.error));
    const result = visit.queue.then(async () => {
      const storefront = openStorefront(options, backendFor(await signIn.headers(visit)), placedByHand);
      // TypeScript does not follow `Name` through `safeParse`.
      return { ...(await storefront[name](visit, input.data as Input<Name>)), signed_in: visit.session?.account };
    });
    visit.queue = result.catch(() => undefined);
    return result;
  }

  function shop(c: Context, error?: string): Response {
    const boot = {
      shopName: options.shopName,
      cards,
      schemas: INPUT_SCHEMAS,
      account: visitOf(c).session?.account,
      error,
    };
    return c.html(shopDocument(boot), error ? 400 : 200, DOCUMENT_HEADERS);
  }

  const app = new Hono();
  for (const [path, profile] of platformProfiles(platformProfile(options.capabilities))) {
    app.get(path, (c) => c.json(profile, 200, PROFILE_HEADERS));
  }
  app.route('/', embeddedRoutes(options));
  // A cart's continue_url: the visitor takes over what a platform has gathered.
  app.get('/cart/:id', (c) => {
    visitOf(c).cartId = c.req.param('id');
    return c.redirect('/cart');
  });
  app.on('GET', ROUTES, (c) => shop(c));
  app.get('/sign-in', (c) =>
    signIn.begin(visitOf(c)).then(
      (url) => c.redirect(url),
      () => shop(c, 'This shop has no accounts to sign in to.'),
    ),
  );
  app.get(CALLBACK_PATH, async (c) => {
    const visit = visitOf(c);
    try {
      await signIn.finish(visit, new URL(c.req.url));
    } catch {
      return shop(c, 'You were not signed in.');
    }
    // A cookie that somebody planted before the sign-in must not share in it.
    visits.delete(getCookie(c, options.cookieName) ?? '');
    underNewCookie(c, visit);
    return c.redirect('/');
  });
  app.post('/sign-out', async (c) => {
    const visit = visitOf(c);
    visit.cartId = undefined;
    await signIn.end(visit);
    return c.redirect('/', 303);
  });
  app.post('/api/:action', bodyLimit({ maxSize: 64 * 1024 }), async (c) => {
    const name = c.req.param('action');
    // Another site cannot send this type without a preflight, which is never granted.
    if (!isAction(name) || c.req.header('content-type') !== 'application/json') return c.notFound();
    try {
      return c.json(await act(name, visitOf(c), parseJson(await c.req.text())));
    } catch (error) {
      if (error instanceof ShopError) return c.json({ error: error.message }, 400);
      return c.json({ error: "The shop's checkout gave no usable answer. Try again later." }, 502);
    }
  });
  return app;
}
