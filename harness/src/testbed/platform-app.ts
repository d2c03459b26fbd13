import { PROFILE_HEADERS } from '@seamline/protocols/ucp/profile';
import { Hono } from 'hono';
import { VARIANT_PATH, variantAnswer } from './profile-variant.ts';

/** The part of the assistant that others call. */
export function createPlatformApp(profiles: ReadonlyMap<string, object>): Hono {
  return new Hono()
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
