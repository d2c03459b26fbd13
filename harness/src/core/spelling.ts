import { closest, distance } from 'fastest-levenshtein';

/** The known word that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  // In a name with folders the last part says most, and a near miss in it is often another thing altogether.
  const last = /\/([^/]{4,})$/.exec(word)?.[1];
  const alike = last === undefined ? [] : known.filter((one) => one.includes(last));
  const beside = alike.filter((one) => word.split('/').every((part) => one.includes(part)));
  if (alike.length > 0) return closest(word, beside.length > 0 ? beside : alike);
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
