import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { VERIFYING_CHECKS } from '../../src/report/detail/signature-status.ts';
import type { RunReport } from '../../src/report/model/report.ts';
import type { RunEntry } from '../../src/report/reporters/overview.ts';
import { RunView } from '../run/run-view.tsx';
import { PARTS, RUN_TABS, type Selection } from '../run/selection.ts';
import { Badge } from '../ui/badge.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { labelOf, toneOf } from '../ui/status.tsx';
import { duration, plural } from '../ui/words.ts';
import { type Address, Link, summaryIn, useNavigation } from './address.tsx';
import { Reach } from './causes.tsx';
import { loadRun, overview } from './data.ts';

function selectionIn({ tab, finding, exchange, side, part, check }: Address): Selection {
  return {
    check,
    tab: RUN_TABS.find((one) => one === tab),
    part: PARTS.find((one) => one === part),
    finding: finding === undefined ? undefined : Number(finding),
    exchange: exchange === undefined ? undefined : Number(exchange),
    side: side === 'response' || side === 'request' ? side : undefined,
  };
}

function scrollToSelection({ finding, tab, exchange }: Address): void {
  scrollTo(0, 0);
  const view = tab && tab !== 'sequence' ? '.run > .tabs' : exchange && '.inspector';
  if (view) document.querySelector(view)?.scrollIntoView({ block: 'nearest' });
  else if (Number(finding) > 0) document.querySelector('.finding:has(.finding-body)')?.scrollIntoView();
}

/** The checks that this run left untested, and that no other run tested. A failed run leads with its failure. */
function Untested({ place, run }: { place: number; run: RunReport }): JSX.Element {
  const ids = overview.checks.flatMap(({ id, status, runs }) =>
    status === 'untested' && runs.includes(place) ? id : [],
  );
  const own = run.checks.filter(({ id }) => ids.includes(id));
  const signature = own.find(({ id }) => Object.values<string>(VERIFYING_CHECKS).includes(id));
  const others = own.filter(({ reason }) => reason !== signature?.reason);
  return (
    <>
      {signature && (
        <p class="callout info">
          <strong>Signature untested.</strong> {signature.reason}
        </p>
      )}
      {run.ok && others.length > 0 && (
        <p class="callout info">
          <Link to={{ run: place, tab: 'checks' }}>{plural(others.length, 'check')} untested</Link>. {others[0]?.reason}
        </p>
      )}
    </>
  );
}

export function RunPage({ place, entry }: { place: number; entry: RunEntry }): JSX.Element {
  const { address, visit, replace } = useNavigation();
  const [run, setRun] = useState<RunReport | Error>();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus();
    loadRun(place).then(setRun, setRun);
  }, []);
  useLayoutEffect(() => scrollToSelection(address), [run, visit]);
  const loaded = run instanceof Error ? undefined : run;
  const about = [
    entry.scenario,
    entry.faults.length > 0 && `with ${entry.faults.join(', ')}`,
    loaded && plural(loaded.exchanges.length, 'exchange'),
    duration(entry.durationMs),
  ];
  function reachOf(finding: number): JSX.Element | undefined {
    const cause = entry.findings[finding]?.cause ?? -1;
    return (overview.causes[cause]?.runs.length ?? 0) > 1 ? <Reach place={cause} /> : undefined;
  }
  return (
    <main class="stack run-page">
      <div class="run-head">
        <Link class="button" to={{}}>
          ← Summary
        </Link>
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {entry.name} <Badge tone={toneOf(entry.status)}>{labelOf(entry.status)}</Badge>
          </h1>
          <p class="muted">{about.filter(Boolean).join(' · ')}</p>
        </div>
        <div class="row">
          {loaded?.rerun && <CopyButton text={loaded.rerun} label="Copy rerun command" />}
          <CopyButton text={location.href} label="Copy link" />
        </div>
      </div>
      {run instanceof Error && <p class="callout bad">This run cannot be read from the file: {run.message}</p>}
      {loaded && <Untested place={place} run={loaded} />}
      {loaded && (
        <RunView
          run={loaded}
          rules={overview.rules}
          selection={selectionIn(address)}
          onSelect={(selection) => replace({ ...summaryIn(address), run: place, ...selection })}
          reachOf={reachOf}
        />
      )}
      {loaded && !loaded.detail?.signatures && loaded.exchanges.length > 0 && (
        <p class="muted">
          This run was saved without signature readings and screenshots. --reporter json,html keeps them.
        </p>
      )}
    </main>
  );
}
