import { TRANSPORT_STATUS, TransportError } from '@seamline/protocols/ucp/errors';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { PROFILE_HEADERS } from '@seamline/protocols/ucp/profile';
import { Hono } from 'hono';
import { type Inbox, WEBHOOK_PATH } from './inbox.ts';
import { VARIANT_PATH, variantAnswer } from './profile-variant.ts';
import { pushReceiver } from './push-receiver.ts';

/** The part of the assistant that others call. */
export function createPlatformApp(profiles: ReadonlyMap<string, object>, inbox: Inbox): Hono {
  return new Hono()
    .route('/', pushReceiver())
    .post(WEBHOOK_PATH, async (c) => {
      try {
        await inbox.receive({ method: 'POST', url: c.req.url, headers: c.req.header(), body: await c.req.text() });
        return c.json({ ucp: { version: UCP_VERSION } });
      } catch (error) {
        if (!(error instanceof TransportError)) throw error;
        return c.json({ code: error.code, content: error.message }, TRANSPORT_STATUS[error.code]);
      }
    })
    .get('/:file{profile.*\\.json}', (c) => {
      const profile = profiles.get(c.req.path);
      return profile ? c.json(profile, 200, PROFILE_HEADERS) : c.notFound();
    })
    .get(VARIANT_PATH, (c) => {
      const path = `/${c.req.param('file')}`;
      const { body, ...init } = variantAnswer(c.req.param('variant'), profiles.get(path) ?? {}, path);
      return new Response(body, init);
    });
}
