import type { JSX } from 'preact';
import { labelOf, STATUSES, type Status } from '../ui/status.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { type Change, useNavigation } from './address.tsx';
import { overview } from './data.ts';
import { Paged } from './paged.tsx';
import { CheckRow, RunRow } from './rows.tsx';
import { SCOPES } from './scopes.ts';

function searchable(...parts: unknown[]): string {
  return parts.flat(2).join(' ').toLowerCase();
}

function byStatus(a: { status: Status }, b: { status: Status }): number {
  return STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status);
}

const RUNS = overview.runs
  .map((run, place) => {
    const { name, scenario, faults, reasons, findings } = run;
    const found = findings.map(({ check, culprit, message, led }) => [check, culprit, message, ...led]);
    return { ...run, place, text: searchable(name, scenario, faults, reasons, found) };
  })
  .sort(byStatus);

const CHECKS = overview.checks
  .map((check) => ({ ...check, text: searchable(check.id, check.reason, overview.rules[check.id]?.rule) }))
  .sort(byStatus);

/** The runs and the checks, with search and filters. */
export function Browse(): JSX.Element {
  const { address, replace } = useNavigation();
  const { q = '', status } = address;
  const list = address.list === 'checks' ? 'checks' : 'runs';
  const scope = SCOPES.get(address.of);
  const places = scope && new Set(scope.runs);
  const words = q.toLowerCase().split(/\s+/);
  const matches = ({ text }: { text: string }): boolean => words.every((word) => text.includes(word));
  const runs = RUNS.filter((run) => matches(run) && (places?.has(run.place) ?? true));
  const checks = CHECKS.filter((check) => matches(check) && (scope?.checks?.includes(check.id) ?? true));
  const listed: { status: string }[] = list === 'runs' ? runs : checks;
  const wanted = (one: { status: string }): boolean => !status || one.status === status;
  const narrow = (change: Change): void => replace({ ...address, rows: undefined, at: 'browse', ...change });
  const tabs = [
    { id: 'runs', label: 'Runs', count: runs.length },
    { id: 'checks', label: 'Checks', count: checks.length },
  ];

  function filter(name: Status): JSX.Element | undefined {
    const count = listed.filter((one) => one.status === name).length;
    if (count === 0 && status !== name) return undefined;
    const toggle = (): void => narrow({ status: status === name ? undefined : name });
    return (
      <button key={name} type="button" class="button" aria-pressed={status === name} onClick={toggle}>
        {labelOf(name)} <span class="count">{count.toLocaleString('en')}</span>
      </button>
    );
  }

  return (
    <div id="browse">
      <Tabs label="Lists" tabs={tabs} current={list} onSelect={(next) => narrow({ list: next, status: undefined })}>
        <div class="stack">
          <div class="row filters">
            <input
              type="search"
              aria-label="Search"
              placeholder="Search by name, check, culprit or message"
              value={q}
              onInput={({ currentTarget }) => narrow({ q: currentTarget.value })}
            />
            {STATUSES.map(filter)}
            {scope && (
              <button type="button" class="button scope" aria-pressed onClick={() => narrow({ of: undefined })}>
                {scope.label} ×
              </button>
            )}
          </div>
          {list === 'runs' ? (
            <Paged
              items={runs.filter(wanted)}
              size={50}
              noun="run"
              name="rows"
              idOf={({ place }) => `row-${place}`}
              listed
            >
              {(run, id) => <RunRow {...{ run, id, scope }} />}
            </Paged>
          ) : (
            <Paged items={checks.filter(wanted)} size={50} noun="check" name="rows" idOf={({ id }) => id} listed>
              {(check, id) => <CheckRow {...{ check, id }} />}
            </Paged>
          )}
        </div>
      </Tabs>
    </div>
  );
}
