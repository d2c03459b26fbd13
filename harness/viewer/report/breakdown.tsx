import type { JSX } from 'preact';
import type { Handoff } from '../../src/report/reporters/overview.ts';
import { Badge, Route } from '../ui/badge.tsx';
import { protocolTitle } from '../ui/protocols.ts';
import { type Status, StatusIcon, toneOf } from '../ui/status.tsx';
import { plural } from '../ui/words.ts';
import { linkTo } from './address.ts';
import { overview } from './data.ts';

const STATUSES = ['failed', 'warned', 'untested', 'passed'] as const;
const GROUPS = ['WebMCP', 'A2A', 'UCP', 'Handoffs'];

function showList(): void {
  document.getElementById('browse')?.scrollIntoView();
}

export function ByProtocol(): JSX.Element {
  return (
    <section class="card stack">
      <h2 class="eyebrow">Checks by protocol</h2>
      {GROUPS.map((protocol) => {
        const counts = STATUSES.map((status) => ({
          status,
          count: overview.checks.filter((check) => check.protocol === protocol && check.status === status).length,
        })).filter(({ count }) => count > 0);
        return (
          <div key={protocol} class="protocol">
            <strong>{protocol}</strong>
            <span class="row">
              {counts.length === 0 && <Badge tone="muted">no check applied</Badge>}
              {counts.map(({ status, count }) => (
                <a
                  key={status}
                  class={`badge ${toneOf(status)}`}
                  href={linkTo({ tab: 'checks', protocol, status })}
                  onClick={showList}
                >
                  {count} {status}
                </a>
              ))}
            </span>
            <span class="bar">
              {counts.map(({ status, count }) => (
                <span key={status} class={toneOf(status)} style={{ flexGrow: count }} />
              ))}
            </span>
          </div>
        );
      })}
    </section>
  );
}

function statusOf({ errors, warnings, exchanges }: Handoff): Status {
  if (errors > 0) return 'failed';
  if (warnings > 0) return 'warned';
  return exchanges > 0 ? 'passed' : 'untested';
}

function HandoffRow({ handoff }: { handoff: Handoff }): JSX.Element {
  const { id, from, to, protocols, exchanges, errors, warnings, caught } = handoff;
  return (
    <a class="handoff" href={linkTo({ tab: 'runs', handoff: id })} onClick={showList}>
      <StatusIcon status={statusOf(handoff)} />
      <Route from={from} to={to} />
      <span class="muted">{protocols.map((protocol) => protocolTitle(protocol)).join(', ')}</span>
      <span class="row">
        {errors > 0 && <Badge tone="bad">{plural(errors, 'error')}</Badge>}
        {warnings > 0 && <Badge tone="warn">{plural(warnings, 'warning')}</Badge>}
        {caught > 0 && <Badge tone="good">{caught} caught</Badge>}
        {exchanges > 0 ? (
          <span class="muted">{plural(exchanges, 'call')}</span>
        ) : (
          <Badge tone="info">no traffic seen</Badge>
        )}
      </span>
    </a>
  );
}

export function ByHandoff(): JSX.Element {
  return (
    <section class="card">
      <h2 class="eyebrow">Handoffs</h2>
      {overview.handoffs.map((handoff) => (
        <HandoffRow key={handoff.id} handoff={handoff} />
      ))}
    </section>
  );
}
