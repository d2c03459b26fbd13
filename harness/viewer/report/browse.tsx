import type { JSX } from 'preact';
import type { RunEntry } from '../../src/report/reporters/overview.ts';
import { CheckRow } from '../run/lists.tsx';
import { Badge, Route } from '../ui/badge.tsx';
import { StatusIcon } from '../ui/status.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { duration } from '../ui/words.ts';
import { linkTo, type Navigation } from './address.ts';
import { overview } from './data.ts';
import { Paged } from './paged.tsx';

/** What needs attention comes first. */
const ORDER = ['failed', 'warned', 'untested', 'caught', 'passed'];

function searchable(...parts: unknown[]): string {
  return parts.flat().join(' ').toLowerCase();
}

const RUNS = overview.runs
  .map((run, place) => {
    const { name, scenario, faults, reason, findings } = run;
    return { ...run, place, text: searchable(name, scenario, faults, reason, findings.flatMap(Object.values)) };
  })
  .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));

const CHECKS = overview.checks.map((check) => ({
  ...check,
  text: searchable(check.id, check.reason, overview.rules[check.id]?.rule),
}));

function RunRow({ run }: { run: RunEntry & { place: number } }): JSX.Element {
  const { name, scenario, status, findings, reason, durationMs, place } = run;
  const [first] = findings;
  return (
    <li>
      <a class="entry" href={linkTo({ run: place })}>
        <StatusIcon status={status} />
        <span>
          <strong>{name}</strong>
          <span class="detail">{first?.message ?? reason ?? scenario}</span>
        </span>
        <span class="aside row">
          {first && <Route from={first.from} to={first.to} />}
          {first && <Badge tone={status === 'failed' ? 'bad' : 'muted'}>{first.check}</Badge>}
          <span class="time">{duration(durationMs)}</span>
        </span>
      </a>
    </li>
  );
}

/** The runs and the checks, with search and filters. */
export function Browse({ address, replace }: Navigation): JSX.Element {
  const { q = '', status, handoff, protocol } = address;
  const tab = address.tab === 'checks' ? 'checks' : 'runs';
  const words = q.toLowerCase().split(/\s+/);
  const matches = ({ text }: { text: string }): boolean => words.every((word) => text.includes(word));
  const broke = (run: RunEntry): number => Number(run.broken.includes(handoff ?? ''));
  const runs = RUNS.filter((run) => matches(run) && (!handoff || run.handoffs.includes(handoff))).sort(
    (a, b) => broke(b) - broke(a),
  );
  const checks = CHECKS.filter((check) => matches(check) && (!protocol || check.protocol === protocol));
  const listed: { status: string }[] = tab === 'runs' ? runs : checks;
  const wanted = (one: { status: string }): boolean => !status || one.status === status;
  const tabs = [
    { id: 'runs', label: 'Runs', count: runs.length },
    { id: 'checks', label: 'Checks', count: checks.length },
  ];
  const narrowed = handoff?.replace('-', ' → ') ?? protocol;

  function filter(name: string): JSX.Element | undefined {
    const count = listed.filter((one) => one.status === name).length;
    if (count === 0 && status !== name) return undefined;
    const toggle = (): void => replace({ ...address, status: status === name ? undefined : name });
    return (
      <button key={name} type="button" class="button" aria-pressed={status === name} onClick={toggle}>
        {name} <span class="count">{count.toLocaleString('en')}</span>
      </button>
    );
  }

  return (
    <div id="browse">
      <Tabs label="Lists" tabs={tabs} current={tab} onSelect={(next) => replace({ tab: next, q })}>
        <div class="stack">
          <div class="row filters">
            <input
              type="search"
              aria-label="Search"
              placeholder="Search by name, check, culprit or message"
              value={q}
              onInput={({ currentTarget }) => replace({ ...address, q: currentTarget.value })}
            />
            {ORDER.map(filter)}
            {narrowed && (
              <button type="button" class="button" aria-pressed onClick={() => replace({ tab, q, status })}>
                {narrowed} ×
              </button>
            )}
          </div>
          {tab === 'runs' ? (
            <Paged key="runs" items={runs.filter(wanted)} size={50} noun="run" listed>
              {(run) => <RunRow run={run} />}
            </Paged>
          ) : (
            <Paged key="checks" items={checks.filter(wanted)} size={50} noun="check" listed>
              {(check) => <CheckRow {...check} rule={overview.rules[check.id]} />}
            </Paged>
          )}
        </div>
      </Tabs>
    </div>
  );
}
