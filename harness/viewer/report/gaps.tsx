import type { JSX } from 'preact';
import type { Untested } from '../../src/report/verdict/untested.ts';
import { Prose } from '../run/finding.tsx';
import { StatusIcon } from '../ui/status.tsx';
import { plural } from '../ui/words.ts';
import { Link, listOf } from './address.tsx';
import { overview } from './data.ts';
import { Paged } from './paged.tsx';

const MOST_SENTENCES = 3;

/** What the settings are, and then what the reasons add. A reason may join several, so each sentence stands once. */
function sentencesOf({ settings, reasons }: Untested): string[] {
  if (settings.length === 0) return reasons;
  const explained = settings.filter((setting) => overview.meanings[setting]);
  const said = reasons.flatMap((reason) => reason.split(/(?<=\.) (?=[A-Z]|http)/));
  const adds = (sentence: string): boolean =>
    !explained.some((setting) => sentence === `Set ${setting} in the config.`);
  return [...new Set([...explained.map((setting) => `${overview.meanings[setting]}.`), ...said.filter(adds)])];
}

function Gap({ gap, id }: { gap: Untested; id: string }): JSX.Element {
  const { settings, checks, runs } = gap;
  const sentences = sentencesOf(gap);
  const rest = sentences.length - MOST_SENTENCES;
  return (
    <li id={id} class="entry gap">
      <StatusIcon status="untested" />
      <span>
        {settings.length > 0 && (
          <strong class="row">
            {settings.map((setting) => (
              <code key={setting}>{setting}</code>
            ))}
          </strong>
        )}
        {sentences.slice(0, MOST_SENTENCES).map((reason) => (
          <span key={reason} class={settings.length > 0 ? 'detail' : undefined}>
            <Prose text={reason} />
          </span>
        ))}
        {rest > 0 && <span class="detail">And {plural(rest, 'more reason')}.</span>}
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
      <h2>{untested.some(({ settings }) => settings.length > 0) ? 'What to configure' : 'What went untested'}</h2>
      <Paged items={untested} size={6} noun="reason" name="gaps" idOf={(gap) => `gap-${untested.indexOf(gap)}`} listed>
        {(gap, id) => <Gap {...{ gap, id }} />}
      </Paged>
    </section>
  );
}
