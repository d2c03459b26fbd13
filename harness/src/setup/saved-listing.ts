import { readFileSync } from 'node:fs';
import type { Check } from '../core/check/check.ts';
import type { Fault } from '../core/faults/fault.ts';
import { packagePath } from '../core/paths.ts';

export interface Listing {
  checks: (Pick<Check, 'id' | 'level' | 'rule' | 'source' | 'advice'> & { faults: string[] })[];
  faults: (Pick<Fault, 'id' | 'summary' | 'culprit' | 'scenario'> &
    Partial<Pick<Check, 'level'>> & {
      check?: string;
      /** What a fault that proves no check is for. */
      kind?: 'network' | 'lure';
    })[];
}

export const LISTING_PATH = packagePath('harness/dist/catalogue.json');

export function readListing(): Listing {
  return JSON.parse(readFileSync(LISTING_PATH, 'utf8'));
}
