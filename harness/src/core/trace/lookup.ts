/** The items under each key, in their order. Node 20 has no `Map.groupBy`. */
export function grouped<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** `findLast` and `find` by tick, for a reading that would otherwise search a list once for each exchange. */
export interface Timeline<Item> {
  lastBefore(tick: number): Item | undefined;
  firstAfter(tick: number): Item | undefined;
}

/** How many of the ticks lie below a tick. They have to be in ascending order. */
function countBelow(ticks: readonly number[], isBelow: (tick: number) => boolean): number {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBelow(ticks[middle] ?? 0)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function running(ticks: readonly number[], pick: (one: number, other: number) => number): number[] {
  const picked: number[] = [];
  for (const tick of ticks) picked.push(pick(tick, picked.at(-1) ?? tick));
  return picked;
}

/**
 * Exchanges need not end in the order in which they began. So the search runs over the earliest tick from each item
 * on, and over the latest up to it, which both ascend.
 */
export function timeline<Item>(items: readonly Item[], tickOf: (item: Item) => number): Timeline<Item> {
  const ticks = items.map(tickOf);
  const [earliest, latest] = [running(ticks.toReversed(), Math.min).reverse(), running(ticks, Math.max)];
  return {
    lastBefore: (tick) => items[countBelow(earliest, (one) => one < tick) - 1],
    firstAfter: (tick) => items[countBelow(latest, (one) => one <= tick)],
  };
}

/** A timeline for each key. */
export function timelines<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  tickOf: (item: Item) => number,
): Map<Key, Timeline<Item>> {
  return new Map([...grouped(items, keyOf)].map(([key, group]) => [key, timeline(group, tickOf)]));
}

export const startOf = ({ exchange }: { exchange: { start: number } }): number => exchange.start;
export const endOf = ({ exchange }: { exchange: { end: number } }): number => exchange.end;
