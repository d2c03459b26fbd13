import type { JSX } from 'preact';
import { grouped } from '../../src/core/trace/lookup.ts';
import type { CauseEntry } from '../../src/report/reporters/overview.ts';
import { Evidence, FindingTitle, Prose } from '../run/finding.tsx';
import { STATUSES, toneOf } from '../ui/status.tsx';
import { plural } from '../ui/words.ts';
import { Link, listOf } from './address.tsx';
import { overview } from './data.ts';
import { Paged } from './paged.tsx';
import { runIn, SCOPES } from './scopes.ts';

/** How often a finding was seen in the whole report, as a link to its runs. */
export function Reach({ place, from }: { place: number; from?: string }): JSX.Element | null {
  const cause = overview.causes[place];
  if (!cause) return null;
  const { occurrences } = cause.finding;
  return (
    <Link class="reach" to={listOf('runs', `finding-${place}`)} from={from}>
      Seen {occurrences > 1 ? `${plural(occurrences, 'time')} in ${plural(cause.runs.length, 'run')}` : 'once'}
    </Link>
  );
}

function Cause({ cause, id }: { cause: CauseEntry; id: string }): JSX.Element {
  const { finding, runs } = cause;
  const { check, status, message, consequences, advice = overview.rules[check]?.advice } = finding;
  const led = [...new Set(consequences.map((one) => one.check))];
  // Of what one party says in a row, the card has room for the last.
  const facts = finding.facts?.filter(({ party }, place, all) => place === 0 || party !== all[place + 1]?.party);
  return (
    <article id={id} class={`finding cause ${toneOf(status)}`}>
      <div class="stack">
        <Link class="whole" to={runIn(SCOPES.get(id), runs[0] ?? 0)} from={id}>
          <FindingTitle finding={finding} />
        </Link>
        <p>{message}</p>
        {advice && (
          <p class="muted">
            <strong>Fix:</strong> <Prose text={advice} />
          </p>
        )}
        <p class="muted small">
          <Reach place={overview.causes.indexOf(cause)} from={id} />
          {led.length > 0 && ` · Led to ${led.join(', ')}`}
        </p>
      </div>
      <Evidence finding={{ ...finding, facts }} />
    </article>
  );
}

/** Within a level, each check has its turn before any has a second, so that one cannot fill the page. */
function inTurns(causes: readonly CauseEntry[]): CauseEntry[] {
  const byCheck = grouped(causes, ({ finding }) => finding.check);
  const level = ({ finding }: CauseEntry): number => STATUSES.indexOf(finding.status);
  const repeats = (cause: CauseEntry): number => Number(byCheck.get(cause.finding.check)?.[0] !== cause);
  return causes.toSorted((a, b) => level(a) - level(b) || repeats(a) - repeats(b));
}

export function Causes({ accepted = false }: { accepted?: boolean }): JSX.Element | null {
  const causes = overview.causes.filter(({ finding }) => (finding.status === 'accepted') === accepted);
  if (causes.length === 0) return null;
  return (
    <section class="stack">
      <h2>{accepted ? 'Accepted by the baseline' : 'What to fix'}</h2>
      <Paged
        items={inTurns(causes)}
        size={accepted ? 3 : 6}
        noun="finding"
        name={accepted ? 'accepted' : 'fixes'}
        idOf={(cause) => `finding-${overview.causes.indexOf(cause)}`}
      >
        {(cause, id) => <Cause {...{ cause, id }} />}
      </Paged>
    </section>
  );
}
