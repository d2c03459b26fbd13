import type { ComponentChildren, JSX } from 'preact';
import type { StepReport } from '../../src/report/model/parts.ts';
import type { RunReport } from '../../src/report/model/report.ts';
import { type Rule, type Rules, sourceOf } from '../../src/report/model/rules.ts';
import { type Status, StatusIcon } from '../ui/status.tsx';
import { Prose } from './finding.tsx';

function statusOf({ status }: StepReport): Status {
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

interface CheckProps {
  id: ComponentChildren;
  status: Status;
  reason?: string;
  rule?: Rule;
}

export function CheckRow({ id, status, reason, rule }: CheckProps): JSX.Element {
  return (
    <li class="entry">
      <StatusIcon status={status} />
      <span>
        <strong>{id}</strong>
        <span class="detail">
          <Prose text={rule?.rule} />
        </span>
        {reason && <span class="detail reason">Untested: {reason}</span>}
      </span>
      <span class="aside">{rule && sourceOf(rule)}</span>
    </li>
  );
}

export function Checks({ checks, rules }: Pick<RunReport, 'checks'> & { rules: Rules }): JSX.Element {
  return (
    <ul class="list">
      {(['failed', 'warned', 'untested', 'passed'] as const).flatMap((status) =>
        checks
          .filter((check) => check.status === status)
          .map(({ id, reason }) => <CheckRow key={id} {...{ id, status, reason }} rule={rules[id]} />),
      )}
    </ul>
  );
}
