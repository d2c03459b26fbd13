import type { JSX } from 'preact';
import type { Gap } from '../../src/report/reporters/settings.ts';
import { Prose } from '../run/finding.tsx';
import { StatusIcon } from '../ui/status.tsx';
import { plural } from '../ui/words.ts';
import { Link, listOf } from './address.tsx';
import { overview } from './data.ts';
import { Paged } from './paged.tsx';

const MOST_NOTES = 3;

function GapRow({ gap: { setting, notes, alsoNeeded, checks, runs }, id }: { gap: Gap; id: string }): JSX.Element {
  const rest = notes.length - MOST_NOTES;
  return (
    <li id={id} class="entry gap">
      <StatusIcon status="untested" />
      <span>
        {setting && (
          <strong class="row">
            <code>{setting}</code>
          </strong>
        )}
        {notes.slice(0, MOST_NOTES).map((note) => (
          <span key={note} class={setting && 'detail'}>
            <Prose text={note} />
          </span>
        ))}
        {rest > 0 && <span class="detail">And {plural(rest, 'more reason')}.</span>}
        {alsoNeeded.length > 0 && (
          <span class="detail">
            <Prose text={`Some of these also need ${alsoNeeded.map((other) => `\`${other}\``).join(', ')}.`} />
          </span>
        )}
      </span>
      <span class="aside row">
        {checks.length > 0 && (
          <Link class="badge info" to={listOf('checks', id)} from={id}>
            {plural(checks.length, 'check')}
          </Link>
        )}
        {runs.length > 0 && (
          <Link class="badge info" to={listOf('runs', id)} from={id}>
            {plural(runs.length, overview.probing ? 'probe' : 'run')}
          </Link>
        )}
      </span>
    </li>
  );
}

/** What went untested. First come the settings that would test the most, and last the reasons that name none. */
export function Gaps(): JSX.Element | null {
  const { untested } = overview;
  if (untested.length === 0) return null;
  return (
    <section class="stack">
      <h2>{untested.some(({ setting }) => setting) ? 'What to configure' : 'What went untested'}</h2>
      <Paged items={untested} size={6} noun="reason" name="gaps" idOf={(gap) => `gap-${untested.indexOf(gap)}`} listed>
        {(gap, id) => <GapRow {...{ gap, id }} />}
      </Paged>
    </section>
  );
}
