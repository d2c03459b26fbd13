import { Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../src/core/check/judge.ts';
import type { Side } from '../../src/core/trace/message.ts';
import type { ReportedExchange, RunReport } from '../../src/report/model/report.ts';
import { Badge, Route } from '../ui/badge.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { useRevealed } from '../ui/focus.ts';
import { JsonView, type Mark } from '../ui/json-view.tsx';
import { Pane } from '../ui/pane.tsx';
import { protocolTitle } from '../ui/protocols.ts';
import { type Tab, Tabs } from '../ui/tabs.tsx';
import { duration } from '../ui/words.ts';
import { bodyTexts } from './body-text.ts';
import { Comparison } from './finding.tsx';
import { Picture } from './screens.tsx';
import { type Half, keyOf, severityOf } from './selection.ts';
import { Signature } from './signature.tsx';

function markOf(finding: Finding): Mark {
  const note = (
    <>
      <div>{finding.message}</div>
      <Comparison finding={finding} />
    </>
  );
  return { pointer: finding.pointer, tone: severityOf([finding]), note };
}

interface MessageProps {
  exchange: ReportedExchange;
  side: Side;
  findings: readonly Finding[];
}

function Message({ exchange, side, findings }: MessageProps): JSX.Element {
  const bodies = bodyTexts(
    exchange,
    side,
    findings.map(({ pointer }) => pointer),
  );
  const inBody = findings.filter(({ pointer }) => pointer && bodies.some(({ pointed }) => pointed));
  const general = findings.filter((finding) => !inBody.includes(finding));
  const headers = Object.entries((exchange.kind === 'http' && exchange[side]?.headers) || {});
  return (
    <>
      {general.map(markOf).map(({ tone, note }, place) => (
        <div key={place} class={`callout ${tone}`}>
          {note}
        </div>
      ))}
      {side === 'response' && !exchange.response && <p class="empty">{exchange.failure ?? 'No answer yet.'}</p>}
      {headers.length > 0 && (
        <details open={general.length > 0 || bodies.length === 0}>
          <summary class="eyebrow">Headers ({headers.length})</summary>
          <dl class="pairs headers">
            {headers.map(([name, value]) => (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </Fragment>
            ))}
          </dl>
        </details>
      )}
      {bodies.map(({ title, text, pointed }) => (
        <details key={title} open={pointed || title === 'Error'}>
          <summary class="eyebrow">{title}</summary>
          <div class="copyable">
            <CopyButton text={text} />
            <JsonView text={text} marks={pointed ? inBody.map(markOf) : []} />
          </div>
        </details>
      ))}
      {exchange.kind === 'tools' && side === 'request' && <p class="empty">The assistant looks at the page's tools.</p>}
    </>
  );
}

interface InspectorProps {
  run: RunReport;
  exchange: ReportedExchange;
  side: Side;
  findings: ReadonlyMap<string, Finding[]>;
  /** Its finding comes first. */
  check?: string;
  actions?(exchange: ReportedExchange): JSX.Element | null;
  onPick(half: Half): void;
}

type Extra = 'signature' | 'screen';

/** One exchange in full. It is mounted anew for each. */
export function Inspector({ run, exchange, side, findings, check, actions, onPick }: InspectorProps): JSX.Element {
  const { id, from, to, protocol, operation, request, response, durationMs, network, step, kind } = exchange;
  const on = (half: Side): Finding[] =>
    (findings.get(keyOf({ exchange: id, side: half })) ?? []).toSorted(
      (a, b) => Number(b.check === check) - Number(a.check === check),
    );
  const signatures = run.detail?.signatures?.filter((one) => one.exchange === id) ?? [];
  const screens = run.detail?.screenshots.filter((one) => kind === 'tool' && one.step === step) ?? [];
  const faults = new Set(run.injections.filter((one) => one.exchange === id).map(({ fault }) => fault));
  const forged = on(side).length > 0 && signatures.some((one) => one.side === side && one.verdict === 'invalid');
  const [chosen, choose] = useState<{ extra?: Extra; side: Side }>();
  const tab = (chosen?.side === side ? chosen.extra : forged ? 'signature' : undefined) ?? side;
  const content = useRevealed('.callout, .note.first', `${tab} ${check}`);

  const invalid = signatures.some(({ verdict }) => verdict === 'invalid');
  const tabs: Tab<Side | Extra>[] = [
    { id: 'request', label: 'Request', alert: on('request').length > 0 },
    { id: 'response', label: 'Response', alert: on('response').length > 0 },
    ...(signatures.length > 0 ? [{ id: 'signature' as const, label: 'Signature', alert: invalid }] : []),
    ...(screens.length > 0 ? [{ id: 'screen' as const, label: 'Screenshot' }] : []),
  ];
  function select(next: Side | Extra): void {
    if (next === 'signature' || next === 'screen') choose({ extra: next, side });
    else {
      choose({ side: next });
      onPick({ exchange: id, side: next });
    }
  }

  return (
    <div class="inspector tabbed">
      <div class="inspector-head">
        <div class="row">
          <strong>{operation}</strong>
          <Route from={from} to={to} />
          <Badge tone="muted">{protocolTitle(protocol)}</Badge>
          {network && <Badge tone="warn">{network}</Badge>}
          {[...faults].map((fault) => (
            <Badge key={fault} tone="info">
              fault: {fault}
            </Badge>
          ))}
          {actions?.(exchange)}
        </div>
        <p class="address muted">
          {'method' in request && request.method} {request.url}
          {response && 'status' in response && ` · ${response.status}`} · {duration(durationMs)}
        </p>
      </div>
      <Tabs label="Parts of the exchange" tabs={tabs} current={tab} onSelect={select}>
        <Pane key={tab} label="Content of the exchange">
          <div class="stack" ref={content}>
            {tab === side && <Message exchange={exchange} side={side} findings={on(side)} />}
            {tab === 'signature' &&
              signatures
                .toSorted((a, b) => Number(b.side === side) - Number(a.side === side))
                .map((signature, place) => <Signature key={place} signature={signature} />)}
            {tab === 'screen' && screens.map((screenshot, place) => <Picture key={place} {...{ screenshot, run }} />)}
          </div>
        </Pane>
      </Tabs>
    </div>
  );
}
