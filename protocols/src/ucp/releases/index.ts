import { at, isObject, stringAt } from '../../json.ts';
import { JANUARY_11 } from './2026-01-11.ts';
import { JANUARY_23, JANUARY_23_MISDATED } from './2026-01-23.ts';
import { BASE_RELEASE } from './2026-04-08.ts';
import { AUGUST_25 } from './2026-08-25/index.ts';
import type { Release } from './release.ts';

export { BASE_RELEASE };

/** Every release that has a model, newest first. */
export const RELEASES: readonly Release[] = [AUGUST_25, BASE_RELEASE, JANUARY_23, JANUARY_11];

/** Those, and the shapes that go by the date of another. */
export const DIALECTS: readonly Release[] = [...RELEASES, JANUARY_23_MISDATED];

/** The releases that our own business and its agent speak, newest first. */
export const SERVED_RELEASES: readonly [Release, ...Release[]] = [AUGUST_25, BASE_RELEASE];

export function releaseDated(version: string | undefined): Release | undefined {
  return RELEASES.find((release) => release.version === version);
}

/** The release that a profile or an answer says that it is in, if that has a model. */
export function releaseOf(document: unknown): Release | undefined {
  const release = releaseDated(stringAt(document, 'ucp', 'version'));
  return release === JANUARY_11 && isObject(at(document, 'ucp', 'capabilities')) ? JANUARY_23_MISDATED : release;
}

/** Whether a document states a date before the first release, which can only be a slip. */
export function predatesUcp(document: unknown): boolean {
  return (stringAt(document, 'ucp', 'version') ?? JANUARY_11.version) < JANUARY_11.version;
}
