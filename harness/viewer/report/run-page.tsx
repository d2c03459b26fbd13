import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RunReport } from '../../src/report/model/report.ts';
import type { RunEntry } from '../../src/report/reporters/overview.ts';
import { RunView } from '../run/run-view.tsx';
import { RUN_TABS, type Selection } from '../run/selection.ts';
import { Badge } from '../ui/badge.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { toneOf } from '../ui/status.tsx';
import { duration, plural } from '../ui/words.ts';
import { linkTo, type Navigation } from './address.ts';
import { loadRun, overview } from './data.ts';

function selectionIn({ tab, finding, exchange, side, check }: Navigation['address']): Selection {
  return {
    check,
    tab: RUN_TABS.find((one) => one === tab),
    finding: finding === undefined ? undefined : Number(finding),
    exchange: exchange === undefined ? undefined : Number(exchange),
    side: side === 'response' ? side : 'request',
  };
}

export function RunPage({
  place,
  entry,
  address,
  replace,
}: Navigation & { place: number; entry: RunEntry }): JSX.Element {
  const [run, setRun] = useState<RunReport | Error>();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus();
    loadRun(place).then(setRun, setRun);
  }, []);
  const loaded = run instanceof Error ? undefined : run;
  const about = [
    entry.scenario,
    entry.faults.length > 0 && `with ${entry.faults.join(', ')}`,
    loaded && plural(loaded.exchanges.length, 'exchange'),
    duration(entry.durationMs),
  ];
  return (
    <main class="stack run-page">
      <div class="run-head">
        <a class="button" href={linkTo({ tab: 'runs' })}>
          ← Summary
        </a>
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {entry.name} <Badge tone={toneOf(entry.status)}>{entry.status}</Badge>
          </h1>
          <p class="muted">{about.filter(Boolean).join(' · ')}</p>
        </div>
        <div class="row">
          {loaded?.rerun && <CopyButton text={loaded.rerun} label="Copy rerun command" />}
          <CopyButton text={location.href} label="Copy link" />
        </div>
      </div>
      {run instanceof Error && <p class="callout bad">This run cannot be read from the file: {run.message}</p>}
      {loaded && (
        <RunView
          run={loaded}
          rules={overview.rules}
          selection={selectionIn(address)}
          onSelect={(selection) => replace({ run: place, ...selection })}
        />
      )}
      {loaded && !loaded.detail?.signatures && (
        <p class="muted">
          This run was saved without signature readings and screenshots. --reporter json,html keeps them.
        </p>
      )}
    </main>
  );
}
