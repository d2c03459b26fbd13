import type { JSX } from 'preact';
import type { CheckEntry, RunEntry } from '../../src/report/reporters/overview.ts';
import { CheckText } from '../run/lists.tsx';
import { Badge } from '../ui/badge.tsx';
import { StatusIcon, toneOf } from '../ui/status.tsx';
import { duration, plural } from '../ui/words.ts';
import { Link, listOf } from './address.tsx';
import { overview } from './data.ts';
import type { Scope } from './scopes.ts';

const MOST_BADGES = 3;

/** A flaw that every run meets says little about this one, so the rarest findings come first. */
function rarestFirst({ findings }: RunEntry): RunEntry['findings'] {
  const reach = (cause = -1): number => overview.causes[cause]?.runs.length ?? 0;
  return findings.toSorted(
    (a, b) => Number(a.status === 'accepted') - Number(b.status === 'accepted') || reach(a.cause) - reach(b.cause),
  );
}

interface RunRowProps {
  run: RunEntry & { place: number };
  id: string;
  scope?: Scope;
}

export function RunRow({ run, id, scope }: RunRowProps): JSX.Element {
  const { name, scenario, status, reasons, durationMs, place } = run;
  const findings = rarestFirst(run);
  const first = findings.find((one) => scope?.shows?.(one)) ?? findings[0];
  const checks = findings.filter((one, index) => findings.findIndex(({ check }) => check === one.check) === index);
  const details = [...(first ? [first.message] : []), ...reasons.slice(0, 1)];
  // The run opens on what its row shows. Left to itself, it opens on its first error or its missed `expect`.
  const chosen = first && (scope?.shows?.(first) || (findings.length > 1 && reasons.length === 0));
  const finding = chosen ? run.findings.indexOf(first) : undefined;
  return (
    <li>
      <Link id={id} class="entry timed" to={{ run: place, finding }}>
        <StatusIcon status={status} />
        <span>
          <strong>{name}</strong>
          {(details.length > 0 ? details : [scenario]).map((detail) => (
            <span key={detail} class="detail">
              {detail}
            </span>
          ))}
        </span>
        <span class="aside row">
          {checks.slice(0, MOST_BADGES).map(({ check, cause, status }) => (
            <Badge key={check} tone={cause === undefined ? 'muted' : toneOf(status)}>
              {check}
              {status === 'accepted' && ', accepted'}
            </Badge>
          ))}
          {checks.length > MOST_BADGES && <Badge tone="muted">+{checks.length - MOST_BADGES}</Badge>}
        </span>
        <span class="time muted">{duration(durationMs)}</span>
      </Link>
    </li>
  );
}

export function CheckRow({ check, id }: { check: CheckEntry; id: string }): JSX.Element {
  return (
    <li>
      <Link id={id} class="entry" to={listOf('runs', check.id)}>
        <CheckText result={check} rule={overview.rules[check.id]} />
        <span class="aside">
          <Badge tone={toneOf(check.status)}>
            {check.status} in {plural(check.runs.length, 'run')}
          </Badge>
        </span>
      </Link>
    </li>
  );
}
