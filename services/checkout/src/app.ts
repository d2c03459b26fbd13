import { MAX_BODY_BYTES } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { TRANSPORT_STATUS, TransportError } from '@seamline/protocols/ucp/errors';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { PROFILE_HEADERS } from '@seamline/protocols/ucp/profile';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { type Caller, type CheckoutOptions, openBusiness } from './business.ts';
import { idempotencyStore } from './idempotency.ts';
import { perform } from './operations.ts';
import { platformDirectory } from './platforms.ts';
import { profileOf, REST_PREFIX } from './profile.ts';

interface Answer {
  status: 200 | 201;
  body: string;
}

/** A UCP business over REST. */
export function createCheckoutApp(options: CheckoutOptions): Hono {
  const business = openBusiness(options);
  const profile = profileOf(options);
  const platformAt = platformDirectory(options, profile);
  const once = idempotencyStore<Answer>(options.clock);

  async function callerOf(c: Context): Promise<Caller> {
    const apiKey = c.req.header('x-api-key');
    const insider = apiKey === undefined ? undefined : options.apiKeys.get(apiKey);
    if (apiKey !== undefined && !insider) throw new TransportError('unauthenticated', 'Unknown API key.');
    return { ...(await platformAt(profileUrlIn(c.req.header('ucp-agent')))), insider };
  }

  async function serve(c: Context, operation: Operation): Promise<Response> {
    const caller = await callerOf(c);
    const id = c.req.param('id');
    const text = await c.req.text();
    const act = async (): Promise<Answer> => {
      const outcome = perform(business, caller, { operation, id, body: parseJson(text) });
      const created = operation.startsWith('create_') && outcome.ucp.status !== 'error';
      return { status: created ? 201 : 200, body: JSON.stringify(outcome) };
    };
    const key = OPERATIONS[operation].writes && c.req.header('idempotency-key');
    const { status, body } = await (key
      ? once(`${caller.profileUrl} ${operation} ${key}`, `${id} ${text}`, act)
      : act());
    return c.body(body, status, { 'content-type': 'application/json' });
  }

  const tooLarge = (): never => {
    throw new TransportError('request_too_large', `A request holds at most ${MAX_BODY_BYTES} bytes.`);
  };

  const app = new Hono();
  app.get(PROFILE_PATH, (c) => c.body(JSON.stringify(profile), 200, PROFILE_HEADERS));
  app.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }));
  for (const operation of OPERATION_NAMES) {
    app.on(OPERATIONS[operation].method, REST_PREFIX + OPERATIONS[operation].path, (c) => serve(c, operation));
  }
  app.notFound((c) => c.json({ code: 'not_found', content: `No such operation. See ${PROFILE_PATH}.` }, 404));
  app.onError((error, c) =>
    error instanceof TransportError
      ? c.json({ code: error.code, content: error.message }, TRANSPORT_STATUS[error.code])
      : c.json({ code: 'internal_error', content: error.message }, 500),
  );
  return app;
}
