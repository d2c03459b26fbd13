import { type JsonPath, walk } from '@seamline/protocols/json';
import type { Breach } from './breaches.ts';

/** What became of a request with breaches in it. `stop` ends the search. */
export type Outcome = 'taken' | 'stop' | { refusal: unknown };

/** Of a breach, how many steps of its path a refusal names. */
type Depths = Map<Breach, number>;

function startsWith(path: JsonPath, start: JsonPath): boolean {
  return start.every((key, place) => key === path[place]);
}

/**
 * As many as fit into one request: none inside another, none in another alternative of a union, none that another
 * `disguises`, and no two that a refusal would name alike.
 */
export function together(breaches: readonly Breach[], depths: Depths = new Map()): Breach[] {
  const covers = (one: Breach, other: Breach): boolean =>
    startsWith(other.path, one.path.slice(0, depths.get(one))) ||
    (one.disguises === true && !other.disguises && startsWith(other.path, one.path.slice(0, -1)));
  const fits = (one: Breach, other: Breach): boolean => {
    const fork = one.way.find((step, place) => step !== other.way[place]);
    return typeof fork === 'string' && !covers(one, other) && !covers(other, one);
  };
  const chosen: Breach[] = [];
  // The deepest come first, since one breach of an object would keep out those of all its members.
  for (const one of breaches.toSorted((a, b) => b.path.length - a.path.length))
    if (chosen.every((other) => fits(one, other))) chosen.push(one);
  return chosen;
}

/** The breaches that a refusal names, or a member around them, in whichever notation: `a.b[0]`, `/a/b/0` or a list of keys. */
function namedIn(refusal: unknown, breaches: readonly Breach[]): Depths {
  const keys = new Set(breaches.flatMap(({ path }) => path.map(String)));
  let words = ' ';
  // Some refusals repeat the request, so the keys of JSON do not count, even inside a text.
  walk(refusal, (value) => {
    if (typeof value !== 'string' && typeof value !== 'number') return;
    for (const [word] of String(value).matchAll(/\b\w+\b(?!\\?"\s*:)/g)) if (keys.has(word)) words += `${word} `;
  });
  const spellings = (path: JsonPath): string[] =>
    [path, path.filter((key) => key !== 0)].map((steps) => ` ${steps.join(' ')} `);
  const starts = breaches.flatMap(({ path }) => path.map((_, place) => path.slice(0, place + 1)));
  const depths: Depths = new Map();
  // The longest come first and use up their words, so that `payment.id` does not stand for `payment` too.
  for (const start of starts.sort((a, b) => b.length - a.length)) {
    const before = words;
    for (const spelling of spellings(start)) words = words.replaceAll(spelling, ' | ');
    for (const one of words === before ? [] : breaches) {
      // A list and its first element may be spelt alike.
      const under = startsWith(one.path, start) || one.path.join() === start.slice(0, -1).join();
      if (under && !depths.has(one) && (one.path.length >= start.length || start.at(-1) === 0))
        depths.set(one, start.length);
    }
  }
  return depths;
}

/**
 * Looks for the breaches that a business takes, in few requests. Many go at once, and a refusal settles those that it
 * names. The others go again without them, and in halves if none is named. Where the first refusal names one or none,
 * that shows nothing, and so they go singly, for half of the budget.
 */
export async function searchBreaches(
  all: readonly Breach[],
  budget: number,
  send: (breaches: readonly Breach[]) => Promise<Outcome>,
): Promise<void> {
  const depths: Depths = new Map();
  const settled = new Set<Breach>();
  let [spent, lists] = [0, false];
  // One goes alone before the others, so that a finding can show a small request.
  const groups = [all.slice(-1), all.slice(0, -1)];
  for (const group of groups) {
    const [unnamed, alike]: [Breach[], Breach[]] = [[], []];
    for (let left = group; left.length > 0; ) {
      const sent = together(left, depths);
      left = left.filter((one) => !sent.includes(one));
      const outcome = spent++ < budget ? await send(sent) : 'stop';
      if (outcome === 'stop') return;
      if (outcome === 'taken' || sent.length === 1) {
        for (const one of sent) settled.add(one);
        continue;
      }
      const named = namedIn(outcome.refusal, sent);
      const places = sent.map((one) => one.path.slice(0, named.get(one) ?? 0).join());
      lists ||= new Set(places.filter(Boolean)).size > 1;
      if (!lists) {
        const singles = all.filter((one) => !settled.has(one)).slice(0, Math.max(0, budget / 2 - spent));
        for (const one of singles) if ((await send([one])) === 'stop') return;
        return;
      }
      if (named.size === 0) groups.push(sent.slice(0, sent.length / 2), sent.slice(sent.length / 2));
      else unnamed.push(...sent.filter((one) => !named.has(one)));
      for (const [one, depth] of named) {
        const place = places[sent.indexOf(one)] ?? '';
        if (places.indexOf(place) === places.lastIndexOf(place)) continue;
        depths.set(one, depth);
        alike.push(one);
      }
    }
    const first = group === groups[1] ? unnamed.splice(0, 1) : [];
    groups.push(...[first, unnamed, alike].filter((one) => one.length > 0));
  }
}
