import type { Clock } from '../http.ts';
import { records } from '../records.ts';
import type { HttpMessage } from './http-base.ts';
import { readSignature, type SignatureReading, type Trust } from './http-verify.ts';

const LIFETIME_MS = 60_000;

export interface ProfileCache<Profile> {
  get(url: string): Promise<Profile>;
  /** Takes a copy that was fetched some other way. */
  keep(url: string, profile: Profile): void;
  /** Reads a message's signature with the keys of the profile at `url`. */
  verify(url: string, message: HttpMessage): Promise<SignatureReading>;
}

/**
 * Keeps each profile for a minute. An unknown kid may mean a rotation, and has the profile fetched early, though not
 * twice from one origin within that minute [overview > Fetching].
 */
export function profileCache<Profile>(
  load: (url: string) => Promise<Profile>,
  trustOf: (profile: Profile) => Omit<Trust, 'now'>,
  clock: Clock,
): ProfileCache<Profile> {
  const copies = records<{ fetchedAt: number; profile: Promise<Profile> }>();
  const renewedAt = records<number>();

  function get(url: string): Promise<Profile> {
    const known = copies.get(url);
    if (known && clock() - known.fetchedAt < LIFETIME_MS) return known.profile;
    const profile = load(url);
    copies.set(url, { fetchedAt: clock(), profile });
    profile.catch(() => copies.delete(url));
    return profile;
  }

  async function read(url: string, message: HttpMessage): Promise<SignatureReading> {
    return readSignature(message, { ...trustOf(await get(url)), now: clock() });
  }

  return {
    get,
    keep(url, profile) {
      copies.set(url, { fetchedAt: clock(), profile: Promise.resolve(profile) });
    },
    async verify(url, message) {
      const reading = await read(url, message);
      if (reading.failure?.step !== 'key') return reading;
      const { origin } = new URL(url);
      if (clock() - (renewedAt.get(origin) ?? 0) >= LIFETIME_MS) {
        renewedAt.set(origin, clock());
        copies.delete(url);
      }
      return read(url, message);
    },
  };
}
