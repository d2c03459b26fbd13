import type { ComponentChildren, JSX } from 'preact';
import type { Finding } from '../../src/core/check/judge.ts';
import type { ShownFinding } from '../../src/report/detail/standing.ts';
import { type Rule, sourceOf } from '../../src/report/model/rules.ts';
import { Badge, PartyName, Route } from '../ui/badge.tsx';
import { Command } from '../ui/copy.tsx';
import { StatusIcon, toneOf } from '../ui/status.tsx';
import { plural } from '../ui/words.ts';

/** More would push the diagram out of the window. */
const MOST_CONSEQUENCES = 2;

export function FindingTitle({
  finding,
  children,
}: {
  finding: ShownFinding;
  children?: ComponentChildren;
}): JSX.Element {
  const { status, check, culprit, from, to } = finding;
  return (
    <span class="finding-title">
      <StatusIcon status={status} />
      <strong>{check}</strong>
      <Route from={from} to={to} />
      <Badge tone={toneOf(status)}>culprit: {culprit}</Badge>
      {status === 'accepted' && <Badge tone="accepted">accepted by the baseline</Badge>}
      {children}
    </span>
  );
}

export function Comparison({
  finding: { expected, actual, status },
}: {
  finding: Pick<ShownFinding, 'expected' | 'actual' | 'status'>;
}): JSX.Element | null {
  if (expected === undefined && actual === undefined) return null;
  return (
    <span class="values">
      {expected !== undefined && (
        <span class="value good">
          <small>expected</small> {expected}
        </span>
      )}
      {actual !== undefined && (
        <span class={`value ${toneOf(status)}`}>
          <small>actual</small> {actual}
        </span>
      )}
    </span>
  );
}

/** A fact as each party had it, up to the one that changed it. */
export function Evidence({ finding }: { finding: ShownFinding }): JSX.Element {
  const { facts } = finding;
  if (!facts) return <Comparison finding={finding} />;
  return (
    <span class="values trail">
      {facts.map(({ party, value }, place) => (
        <span key={place} class={place === facts.length - 1 ? `value ${toneOf(finding.status)}` : 'value'}>
          <small>
            <PartyName party={party} />
          </small>{' '}
          {value}
        </span>
      ))}
    </span>
  );
}

/** The text of a rule, in which backticks enclose names on the wire. An option is code too. */
export function Prose({ text = '' }: { text?: string }): JSX.Element {
  const parts = text.split(/(`[^`]*`|(?<= )--[a-z-]+)/);
  return (
    <>
      {parts.map((part, place) =>
        place % 2 === 1 ? (
          <code key={place} class="name">
            {part.replaceAll('`', '')}
          </code>
        ) : (
          part
        ),
      )}
    </>
  );
}

function Pair({ name, children }: { name: string; children: ComponentChildren }): JSX.Element | null {
  if (!children) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

interface FindingProps {
  finding: ShownFinding;
  rule?: Rule;
  rerun: string;
  /** Where else it was seen. */
  reach?: JSX.Element;
  onShow(finding: Finding): void;
}

export function FindingBody({ finding, rule, rerun, reach, onShow }: FindingProps): JSX.Element {
  // A team's own rule is unknown where its report is rendered without its config.
  const { source = rule?.source, advice = rule?.advice } = finding;
  const led = finding.consequences.map((one) => (
    <p key={one.check + one.cause} class="muted">
      Led to{' '}
      <button type="button" class="link" onClick={() => onShow(one)}>
        {one.check}
      </button>
      : {one.message}
    </p>
  ));
  const rest = led.slice(MOST_CONSEQUENCES);
  return (
    <div class="finding-body">
      <div class="stack">
        <p class="lead">{finding.message}</p>
        <Evidence finding={finding} />
        {led.slice(0, MOST_CONSEQUENCES)}
        {rest.length > 0 && (
          <details class="further">
            <summary class="muted">{plural(rest.length, 'more consequence')}</summary>
            <div class="stack">{rest}</div>
          </details>
        )}
      </div>
      <dl class="pairs">
        <Pair name="Rule">{rule && <Prose text={rule.rule} />}</Pair>
        <Pair name="Source">{source && sourceOf({ source })}</Pair>
        <Pair name="Fix">{advice && <Prose text={advice} />}</Pair>
        <Pair name="Reach">{reach}</Pair>
        <Pair name="Rerun">{rerun && <Command text={finding.rerun ?? rerun} />}</Pair>
      </dl>
    </div>
  );
}
