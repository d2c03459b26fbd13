import { listAt, numberAt } from '../json.ts';

/** How many instruments a group of `allowed_combinations` takes. */
export function boundsOf(group: unknown): { min: number; max: number } {
  return { min: numberAt(group, 'min') ?? 0, max: numberAt(group, 'max') ?? 1 };
}

/** How many instruments can each have a place, by augmenting paths, so that no list makes the search explode. */
function mostPlaced(types: readonly unknown[], groups: readonly unknown[], room: (group: unknown) => number): number {
  const placed = groups.map((): unknown[] => []);
  function place(type: unknown, tried: Set<number>): boolean {
    return groups.some((group, index) => {
      const held = placed[index] ?? [];
      if (tried.has(index) || !listAt(group, 'types').includes(type)) return false;
      tried.add(index);
      const seat = held.length < room(group) ? held.length : held.findIndex((other) => place(other, tried));
      if (seat >= 0) held[seat] = type;
      return seat >= 0;
    });
  }
  return types.filter((type) => place(type, new Set())).length;
}

/**
 * Whether instruments of these types fit a combination [split-payments > Instrument Group]. If one assignment fills
 * every minimum and another places every instrument, a third does both (the Mendelsohn-Dulmage theorem).
 */
export function fitsCombination(types: readonly unknown[], groups: readonly unknown[]): boolean {
  const total = (bound: 'min' | 'max'): number => groups.reduce<number>((sum, one) => sum + boundsOf(one)[bound], 0);
  return (
    types.length <= total('max') &&
    mostPlaced(types, groups, (one) => boundsOf(one).max) === types.length &&
    mostPlaced(types, groups, (one) => boundsOf(one).min) === total('min')
  );
}
