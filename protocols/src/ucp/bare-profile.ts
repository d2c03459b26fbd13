import { isObject, type JsonObject } from '../json.ts';

/**
 * Some businesses publish the members of `ucp` at the top of their profile. That fails the schema, but it is plain what
 * is meant, so a checker can report it, and a client can go on.
 */
export function enveloped<Document>(profile: Document): Document | JsonObject {
  const bare = isObject(profile) && profile.ucp === undefined && isObject(profile.services);
  return bare ? { ...profile, ucp: profile } : profile;
}
