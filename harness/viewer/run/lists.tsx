import type { JSX } from 'preact';
import { resultsIn, type ShownResult } from '../../src/report/detail/standing.ts';
import type { StepReport } from '../../src/report/model/parts.ts';
import type { RunReport } from '../../src/report/model/report.ts';
import { type Rule, type Rules, sourceOf } from '../../src/report/model/rules.ts';
import { STATUSES, type Status, StatusIcon } from '../ui/status.tsx';
import { Prose } from './finding.tsx';

function statusOf({ status }: StepReport): Status {
  if (status === 'handed-over') return 'untested';
  return status === 'passed' || status === 'skipped' || status === 'untested' ? status : 'failed';
}

export function Steps({ steps }: Pick<RunReport, 'steps'>): JSX.Element {
  return (
    <ol class="list">
      {steps.map((step, place) => (
        <li key={place} class="entry">
          <StatusIcon status={statusOf(step)} />
          <span>
            <strong>{step.title}</strong>
            {step.message && <span class="detail">{step.message}</span>}
          </span>
          <span class="aside" title={step.source}>
            {step.source.split(/[\\/]/).at(-1)}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** The first two cells of a check's row. */
export function CheckText({ result: { id, status, reason }, rule }: { result: ShownResult; rule?: Rule }): JSX.Element {
  return (
    <>
      <StatusIcon status={status} />
      <span>
        <strong>{id}</strong>
        <span class="detail">
          <Prose text={rule?.rule} /> {rule && `(${sourceOf(rule)})`}
        </span>
        {reason && <span class="detail reason">Untested: {reason}</span>}
      </span>
    </>
  );
}

interface ChecksProps {
  run: RunReport;
  rules: Rules;
  /** Opens what a check found. */
  onShow(check: string): void;
}

export function Checks({ run, rules, onShow }: ChecksProps): JSX.Element {
  const results = resultsIn(run).sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  return (
    <ul class="list">
      {results.map((result) => (
        <li key={result.id} class="entry">
          <CheckText result={result} rule={rules[result.id]} />
          {result.status !== 'passed' && result.status !== 'untested' && (
            <button type="button" class="link aside" onClick={() => onShow(result.id)}>
              Show the {result.status === 'accepted' && 'accepted '}finding
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
