import { PROFILE_HEADERS } from '@seamline/protocols/ucp/profile';
import { Hono } from 'hono';

export const ASSISTANT_PROFILE_PATH = '/profile.json';

/** The part of the assistant that others call. */
export function createPlatformApp(profile: object): Hono {
  return new Hono().get(ASSISTANT_PROFILE_PATH, (c) => c.body(JSON.stringify(profile), 200, PROFILE_HEADERS));
}
