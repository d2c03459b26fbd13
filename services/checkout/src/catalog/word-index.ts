import type { Item, Listing } from '../inventory.ts';

interface WordIndex {
  items: Item[];
  /** The places in `items` of those that hold each word. */
  places: Map<string, number[]>;
  /** In order, so that those which begin alike stand together. */
  sorted: string[];
}

const indexes = new WeakMap<Listing, WordIndex>();

function words(text: string): Set<string> {
  const plain = text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return new Set(plain.match(/[\p{L}\p{N}]+/gu));
}

function indexOf(listing: Listing): WordIndex {
  const known = indexes.get(listing);
  if (known) return known;
  const items = [...listing.items.values()];
  const places = new Map<string, number[]>();
  for (const [place, { title, description = '', product }] of items.entries()) {
    for (const word of words(`${title} ${description} ${product.description} ${product.category ?? ''}`)) {
      if (!places.get(word)?.push(place)) places.set(word, [place]);
    }
  }
  const index = { items, places, sorted: [...places.keys()].sort() };
  indexes.set(listing, index);
  return index;
}

/** The places of the items with a word that begins with this one, or is its singular. */
function placesOf({ places, sorted }: WordIndex, word: string): Set<number> {
  let [first, end] = [0, sorted.length];
  while (first < end) {
    const middle = (first + end) >> 1;
    if ((sorted[middle] ?? '') < word) first = middle + 1;
    else end = middle;
  }
  while (sorted[end]?.startsWith(word)) end++;
  return new Set([word.replace(/s$/, ''), ...sorted.slice(first, end)].flatMap((one) => places.get(one) ?? []));
}

/** The items that mention every word of a query, in the shop's order. */
export function itemsMentioning(listing: Listing, query: string): Iterable<Item> {
  const [first, ...others] = words(query);
  if (first === undefined) return listing.items.values();
  const index = indexOf(listing);
  let found = [...placesOf(index, first)];
  for (const word of others) {
    if (found.length === 0) break;
    const places = placesOf(index, word);
    found = found.filter((place) => places.has(place));
  }
  return found.sort((a, b) => a - b).flatMap((place) => index.items[place] ?? []);
}
