import { serializeDictionary } from 'structured-headers';
import { recurringDictionary } from '../structured-fields.ts';

export function ucpAgentHeader(profileUrl: string): string {
  return serializeDictionary({ profile: profileUrl });
}

/** The profile URL in a `UCP-Agent` header: an RFC 8941 dictionary whose `profile` is a string. */
export function profileUrlIn(header: string | undefined): string | undefined {
  const [value] = recurringDictionary(header)?.get('profile') ?? [];
  return typeof value === 'string' ? value : undefined;
}
