import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { failedStep, isExplained, rootsOf, type ShownFinding } from '../../src/report/detail/standing.ts';
import { isExpected, type ReportedExchange, type RunReport, withConsequences } from '../../src/report/model/report.ts';
import type { Rules } from '../../src/report/model/rules.ts';
import { Badge } from '../ui/badge.tsx';
import { toneOf } from '../ui/status.tsx';
import { type Tab, Tabs } from '../ui/tabs.tsx';
import { Conversation } from './conversation.tsx';
import { Facts } from './facts.tsx';
import { FindingBody, FindingTitle } from './finding.tsx';
import { Inspector } from './inspector.tsx';
import { Checks, Steps } from './lists.tsx';
import { answerTo, lastHalfOf, remarksOf, stepRemark } from './remarks.ts';
import { Picture } from './screens.tsx';
import type { Half, Selection } from './selection.ts';
import { Sequence } from './sequence.tsx';

interface RunViewProps {
  run: RunReport;
  rules: Rules;
  /** Without these two, the view keeps a selection of its own. */
  selection?: Selection;
  onSelect?(selection: Selection): void;
  /** Controls for the exchange in view. */
  actions?(exchange: ReportedExchange): JSX.Element | null;
  /** Where else the finding at a place was seen. */
  reachOf?(finding: number): JSX.Element | undefined;
}

/** Why a run failed or is incomplete, apart from its findings. */
function Notices({ run, onShow }: { run: RunReport; onShow(half: Half): void }): JSX.Element {
  const { untested, problems } = run;
  const [step, answer] = [failedStep(run), stepRemark(run)];
  return (
    <>
      {untested?.offered && <p class="callout info">Untested: {untested.reason}</p>}
      {untested?.offered === false && <p class="callout">Not applicable: {untested.reason}</p>}
      {step && (
        <p class={isExplained(run, step) ? 'muted' : 'callout bad'}>
          The run ended at {step.title}: {step.message}{' '}
          {answer && (
            <button type="button" class="link" onClick={() => onShow(answer)}>
              Show the message
            </button>
          )}
        </p>
      )}
      {problems.map((problem) => (
        <p key={problem} class="callout bad">
          {problem}
        </p>
      ))}
    </>
  );
}

function tabsOf({ steps, checks, detail, assessment }: RunReport): Tab<NonNullable<Selection['tab']>>[] {
  const counted = [
    { id: 'steps', label: 'Steps', count: steps.length },
    { id: 'checks', label: 'Checks', count: checks.filter(({ status }) => status !== 'inapplicable').length },
    { id: 'screens', label: 'Screenshots', count: detail?.screenshots.length ?? 0 },
  ] as const;
  return [
    { id: 'sequence', label: 'Sequence' },
    { id: 'facts', label: 'Facts' },
    ...(assessment ? [{ id: 'conversation', label: 'Conversation' } as const] : []),
    ...counted.filter(({ count }) => count > 0),
  ];
}

/** The message to open on: that of the finding, or else the answer to the step that ended the run. */
function openingOf(run: RunReport, finding: ShownFinding | undefined): Partial<Half> {
  if (finding) return finding;
  const ending = run.steps.findIndex(({ status }) => status !== 'passed');
  const exchange = answerTo(run, ending) ?? run.exchanges[0];
  return exchange ? lastHalfOf(exchange) : {};
}

export function RunView({ run, rules, actions, reachOf, ...given }: RunViewProps): JSX.Element {
  const [own, setOwn] = useState<Selection>({});
  const { selection = own, onSelect = setOwn } = given;
  const remarks = useMemo(() => remarksOf(run), [run]);
  const roots = rootsOf(run);
  const worst = stepRemark(run)?.root ? undefined : (roots.find(({ status }) => status === 'failed') ?? roots[0]);
  const open = roots[selection.finding ?? -1] ?? worst;
  const half = run.exchanges.some(({ id }) => id === selection.exchange) ? selection : openingOf(run, open);
  const { side = 'request' } = half;
  const exchange = run.exchanges.find(({ id }) => id === half.exchange);
  const tabs = tabsOf(run);
  const tab = tabs.find(({ id }) => id === selection.tab)?.id ?? 'sequence';
  const onPick = ({ exchange, side, part, check }: Half & Pick<Selection, 'part' | 'check'>): void =>
    onSelect({ finding: selection.finding, exchange, side, part, check });
  // On a narrow screen the inspector is far below the link that fills it.
  function onShow(next: Half & Pick<Selection, 'check'>, finding = selection.finding): void {
    onSelect({ finding, exchange: next.exchange, side: next.side, check: next.check });
    requestAnimationFrame(() => document.querySelector('.inspector')?.scrollIntoView({ block: 'nearest' }));
  }
  function showCheck(check: string): void {
    const found = roots.map((root) => withConsequences(root).find((one) => one.check === check));
    const first = found.find(Boolean);
    if (first) onShow(first, found.indexOf(first));
  }

  return (
    <div class="run stack">
      {roots.map((finding, place) => (
        <section key={place} class={`finding ${toneOf(finding.status)}`}>
          <button type="button" aria-expanded={finding === open} onClick={() => onSelect({ tab, finding: place })}>
            <FindingTitle finding={finding}>
              {isExpected(run, finding) && <Badge tone="good">expected</Badge>}
              {finding.occurrences > 1 && <Badge tone="muted">{finding.occurrences} times in this run</Badge>}
            </FindingTitle>
            {finding !== open && <span class="gist muted">{finding.message}</span>}
          </button>
          {finding === open && (
            <FindingBody
              finding={finding}
              rule={rules[finding.check]}
              rerun={run.rerun}
              reach={reachOf?.(place)}
              onShow={onShow}
            />
          )}
        </section>
      ))}
      <Notices {...{ run, onShow }} />
      <Tabs
        label="Views of the run"
        tabs={tabs}
        current={tab}
        onSelect={(next) => onSelect({ ...selection, tab: next })}
      >
        {tab === 'sequence' && !exchange && <p class="empty">No traffic.</p>}
        {tab === 'sequence' && exchange && (
          <div class="split">
            <Sequence {...{ run, remarks, onPick }} current={{ exchange: exchange.id, side }} />
            <Inspector
              key={exchange.id}
              {...{ run, exchange, side, remarks, actions, onPick }}
              part={selection.part}
              check={selection.check ?? open?.check}
            />
          </div>
        )}
        {tab === 'facts' && <Facts {...{ run, remarks, onPick }} />}
        {tab === 'conversation' && run.assessment && <Conversation assessment={run.assessment} />}
        {tab === 'steps' && <Steps steps={run.steps} />}
        {tab === 'checks' && <Checks {...{ run, rules }} onShow={showCheck} />}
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
