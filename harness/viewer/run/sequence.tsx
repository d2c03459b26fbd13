import { Fragment, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { PARTIES, type Sender } from '../../src/core/parties.ts';
import type { Side } from '../../src/core/trace/message.ts';
import type { Decision } from '../../src/core/trace/trace.ts';
import type { ReportedExchange, RunReport } from '../../src/report/model/report.ts';
import { Badge, PartyName } from '../ui/badge.tsx';
import { moveFocus, useRevealed } from '../ui/focus.ts';
import { Pane } from '../ui/pane.tsx';
import { protocolTitle } from '../ui/protocols.ts';
import { type Remark, type Remarks, severityOf } from './remarks.ts';
import { type Half, keyOf } from './selection.ts';

/** The length, in lanes, of the arrow of a party that calls itself. */
const TO_ITSELF = 0.12;

interface Message {
  tick: number;
  exchange: ReportedExchange;
  side: Side;
  /** The step that begins with it. */
  step?: number;
}

function eventsOf({ exchanges, decisions }: RunReport): (Message | Decision)[] {
  const messages = exchanges.flatMap((exchange, place): Message[] => {
    const step = exchange.step === exchanges[place - 1]?.step ? undefined : exchange.step;
    const request: Message = { tick: exchange.start, exchange, side: 'request', step };
    // JSON has no infinity, at which an open exchange ends.
    const tick = exchange.end ?? Number.MAX_SAFE_INTEGER;
    return exchange.response || exchange.failure ? [request, { tick, exchange, side: 'response' }] : [request];
  });
  return [...messages, ...decisions].sort((a, b) => a.tick - b.tick);
}

interface ArrowProps extends Pick<Message, 'exchange' | 'side'> {
  lanes: readonly Sender[];
  remarks?: readonly Remark[];
  current: boolean;
  onPick(half: Half): void;
}

function Arrow({ exchange, side, lanes, remarks, current, onPick }: ArrowProps): JSX.Element {
  const { id, from, to, protocol, operation, summary, deliberate } = exchange;
  const [sender, receiver] = side === 'request' ? [from, to] : [to, from];
  const [start, end] = [lanes.indexOf(sender), lanes.indexOf(receiver)];
  const root = remarks?.some((remark) => remark.root);
  const tone = remarks && severityOf(remarks);
  return (
    <button
      type="button"
      class={`message ${side} ${end <= start ? 'leftward' : ''} ${tone ?? ''} ${root ? 'root' : ''}`}
      style={{ '--left': Math.min(start, end), '--span': Math.abs(end - start) || TO_ITSELF }}
      aria-current={current}
      tabIndex={current ? 0 : -1}
      onClick={() => onPick({ exchange: id, side })}
    >
      <span class="sr-only">{`${sender} to ${receiver}: `}</span>
      <span class="label">
        {tone && <Badge tone={tone}>{tone === 'accepted' ? tone : root ? 'broke here' : 'consequence'}</Badge>}
        <span class="words">{side === 'request' ? operation : summary}</span>
        {side === 'request' && <small>{protocolTitle(protocol)}</small>}
        {side === 'request' && deliberate && sender !== receiver && <small>wrong on purpose</small>}
      </span>
      <span class={`arrow ${sender}`} />
    </button>
  );
}

interface SequenceProps {
  run: RunReport;
  remarks: Remarks;
  current: Half;
  onPick(half: Half): void;
}

export function Sequence({ run, remarks, current, onPick }: SequenceProps): JSX.Element {
  const events = useMemo(() => eventsOf(run), [run]);
  const seen = new Set(run.exchanges.flatMap(({ from, to }) => [from, to]));
  // A caller that is not known to be any party comes before them all.
  const order: readonly Sender[] = PARTIES;
  const lanes = [...seen].sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const list = useRevealed('[aria-current=true]', keyOf(current));

  function row(event: Message | Decision): JSX.Element {
    if (!('exchange' in event))
      return (
        <p key={`decision ${event.tick}`} class="decision" title={event.shown}>
          The buyer {event.approved ? 'approves' : 'declines'}{' '}
          {event.askedBy === 'page' ? 'on the page' : 'in the assistant'}
        </p>
      );
    const { exchange, side, step } = event;
    const key = keyOf({ exchange: exchange.id, side });
    const title = step === undefined ? undefined : run.steps[step]?.title;
    return (
      <Fragment key={key}>
        {title && (
          <p class="step">
            <b>{(step ?? 0) + 1}</b> {title}
          </p>
        )}
        <Arrow {...{ exchange, side, lanes, onPick }} remarks={remarks.get(key)} current={key === keyOf(current)} />
      </Fragment>
    );
  }

  return (
    <Pane label="Sequence diagram" class="sequence">
      <div class="diagram" style={{ '--lanes': lanes.length }}>
        <div class="lanes">
          {lanes.map((party) => (
            <PartyName key={party} party={party} />
          ))}
        </div>
        <div
          class="messages"
          ref={list}
          role="toolbar"
          aria-label="Messages"
          aria-orientation="vertical"
          onKeyDown={(event) => moveFocus(event, 'ArrowUp', 'ArrowDown')}
        >
          {events.map(row)}
        </div>
      </div>
    </Pane>
  );
}
