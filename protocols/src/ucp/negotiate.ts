import { at, type JsonObject, listAt, objectAt, stringAt } from '../json.ts';
import { releaseOf } from './releases/index.ts';

export interface Negotiated {
  version: string;
  parents: string[];
}

export type Intersection = ReadonlyMap<string, Negotiated>;

export function parentsOf(entry: unknown): string[] {
  return [at(entry, 'extends')].flat().filter((parent) => typeof parent === 'string');
}

/**
 * The capabilities that two registries share [overview > Intersection Algorithm].
 * It takes unparsed registries, because checks run it on documents that may be malformed.
 */
export function intersect(business: unknown, platform: unknown, byNameAlone = false): Intersection {
  const shared = new Map<string, Negotiated>();
  for (const name of Object.keys(objectAt(business))) {
    const offered = listAt(platform, name).map((entry) => stringAt(entry, 'version'));
    for (const entry of listAt(business, name)) {
      const version = stringAt(entry, 'version');
      const matches = byNameAlone ? offered.length > 0 : offered.includes(version);
      if (!version || !matches || version < (shared.get(name)?.version ?? '')) continue;
      shared.set(name, { version, parents: parentsOf(entry) });
    }
  }
  for (let size = -1; size !== shared.size; ) {
    size = shared.size;
    for (const [name, { parents }] of shared) {
      if (parents.length > 0 && !parents.some((parent) => shared.has(parent))) shared.delete(name);
    }
  }
  return shared;
}

/** The capabilities of a profile or an answer as a registry, which 2026-01-11 writes as a list of named entries. */
export function capabilitiesIn(document: unknown): JsonObject {
  const listed = at(document, 'ucp', 'capabilities');
  if (!Array.isArray(listed)) return objectAt(listed);
  return Object.fromEntries(listed.map((entry) => [stringAt(entry, 'name') ?? '', [entry]]));
}

/** The capabilities that two profiles share, by the rule of the business's release. */
export function negotiate(business: unknown, platform: unknown): Intersection {
  return intersect(capabilitiesIn(business), capabilitiesIn(platform), releaseOf(business)?.servesOlder);
}

/** A root capability with its negotiated extensions [overview > Response Capability Selection]. */
export function activeFor(root: string, shared: Intersection): Intersection {
  const active = new Map([...shared].filter(([name]) => name === root));
  for (const parent of active.keys()) {
    for (const [name, entry] of shared) if (entry.parents.includes(parent)) active.set(name, entry);
  }
  return active;
}
