import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Finding } from '../../src/core/check/judge.ts';
import { isExpected, lastStep, type ReportedExchange, type RunReport } from '../../src/report/model/report.ts';
import type { Rules } from '../../src/report/model/rules.ts';
import { Badge } from '../ui/badge.tsx';
import { type Tab, Tabs } from '../ui/tabs.tsx';
import { Facts } from './facts.tsx';
import { FindingBody, FindingTitle } from './finding.tsx';
import { Inspector } from './inspector.tsx';
import { Checks, Steps } from './lists.tsx';
import { Picture } from './screens.tsx';
import { findingsByHalf, type Half, rootsOf, type Selection, severityOf } from './selection.ts';
import { Sequence } from './sequence.tsx';

interface RunViewProps {
  run: RunReport;
  rules: Rules;
  /** Without these two, the view keeps a selection of its own. */
  selection?: Selection;
  onSelect?(selection: Selection): void;
  /** Controls for the exchange in view. */
  actions?(exchange: ReportedExchange): JSX.Element | null;
}

/** Why a run failed or is incomplete, apart from its findings. */
function Notices({ run }: { run: RunReport }): JSX.Element {
  const step = run.ok || run.untested ? undefined : lastStep(run);
  const ending = step ? [`The run ended at ${step.title}: ${step.message}`] : [];
  return (
    <>
      {run.untested && <p class="callout info">Untested: {run.untested.reason}</p>}
      {[...ending, ...run.problems].map((problem) => (
        <p key={problem} class={run.findings.length > 0 && ending.includes(problem) ? 'muted' : 'callout bad'}>
          {problem}
        </p>
      ))}
    </>
  );
}

function tabsOf({ steps, checks, detail }: RunReport): Tab<NonNullable<Selection['tab']>>[] {
  const counted = [
    { id: 'steps', label: 'Steps', count: steps.length },
    { id: 'checks', label: 'Checks', count: checks.filter(({ status }) => status !== 'inapplicable').length },
    { id: 'screens', label: 'Screenshots', count: detail?.screenshots.length ?? 0 },
  ] as const;
  return [
    { id: 'sequence', label: 'Sequence' },
    { id: 'facts', label: 'Facts' },
    ...counted.filter(({ count }) => count > 0),
  ];
}

/** The exchange to open on: that of the finding, or else the first of the step that ended the run. */
function openingOf(run: RunReport, finding: Finding | undefined): Partial<Half> {
  if (finding) return finding;
  const ending = run.steps.findIndex(({ status }) => status !== 'passed');
  const exchange = run.exchanges.find(({ step }) => step === ending) ?? run.exchanges[0];
  return { exchange: exchange?.id, side: exchange?.response ? 'response' : 'request' };
}

export function RunView({ run, rules, actions, ...given }: RunViewProps): JSX.Element {
  const [own, setOwn] = useState<Selection>({});
  const { selection = own, onSelect = setOwn } = given;
  const findings = useMemo(() => findingsByHalf(run), [run]);
  const roots = rootsOf(run);
  const open = roots[selection.finding ?? -1] ?? roots.find(({ level }) => level === 'error') ?? roots[0];
  const half = run.exchanges.some(({ id }) => id === selection.exchange) ? selection : openingOf(run, open);
  const { side = 'request' } = half;
  const exchange = run.exchanges.find(({ id }) => id === half.exchange);
  const tabs = tabsOf(run);
  const tab = tabs.find(({ id }) => id === selection.tab)?.id ?? 'sequence';
  const onPick = (next: Half & Pick<Selection, 'check'>): void =>
    onSelect({ finding: selection.finding, exchange: next.exchange, side: next.side, check: next.check });

  return (
    <div class="run stack">
      {roots.map((finding, place) => (
        <section key={`${finding.check} ${finding.cause}`} class={`finding ${severityOf([finding])}`}>
          <button type="button" aria-expanded={finding === open} onClick={() => onSelect({ tab, finding: place })}>
            <FindingTitle finding={finding}>
              {isExpected(run, finding) && <Badge tone="good">expected</Badge>}
              {place >= run.findings.length && <Badge tone="muted">in the baseline</Badge>}
            </FindingTitle>
          </button>
          {finding === open && (
            <FindingBody finding={finding} rule={rules[finding.check]} rerun={run.rerun} onShow={onPick} />
          )}
        </section>
      ))}
      <Notices run={run} />
      <Tabs
        label="Views of the run"
        tabs={tabs}
        current={tab}
        onSelect={(next) => onSelect({ ...selection, tab: next })}
      >
        {tab === 'sequence' && !exchange && <p class="empty">No traffic.</p>}
        {tab === 'sequence' && exchange && (
          <div class="split">
            <Sequence {...{ run, findings, onPick }} current={{ exchange: exchange.id, side }} />
            <Inspector
              key={exchange.id}
              {...{ run, exchange, side, findings, actions, onPick }}
              check={selection.check ?? open?.check}
            />
          </div>
        )}
        {tab === 'facts' && <Facts {...{ run, findings, onPick }} />}
        {tab === 'steps' && <Steps steps={run.steps} />}
        {tab === 'checks' && <Checks checks={run.checks} rules={rules} />}
        {tab === 'screens' && (
          <div class="screens">
            {run.detail?.screenshots.map((screenshot, place) => (
              <Picture key={place} {...{ screenshot, run }} />
            ))}
          </div>
        )}
      </Tabs>
    </div>
  );
}
