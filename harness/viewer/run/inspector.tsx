import { Fragment, type JSX } from 'preact';
import type { Side } from '../../src/core/trace/message.ts';
import { standingOf, worstOf } from '../../src/report/detail/signature-status.ts';
import type { ReportedExchange, RunReport } from '../../src/report/model/report.ts';
import { Badge, Route, type Tone } from '../ui/badge.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { useRevealed } from '../ui/focus.ts';
import { JsonView, type Mark } from '../ui/json-view.tsx';
import { Pane } from '../ui/pane.tsx';
import { protocolTitle } from '../ui/protocols.ts';
import { toneOf } from '../ui/status.tsx';
import { type Tab, Tabs } from '../ui/tabs.tsx';
import { duration } from '../ui/words.ts';
import { bodyTexts } from './body-text.ts';
import { Comparison } from './finding.tsx';
import type { Remark, Remarks } from './remarks.ts';
import { Picture } from './screens.tsx';
import { type Half, keyOf, type Selection } from './selection.ts';
import { Signature } from './signature.tsx';

function markOf(remark: Remark): Mark {
  const note = (
    <>
      <div>{remark.message}</div>
      <Comparison finding={remark} />
    </>
  );
  return { pointer: remark.pointer, tone: toneOf(remark.status), note };
}

interface MessageProps {
  exchange: ReportedExchange;
  side: Side;
  remarks: readonly Remark[];
}

function Message({ exchange, side, remarks }: MessageProps): JSX.Element {
  const bodies = bodyTexts(
    exchange,
    side,
    remarks.map(({ pointer }) => pointer),
  );
  const inBody = remarks.filter(({ pointer }) => pointer && bodies.some(({ pointed }) => pointed));
  const general = remarks.filter((remark) => !inBody.includes(remark));
  const headers = Object.entries((exchange.kind === 'http' && exchange[side]?.headers) || {});
  return (
    <>
      {general.map(markOf).map(({ tone, note }, place) => (
        <div key={place} class={`callout ${tone} ${general[place] === remarks[0] ? 'first' : ''}`}>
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

interface InspectorProps extends Pick<Selection, 'part' | 'check'> {
  run: RunReport;
  exchange: ReportedExchange;
  side: Side;
  remarks: Remarks;
  actions?(exchange: ReportedExchange): JSX.Element | null;
  onPick(half: Half & Pick<Selection, 'part'>): void;
}

type Extra = 'signature' | 'screen';

function alertOf(all: readonly { status: string }[]): Tone | undefined {
  const status = worstOf(all) ?? (all.some((one) => one.status === 'untested') ? 'untested' : undefined);
  return status && toneOf(status);
}

/** One exchange in full. It is mounted anew for each. */
export function Inspector({ run, exchange, side, remarks, part, check, actions, onPick }: InspectorProps): JSX.Element {
  const { id, from, to, protocol, operation, request, response, durationMs, network, step, kind } = exchange;
  const on = (half: Side): Remark[] =>
    (remarks.get(keyOf({ exchange: id, side: half })) ?? []).toSorted(
      (a, b) => Number(b.check === check) - Number(a.check === check),
    );
  const signatures = (run.detail?.signatures ?? [])
    .filter((one) => one.exchange === id)
    .map((one) => ({ ...one, ...standingOf(one, run) }));
  const screens = run.detail?.screenshots.filter((one) => kind === 'tool' && one.step === step) ?? [];
  const faults = new Set(run.injections.filter((one) => one.exchange === id).map(({ fault }) => fault));
  const tabs: Tab<Side | Extra>[] = [
    { id: 'request', label: 'Request', alert: alertOf(on('request')) },
    { id: 'response', label: 'Response', alert: alertOf(on('response')) },
    ...(signatures.length > 0 ? [{ id: 'signature' as const, label: 'Signature', alert: alertOf(signatures) }] : []),
    ...(screens.length > 0 ? [{ id: 'screen' as const, label: 'Screenshot' }] : []),
  ];
  const aboutSignature = signatures.some(
    (one) => one.side === side && one.objections.some((objection) => objection.check === on(side)[0]?.check),
  );
  const wanted = part ?? (aboutSignature ? 'signature' : 'message');
  const tab = tabs.find((one) => one.id === wanted)?.id ?? side;
  const content = useRevealed(tab === side ? '.first' : '.callout', `${tab} ${check}`);
  const select = (next: Side | Extra): void =>
    onPick(
      next === 'signature' || next === 'screen'
        ? { exchange: id, side, part: next }
        : { exchange: id, side: next, part: 'message' },
    );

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
            {tab === side && <Message exchange={exchange} side={side} remarks={on(side)} />}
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
