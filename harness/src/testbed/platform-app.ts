import { PROFILE_HEADERS } from '@seamline/protocols/ucp/profile';
import { Hono } from 'hono';
import { VARIANT_PATH, variantAnswer } from './profile-variant.ts';

export const ASSISTANT_PROFILE_PATH = '/profile.json';

/** The part of the assistant that others call. */
export function createPlatformApp(profile: object): Hono {
  return new Hono()
    .get(ASSISTANT_PROFILE_PATH, (c) => c.body(JSON.stringify(profile), 200, PROFILE_HEADERS))
    .get(VARIANT_PATH, (c) => {
      const { body, ...init } = variantAnswer(c.req.param('variant'), profile, ASSISTANT_PROFILE_PATH);
      return new Response(body, init);
    });
}
