import type { JSX } from 'preact';
import { Evidence, FindingTitle } from '../run/finding.tsx';
import { severityOf } from '../run/selection.ts';
import { PartyName } from '../ui/badge.tsx';
import { StatusIcon } from '../ui/status.tsx';
import { plural } from '../ui/words.ts';
import { linkTo, type Navigation } from './address.ts';
import { Audit } from './audit.tsx';
import { ByHandoff, ByProtocol } from './breakdown.tsx';
import { Browse } from './browse.tsx';
import { overview } from './data.ts';
import { Paged } from './paged.tsx';

function Verdict(): JSX.Element {
  const { ok, runs, causes, checks } = overview;
  const count = (status: string, among: readonly { status: string }[]): number =>
    among.filter((one) => one.status === status).length;
  const errors = causes.filter(({ finding }) => finding.level === 'error').length;
  const [failed, caught] = [count('failed', runs), count('caught', runs)];
  const figures = [
    ['bad', errors, 'errors'],
    ['warn', causes.length - errors, 'warnings'],
    ['info', count('untested', checks), 'checks untested'],
    ['good', count('passed', checks), 'checks passed'],
  ] as const;
  const unplayed = count('untested', runs);
  const passed = runs.length - failed - unplayed;
  const title =
    failed > 0
      ? `${failed.toLocaleString('en')} of ${plural(runs.length, 'run')} failed`
      : ok
        ? `${plural(passed, 'run')} passed`
        : 'This report does not pass';
  const notes = [
    failed > 0 && `${passed.toLocaleString('en')} passed`,
    caught > 0 && `${plural(caught, 'fault')} switched on and caught`,
    unplayed > 0 && `${plural(unplayed, 'run')} untested`,
  ];
  return (
    <div class="verdict">
      <StatusIcon status={ok ? 'passed' : 'failed'} />
      <div>
        <h1>{title}</h1>
        <p class="muted">{notes.filter(Boolean).join(' · ')}</p>
      </div>
      <dl class="figures">
        {figures.map(([tone, figure, name]) => (
          <div key={name} class={figure > 0 ? tone : ''}>
            <dt>{name}</dt>
            <dd>{figure.toLocaleString('en')}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function Summary(navigation: Navigation): JSX.Element {
  const { problems, causes, found = [], runs } = overview;
  return (
    <main class="stack summary">
      <Verdict />
      {found.length > 0 && (
        <ul class="list" aria-label="What was found">
          {found.map(({ party, url, summary }) => (
            <li key={party} class="entry">
              <PartyName party={party} /> <span>{url}</span> <span class="aside">{summary}</span>
            </li>
          ))}
        </ul>
      )}
      {overview.audit && <Audit table={overview.audit} />}
      <Paged items={causes} size={6} noun="finding">
        {({ finding, run, place }) => (
          <a class={`finding cause ${severityOf([finding])}`} href={linkTo({ run, finding: place })}>
            <span class="stack">
              <FindingTitle finding={finding} />
              <span>{finding.message}</span>
              <span class="muted">{runs[run]?.name}</span>
            </span>
            <Evidence finding={finding} />
          </a>
        )}
      </Paged>
      <Paged items={problems} size={4} noun="problem">
        {(problem) => <p class="callout bad">{problem}</p>}
      </Paged>
      <div class="breakdown">
        <ByProtocol />
        <ByHandoff />
      </div>
      <Browse {...navigation} />
    </main>
  );
}
