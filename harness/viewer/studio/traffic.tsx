import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { View } from '../../src/features/studio/view.ts';
import type { ReportedExchange } from '../../src/report/model/report.ts';
import { RunView } from '../run/run-view.tsx';
import type { Selection } from '../run/selection.ts';
import { Badge } from '../ui/badge.tsx';
import { Command } from '../ui/copy.tsx';
import type { PanelProps } from './panel.ts';
import { type Editing, Resend } from './resend.tsx';

function Verdict({ view: { run, mystery } }: { view: View }): JSX.Element | null {
  if (mystery && !mystery.solved) return <Badge tone="info">findings hidden</Badge>;
  const count = run.findings.length;
  if (count > 0) return <Badge tone="bad">{count === 1 ? '1 finding' : `${count} findings`}</Badge>;
  const passed = run.checks.filter(({ status }) => status === 'passed').length;
  return passed > 0 ? <Badge tone="good">{passed} checks hold</Badge> : null;
}

function Welcome({ view: { urls } }: { view: View }): JSX.Element {
  return (
    <div class="empty welcome stack">
      <strong>No traffic yet</strong>
      <p>Run a scenario, send a message or start a lesson. Each exchange is drawn and judged here as it happens.</p>
      {urls && <p>So is that of any other client:</p>}
      {urls && <Command text={`curl ${urls.checkout}/.well-known/ucp`} />}
    </div>
  );
}

export function Traffic({ view, catalogue, act, refusal }: PanelProps & { refusal?: string }): JSX.Element {
  const [selection, select] = useState<Selection>({});
  const [editing, setEditing] = useState<Editing>();
  // A message from a form that is refused ends no run.
  const ended = view.script?.steps.some(({ status = 'passed' }) => status !== 'passed');
  const run = useMemo(() => ({ ...view.run, ok: view.run.ok || !ended }), [view, ended]);
  // Until something is picked, the view is on the finding, or else follows the latest answer.
  const latest = run.exchanges.findLast(({ parent, kind }) => parent === undefined && kind !== 'tools');
  const following = selection.exchange === undefined && run.findings.length === 0;

  async function edit(exchange: ReportedExchange): Promise<void> {
    if (exchange.kind === 'tool') return setEditing({ exchange, body: JSON.stringify(exchange.request.input) });
    const request = await act('draft', { exchange: exchange.id });
    setEditing(request && { exchange, request, body: request.body });
  }
  const actions = (exchange: ReportedExchange): JSX.Element | null =>
    exchange.kind === 'http' || exchange.kind === 'tool' ? (
      <button type="button" class="button small" onClick={() => edit(exchange)}>
        Edit and resend
      </button>
    ) : null;

  return (
    <section class="traffic stack" aria-label="Traffic">
      <div class="row">
        <h2>{run.name}</h2>
        <span role="status">
          <Verdict view={view} />
        </span>
        {run.faults.map((id) => (
          <button
            key={id}
            type="button"
            class="button small chip"
            aria-label={`Switch off ${id}`}
            onClick={() => act('fault', { id, on: false })}
          >
            {id} ×
          </button>
        ))}
      </div>
      {run.exchanges.length === 0 && !ended ? (
        <Welcome view={view} />
      ) : (
        <RunView
          run={run}
          rules={catalogue.rules}
          selection={following ? { ...selection, exchange: latest?.id, side: 'response' } : selection}
          onSelect={(next) => select(following && next.tab && next.exchange === latest?.id ? { tab: next.tab } : next)}
          actions={actions}
        />
      )}
      {editing && (
        <Resend
          {...{ editing, act, refusal }}
          onClose={() => setEditing(undefined)}
          onSent={(exchange) => select({ exchange, side: 'response' })}
        />
      )}
    </section>
  );
}
