import { readFileSync } from 'node:fs';
import type { ListedCheck } from '../core/check/check.ts';
import type { Fault } from '../core/faults/fault.ts';
import { packagePath } from '../core/paths.ts';

export type FaultKind = 'network' | 'lure' | 'own';

export interface Listing {
  checks: (Pick<ListedCheck, 'id' | 'level' | 'rule' | 'source' | 'advice'> & { faults: string[] })[];
  faults: (Pick<Fault, 'id' | 'summary' | 'culprit' | 'scenario'> &
    Partial<Pick<ListedCheck, 'level'>> & {
      check?: string;
      /** What a fault that proves no check is for. */
      kind?: FaultKind;
    })[];
}

export const LISTING_PATH = packagePath('harness/dist/catalogue.json');

export function readListing(): Listing {
  return JSON.parse(readFileSync(LISTING_PATH, 'utf8'));
}
