import type { JSX } from 'preact';
import type { Handoff } from '../../src/report/reporters/handoffs.ts';
import { Badge, Route } from '../ui/badge.tsx';
import { protocolTitle } from '../ui/protocols.ts';
import { STATUSES, toneOf } from '../ui/status.tsx';
import { plural } from '../ui/words.ts';
import { Link, listOf } from './address.tsx';
import { overview } from './data.ts';
import { FINDING_NOUNS } from './scopes.ts';

function ProtocolRow({ name }: { name: string }): JSX.Element {
  const counts = STATUSES.map((status) => ({
    status,
    count: overview.checks.filter((check) => check.protocol === name && check.status === status).length,
  })).filter(({ count }) => count > 0);
  return (
    <div class="protocol">
      <strong>{name}</strong>
      <span class="row">
        {counts.length === 0 && <Badge tone="muted">none counted</Badge>}
        {counts.map(({ status, count }) => (
          <Link
            key={status}
            class={`badge ${toneOf(status)}`}
            to={listOf('checks', name, status)}
            from="protocol-counts"
          >
            {count} {status}
          </Link>
        ))}
      </span>
      <span class="bar">
        {counts.map(({ status, count }) => (
          <span key={status} class={toneOf(status)} style={{ flexGrow: count }} />
        ))}
      </span>
    </div>
  );
}

export function ByProtocol(): JSX.Element {
  const ledToMore = overview.causes.some(
    ({ finding }) => finding.status === 'failed' && finding.consequences.length > 0,
  );
  return (
    <section id="protocol-counts" class="card stack">
      <h2 class="eyebrow">Checks by protocol</h2>
      {overview.protocols.map((name) => (
        <ProtocolRow key={name} name={name} />
      ))}
      {ledToMore && <p class="muted small">One error can fail several checks.</p>}
      {overview.runs.some(({ status }) => status === 'caught') && (
        <p class="muted small">A run that caught its fault is not counted here.</p>
      )}
    </section>
  );
}

function HandoffRow({ handoff: { from, to, protocols, exchanges, findings } }: { handoff: Handoff }): JSX.Element {
  const id = `${from}-${to}`;
  return (
    <div class="handoff">
      <span class="row">
        <Route from={from} to={to} />
        <span class="muted">{protocols.map((protocol) => protocolTitle(protocol)).join(', ')}</span>
      </span>
      <span class="row">
        {(['failed', 'warned', 'accepted', 'caught'] as const).map(
          (status) =>
            findings[status] && (
              <Link
                key={status}
                class={`badge ${toneOf(status)}`}
                to={listOf('runs', `${id}-${status}`)}
                from="handoffs"
              >
                {plural(findings[status].count, FINDING_NOUNS[status])}
              </Link>
            ),
        )}
        {exchanges > 0 ? (
          <Link class="badge muted" to={listOf('runs', id)} from="handoffs">
            {plural(exchanges, 'call')}
          </Link>
        ) : (
          <span class="muted">no traffic seen</span>
        )}
      </span>
    </div>
  );
}

export function ByHandoff(): JSX.Element {
  return (
    <section id="handoffs" class="card">
      <h2 class="eyebrow">Handoffs</h2>
      {overview.handoffs.map((handoff) => (
        <HandoffRow key={`${handoff.from} ${handoff.to}`} handoff={handoff} />
      ))}
    </section>
  );
}
