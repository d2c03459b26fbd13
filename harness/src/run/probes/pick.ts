import * as z from 'zod';

export const pick = z.int().min(0).optional().describe('Sends only the request at this place, counting round');

export function picked<Item>(all: readonly Item[], place: number | undefined): Item[] {
  return place === undefined ? [...all] : all.filter((_, index) => index === place % all.length);
}
