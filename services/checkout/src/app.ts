import { bodyLimit } from '@seamline/protocols/body-limit';
import { type HttpRequest, MAX_BODY_BYTES } from '@seamline/protocols/http';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import { PROFILE_HEADERS } from '@seamline/protocols/ucp/profile';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { type Context, Hono } from 'hono';
import { ageCheckRoutes } from './age-check.ts';
import { backOfficeRoutes } from './back-office.ts';
import type { Binding } from './bindings/binding.ts';
import { restBinding } from './bindings/rest.ts';
import { type CheckoutOptions, openBusiness } from './business.ts';
import { entryTo } from './entry.ts';
import { linkingRoutes } from './identity.ts';
import { lenientPaths, lenientRest } from './lenient/rest.ts';
import { newRoutes } from './new-capabilities.ts';
import { MCP_PATH, profileIn, profileOf, profilePath, REST_PREFIX } from './profile.ts';

/** A UCP business. */
export function createCheckoutApp(options: CheckoutOptions): Hono {
  const profile = profileOf(options);
  const business = openBusiness(options, profile);
  const enter = entryTo(business);

  /** Every request to a binding comes in here, and every answer leaves here. */
  async function serve(c: Context, binding: Binding): Promise<Response> {
    const { method, url } = c.req;
    const http: HttpRequest = { method, url, headers: c.req.header(), body: (await c.req.text()) || undefined };
    const reply = await binding(http);
    const signs = reply.operation === 'complete_checkout' || reply.operation === 'get_order';
    const headers = signs ? signedHeaders(reply, business.key) : reply.headers;
    return new Response(reply.body || null, { status: reply.status, headers });
  }

  const tooLarge = { code: 'request_too_large', content: `A request holds at most ${MAX_BODY_BYTES} bytes.` };

  const app = new Hono();
  for (const release of SERVED_RELEASES) {
    app.get(profilePath(release), (c) => c.json(profileIn(release, profile, options), 200, PROFILE_HEADERS));
  }
  app.route('/', linkingRoutes(options));
  app.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => c.json(tooLarge, 400) }));
  for (const operation of OPERATION_NAMES) {
    const { method, path } = OPERATIONS[operation];
    const paths = options.lenient && operation === 'get_order' ? lenientPaths(path) : [REST_PREFIX + path];
    app.on(method, paths, (c) => {
      const strict = restBinding(enter, { operation, id: c.req.param('id') });
      return serve(c, options.lenient ? lenientRest(strict) : strict);
    });
  }
  app.route('/', backOfficeRoutes(business));
  app.route('/', newRoutes(business));
  app.route('/', ageCheckRoutes(business));
  // The SDK is slow to load, and most runs never need it.
  let mcp: Promise<Binding> | undefined;
  app.post(MCP_PATH, async (c) => {
    mcp ??= import('./bindings/mcp.ts').then(({ mcpBinding }) => mcpBinding(enter, business));
    return serve(c, await mcp);
  });
  app.all(MCP_PATH, (c) => c.body(null, 405, { allow: 'POST' }));
  app.notFound((c) => c.json({ code: 'not_found', content: `No such operation. See ${PROFILE_PATH}.` }, 404));
  return app;
}
