import type { ComponentChildren, JSX } from 'preact';
import type { Finding } from '../../src/core/check/judge.ts';
import { type Rule, sourceOf } from '../../src/report/model/rules.ts';
import { Badge, PartyName, Route } from '../ui/badge.tsx';
import { Command } from '../ui/copy.tsx';
import { StatusIcon } from '../ui/status.tsx';
import { severityOf } from './selection.ts';

export function FindingTitle({ finding, children }: { finding: Finding; children?: ComponentChildren }): JSX.Element {
  const { level, check, culprit, occurrences, from, to } = finding;
  return (
    <span class="finding-title">
      <StatusIcon status={level === 'error' ? 'failed' : 'warned'} />
      <strong>{check}</strong>
      <Route from={from} to={to} />
      <Badge tone={severityOf([finding])}>culprit: {culprit}</Badge>
      {occurrences > 1 && <Badge tone="muted">seen {occurrences} times</Badge>}
      {children}
    </span>
  );
}

export function Comparison({ finding: { expected, actual } }: { finding: Finding }): JSX.Element | null {
  if (expected === undefined && actual === undefined) return null;
  return (
    <span class="values">
      {expected !== undefined && (
        <span class="value good">
          <small>expected</small> {expected}
        </span>
      )}
      {actual !== undefined && (
        <span class="value bad">
          <small>actual</small> {actual}
        </span>
      )}
    </span>
  );
}

/** A fact as each party had it, up to the one that changed it. */
export function Evidence({ finding }: { finding: Finding }): JSX.Element {
  const { facts } = finding;
  if (!facts) return <Comparison finding={finding} />;
  return (
    <span class="values trail">
      {facts.map(({ party, value }, place) => (
        <span key={place} class={place === facts.length - 1 ? 'value bad' : 'value'}>
          <small>
            <PartyName party={party} />
          </small>{' '}
          {value}
        </span>
      ))}
    </span>
  );
}

/** The text of a rule, in which backticks enclose names on the wire. */
export function Prose({ text = '' }: { text?: string }): JSX.Element {
  return <>{text.split('`').map((part, place) => (place % 2 === 1 ? <code key={place}>{part}</code> : part))}</>;
}

interface FindingProps {
  finding: Finding;
  rule?: Rule;
  rerun: string;
  onShow(finding: Finding): void;
}

export function FindingBody({ finding, rule, rerun, onShow }: FindingProps): JSX.Element {
  return (
    <div class="finding-body">
      <div class="stack">
        <p class="lead">{finding.message}</p>
        <Evidence finding={finding} />
        {finding.consequences.map((one) => (
          <p key={one.check + one.cause} class="muted">
            Led to{' '}
            <button type="button" class="link" onClick={() => onShow(one)}>
              {one.check}
            </button>
            : {one.message}
          </p>
        ))}
      </div>
      <dl class="pairs">
        {rule && (
          <>
            <dt>Rule</dt>
            <dd>
              <Prose text={rule.rule} />
            </dd>
            <dt>Source</dt>
            <dd>{sourceOf({ source: finding.source ?? rule.source })}</dd>
            <dt>Advice</dt>
            <dd>
              <Prose text={rule.advice} />
            </dd>
          </>
        )}
        {rerun && (
          <>
            <dt>Rerun</dt>
            <dd>
              <Command text={rerun} />
            </dd>
          </>
        )}
      </dl>
    </div>
  );
}
