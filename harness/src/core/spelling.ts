import { closest, distance } from 'fastest-levenshtein';

/** The known word that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const best = closest(word.toLowerCase(), known);
  if (distance(word.toLowerCase(), best.toLowerCase()) <= Math.max(2, word.length / 3)) return best;
  return word.length > 2 ? known.find((one) => one.includes(word)) : undefined;
}

/** `Unknown step "page.cal". Did you mean "page.call"?` */
export function unknownWord(kind: string, word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  const choices =
    known.length <= 14 ? `Known: ${known.join(', ') || 'none'}.` : `The nearest is "${closest(word, known)}".`;
  return `Unknown ${kind} ${JSON.stringify(word)}. ${guess ? `Did you mean "${guess}"?` : choices}`;
}
