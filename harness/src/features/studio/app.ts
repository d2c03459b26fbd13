import { readFileSync } from 'node:fs';
import { parseJson } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getCookie, setCookie } from 'hono/cookie';
import { HTTPException } from 'hono/http-exception';
import { messageOf, UsageError } from '../../core/errors.ts';
import { packagePath } from '../../core/paths.ts';
import { viewerPage } from '../../report/reporters/viewer-page.ts';
import { redactText } from '../../report/secrets/redact.ts';
import type { TestbedOptions } from '../../testbed/options.ts';
import { ACTIONS, type Action } from './actions.ts';
import { type Offer, offerOf } from './offer.ts';
import type { Seats } from './seats.ts';
import type { StudioState } from './state.ts';
import { viewOf } from './view.ts';

const MOST_BYTES = 64 * 1024;
const LONGEST_WAIT_MS = 25_000;

export interface StudioOptions {
  port: number;
  /** The names under which the studio may be asked for. */
  hostnames: readonly string[];
  state: StudioState;
  /** With these, everybody has a studio of their own instead. */
  seats?: Seats;
  /** What the testbeds are like that browsers are shown. */
  played: TestbedOptions;
}

/** Keeps out other sites' pages, and a name that was pointed at this machine (DNS rebinding). */
function ownOriginOnly(hosts: ReadonlySet<string>): MiddlewareHandler {
  return async (c, next) => {
    const { host = '', origin, 'sec-fetch-site': site = 'none' } = c.req.header();
    if (!hosts.has(host.toLowerCase())) return c.text('The studio does not answer to this host name.', 403);
    const followsLink = c.req.method === 'GET' && c.req.path === '/' && origin === undefined;
    const own = ['same-origin', 'none'].includes(site) && (origin === undefined || origin === `http://${host}`);
    if (!own && !followsLink) return c.text('The studio does not answer to other origins.', 403);
    // A form cannot send this type, and a script on another origin only after a preflight.
    if (c.req.method === 'POST' && c.req.header('content-type') !== 'application/json')
      return c.text('Send application/json.', 415);
    c.header('cache-control', 'no-store');
    c.header('x-frame-options', 'DENY');
    c.header('x-content-type-options', 'nosniff');
    return next();
  };
}

export function createStudioApp({ port, hostnames, state: shared, seats, played }: StudioOptions): Hono {
  // Cookies cross ports.
  const cookie = `seat_${port}`;
  const actions = new Map<string, Action<unknown, unknown>>(Object.entries(ACTIONS));
  let offered: Offer | undefined;
  // A lesson puts our parties in the place of the team's for a while.
  const { urls, target } = shared.session.testbed;

  async function stateOf(c: Context): Promise<StudioState> {
    const state = seats ? await seats.stateOf(getCookie(c, cookie)) : shared;
    if (state) return state;
    throw new HTTPException(401, { message: 'Your seat had expired. Try again, on a new testbed.' });
  }

  return new Hono()
    .use(ownOriginOnly(new Set(hostnames.map((name) => new URL(`http://${name}:${port}`).host))))
    .use(
      bodyLimit({ maxSize: MOST_BYTES, onError: (c) => c.text(`A request holds at most ${MOST_BYTES} bytes.`, 413) }),
    )
    .get('/', (c) => {
      // The shop's cookie reaches its frame only from a page on the same site.
      if (!seats && new URL(c.req.url).hostname === 'localhost') return c.redirect(`http://127.0.0.1:${port}/`);
      const allow = {
        'connect-src': "'self'",
        'worker-src': "'self'",
        'frame-src': seats || target?.page ? "'none'" : urls.page,
      };
      return c.html(
        [...viewerPage({ entry: 'studio', title: 'Seamline studio', allow, protocols: shared.catalogue.titles })].join(
          '',
        ),
      );
    })
    .get('/api/catalogue', (c) => {
      offered ??= offerOf(played);
      return c.json(offered);
    })
    .get('/api/lessons', async (c) => c.json((await import('./workshop/lessons.ts')).lessons()))
    .get('/check-runner.js', (c) =>
      c.body(readFileSync(packagePath('harness/dist/viewer/check-runner.js'), 'utf8'), 200, {
        'content-type': 'text/javascript',
        // A worker has a policy of its own. This one may evaluate the learner's check, and load or send nothing.
        'content-security-policy': "default-src 'none'; script-src 'unsafe-eval'",
      }),
    )
    .get('/api/view', async (c) => {
      const state = await stateOf(c);
      // The answer waits for a change, so a slow browser gets fewer views and never a backlog.
      if (c.req.query('after') === String(state.version)) await state.change(AbortSignal.timeout(LONGEST_WAIT_MS));
      // The seat may have expired meanwhile.
      const now = await stateOf(c);
      return c.req.query('after') === String(now.version) ? c.body(null, 204) : c.json(await viewOf(now));
    })
    .post('/api/seat', async (c) => {
      if (seats && !(await seats.stateOf(getCookie(c, cookie))))
        setCookie(c, cookie, await seats.take(), { httpOnly: true, sameSite: 'Strict' });
      return c.json({});
    })
    .post('/api/:action', async (c) => {
      const action = actions.get(c.req.param('action'));
      if (!action) return c.notFound();
      const state = await stateOf(c);
      const input = action.input.safeParse(parseJson(await c.req.text()));
      if (!input.success) throw new UsageError(firstProblem(input.error));
      return c.json((await action.perform(state, input.data)) ?? {});
    })
    .onError((error, c) => {
      const status = error instanceof HTTPException ? error.status : error instanceof UsageError ? 400 : 500;
      return c.text(redactText(messageOf(error)), status);
    });
}
