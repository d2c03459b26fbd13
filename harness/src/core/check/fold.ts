import { grouped } from '../trace/lookup.ts';
import { type Place, tickOf } from '../trace/message.ts';
import type { Exchange, Trace } from '../trace/trace.ts';
import { basisOf } from './basis.ts';
import type { Finding } from './judge.ts';

/** One failure of a check. Those with the same cause make one finding. */
export interface Occurrence {
  finding: Finding;
  place: Place;
  grounds: readonly Place[];
  whole?: boolean;
  /** What it flags may be sound otherwise: its check is a team's own, or its flaw is only one of form. */
  explainsNoOtherRule?: boolean;
}

function keyOf({ finding: { check, level, cause } }: Occurrence): string {
  return `${check} ${level} ${cause}`;
}

/** An error never follows from a warning. */
function canExplain({ finding, explainsNoOtherRule }: Occurrence, { finding: later }: Occurrence): boolean {
  return (
    (finding.level === 'error' || later.level === 'warning') && (!explainsNoOtherRule || finding.check === later.check)
  );
}

/** For each occurrence that follows from an earlier one, that one. */
function explanations(trace: Trace, ordered: readonly Occurrence[]): Map<Occurrence, Occurrence> {
  const explained = new Map<Occurrence, Occurrence>();
  const earlier = new Map<Exchange, Occurrence[]>();
  for (const one of ordered) {
    for (const { exchange, restsOn } of basisOf(trace, one.place, one.grounds)) {
      const reason = earlier
        .get(exchange)
        ?.find((other) => canExplain(other, one) && restsOn({ ...other.place, whole: other.whole }));
      if (!reason) continue;
      explained.set(one, reason);
      break;
    }
    if (!earlier.get(one.place.exchange)?.push(one)) earlier.set(one.place.exchange, [one]);
  }
  return explained;
}

/**
 * The root findings, in the order in which they happened. A finding goes under a root only if each of its occurrences
 * follows from an earlier failure. Otherwise it is a root itself, shown by an occurrence that follows from nothing.
 */
export function fold(trace: Trace, occurrences: readonly Occurrence[]): Finding[] {
  const ordered = occurrences.toSorted((a, b) => tickOf(a.place) - tickOf(b.place));
  const explained = explanations(trace, ordered);
  const roots: Finding[] = [];
  const rootOf = new Map<string, Finding>();
  for (const [key, same] of grouped(ordered, keyOf)) {
    const [first] = same;
    if (!first) continue;
    const unexplained = same.find((one) => !explained.has(one));
    const members = [...new Set(same.flatMap(({ finding }) => finding.members ?? []))];
    const finding: Finding = {
      ...(unexplained ?? first).finding,
      members: members.length > 0 ? members : undefined,
      occurrences: same.length,
    };
    const reason = unexplained ? undefined : explained.get(first);
    const root = reason && rootOf.get(keyOf(reason));
    rootOf.set(key, root ?? finding);
    (root?.consequences ?? roots).push(finding);
  }
  return roots;
}
