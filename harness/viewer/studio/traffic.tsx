import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { View } from '../../src/features/studio/view.ts';
import type { ReportedExchange } from '../../src/report/model/report.ts';
import { RunView } from '../run/run-view.tsx';
import type { Selection } from '../run/selection.ts';
import { Badge } from '../ui/badge.tsx';
import { Command } from '../ui/copy.tsx';
import { useAction } from './action.tsx';
import type { PanelProps } from './panel.ts';
import { type Editing, Resend } from './resend.tsx';

function Verdict({ view: { run, mystery } }: { view: View }): JSX.Element | null {
  if (mystery && !mystery.solved) return <Badge tone="info">findings hidden</Badge>;
  const count = run.findings.length;
  if (count > 0) return <Badge tone="bad">{count === 1 ? '1 finding' : `${count} findings`}</Badge>;
  const passed = run.checks.filter(({ status }) => status === 'passed').length;
  const applied = run.checks.filter(({ status }) => status !== 'inapplicable').length;
  if (passed === 0) return null;
  return <Badge tone="good">{passed < applied ? `${passed} of ${applied}` : passed} checks hold</Badge>;
}

function Welcome({ view }: { view: View }): JSX.Element {
  if (view.working)
    return (
      <div class="empty welcome stack">
        <strong>Starting…</strong>
        <p>Each exchange is drawn and judged here as it happens.</p>
      </div>
    );
  // What a client sends straight to the team's checkout does not pass through Seamline.
  const urls = view.theirs.includes('checkout') ? undefined : view.urls;
  return (
    <div class="empty welcome stack">
      <strong>No traffic yet</strong>
      <p>Run a scenario, send a message or start a lesson. Each exchange is drawn and judged here as it happens.</p>
      {urls && <p>Any other client's traffic appears too. Try this one:</p>}
      {urls && <Command text={`curl ${urls.checkout}/.well-known/ucp`} />}
    </div>
  );
}

/** Until something is picked, the view is on what was last sent, or else on the finding, or else on the latest answer. */
function followed({ run: { exchanges, findings }, sent }: View): Selection {
  const outer = exchanges.filter(
    ({ parent, kind, from }) => parent === undefined && kind !== 'tools' && from !== 'checkout',
  );
  if (!sent) return findings.length > 0 ? {} : { exchange: outer.at(-1)?.id, side: 'response' };
  const finding = findings.findIndex(({ exchange }) => exchange >= sent.exchange);
  if (finding >= 0) return { finding };
  const outside = outer.findLast(
    ({ id, from, step }) => id > sent.exchange && from === 'assistant' && step === undefined,
  );
  return { exchange: outside?.id ?? sent.exchange, side: 'response' };
}

function EditButton({ exchange, onEdit }: { exchange: ReportedExchange; onEdit(editing: Editing): void }): JSX.Element {
  const { act, failure } = useAction();
  async function edit(): Promise<void> {
    if (exchange.kind === 'tool') return onEdit({ exchange, body: JSON.stringify(exchange.request.input) });
    const request = await act('draft', { exchange: exchange.id });
    if (request) onEdit({ exchange, request, body: request.body });
  }
  return (
    <>
      <button type="button" class="button small" onClick={edit}>
        Edit and resend
      </button>
      {failure}
    </>
  );
}

export function Traffic({ view, catalogue }: PanelProps): JSX.Element {
  // What was picked holds until the next message is sent.
  const [picked, setPicked] = useState<{ selection: Selection; since?: number }>();
  const [editing, setEditing] = useState<Editing>();
  const { act, failure } = useAction();
  // A message from a form that is refused ends no run.
  const ended = view.script?.steps.some(({ status = 'passed' }) => status !== 'passed');
  const run = useMemo(() => ({ ...view.run, ok: view.run.ok || !ended }), [view, ended]);
  const since = view.sent?.exchange;
  const own = picked && picked.since === since ? picked.selection : {};
  const following = own.exchange === undefined && own.finding === undefined;
  const selection = following ? { ...followed(view), tab: own.tab } : own;

  function select(next: Selection): void {
    const onlyTab = following && next.tab && next.exchange === selection.exchange && next.finding === selection.finding;
    setPicked({ selection: onlyTab ? { tab: next.tab } : next, since });
  }
  const actions = (exchange: ReportedExchange): JSX.Element | null =>
    exchange.kind === 'http' || exchange.kind === 'tool' ? (
      <EditButton exchange={exchange} onEdit={setEditing} />
    ) : null;

  return (
    <section class="traffic stack" aria-label="Traffic">
      <div class="row">
        <h2>{run.name}</h2>
        <span role="status">
          <Verdict view={view} />
        </span>
        {view.theirs.map((party) => (
          <Badge key={party} tone="info">
            your {party}
          </Badge>
        ))}
        {view.standingIn && <Badge tone="warn">Seamline's parties, until Reset</Badge>}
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
      {failure}
      {run.exchanges.length === 0 && !ended ? (
        <Welcome view={view} />
      ) : (
        <RunView {...{ run, selection, actions }} rules={catalogue.rules} onSelect={select} />
      )}
      {editing && <Resend editing={editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}
