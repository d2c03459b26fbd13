/** Each shift pushes out four bits, so the hash is that of the last seven characters. */
export const SHORTEST_WORD = 7;
/** A prime. */
const SIEVE = 16_381;

function rolled(hash: number, text: string, place: number): number {
  return ((hash << 4) + text.charCodeAt(place)) & 0x0fffffff;
}

/** Finds which of many words a text holds, in one pass over it. No word may be shorter than seven characters. */
export function searchFor(words: Iterable<string>): (text: string) => string[] {
  const byEnding = new Map<number, string[]>();
  // Most places are ruled out by this, which is many times quicker to ask than the map.
  const possible = new Uint8Array(SIEVE);
  for (const word of words) {
    let hash = 0;
    for (let place = word.length - SHORTEST_WORD; place < word.length; place++) hash = rolled(hash, word, place);
    const alike = byEnding.get(hash) ?? [];
    byEnding.set(hash, alike);
    alike.push(word);
    possible[hash % SIEVE] = 1;
  }
  return (text) => {
    const found: string[] = [];
    let hash = 0;
    for (let place = 0; place < text.length; place++) {
      hash = rolled(hash, text, place);
      const alike = possible[hash % SIEVE] && byEnding.get(hash);
      if (alike) for (const word of alike) if (text.endsWith(word, place + 1)) found.push(word);
    }
    return found.length > 1 ? [...new Set(found)] : found;
  };
}
