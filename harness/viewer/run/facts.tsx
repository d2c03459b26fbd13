import type { JSX } from 'preact';
import type { FactCell, FactLine } from '../../src/report/model/parts.ts';
import type { RunReport } from '../../src/report/model/report.ts';
import { Route } from '../ui/badge.tsx';
import { useRevealed } from '../ui/focus.ts';
import { isWithin } from '../ui/json-lines.ts';
import { Pane } from '../ui/pane.tsx';
import { TableHead } from '../ui/table-head.tsx';
import { type Remarks, severityOf } from './remarks.ts';
import { type Half, keyOf } from './selection.ts';

/** Kinds of total other than these go between the two lists. */
const FIRST = ['items', 'unit price', 'currency', 'subtotal'];
const LAST = [
  'total',
  'codes',
  'availability',
  'buyer',
  'account',
  'address',
  'delivery',
  'instrument',
  'consent',
  'status',
  'ids',
];

interface Cell extends FactCell {
  /** What the last message that spoke of this fact said, if that differs. */
  was?: string;
  blamed?: boolean;
}

/** A finding is about the cells that it points at. What is gone has no place, and is known by the value that it had. */
function compared(lines: readonly FactLine[], remarks: Remarks): Cell[][] {
  const last = new Map<string, string>();
  return lines.map((line) => {
    const cells = line.cells.map((cell): Cell => {
      const was = last.get(cell.name);
      last.set(cell.name, cell.text);
      return { ...cell, was: was === cell.text ? undefined : was };
    });
    for (const { pointer, expected } of remarks.get(keyOf(line)) ?? []) {
      const pointed = cells.filter(({ pointers }) => pointers.some((one) => isWithin(pointer, one)));
      const changed = cells.filter(({ was }) => expected !== undefined && was?.split('\n').includes(expected));
      for (const cell of pointed.length > 0 ? pointed : changed) cell.blamed = true;
    }
    return cells;
  });
}

function Value({ cell, tone }: { cell: Cell | undefined; tone: string }): JSX.Element {
  if (!cell) return <td />;
  const { text, was, blamed } = cell;
  return (
    <td class={blamed ? `blamed ${tone}` : was === undefined ? '' : 'changed'}>
      <span>{text}</span>
      {was !== undefined && <small class={blamed ? '' : 'sr-only'}>was {was}</small>}
    </td>
  );
}

interface FactsProps {
  run: RunReport;
  remarks: Remarks;
  onPick(half: Half): void;
}

export function Facts({ run, remarks, onPick }: FactsProps): JSX.Element {
  const lines = run.detail?.facts ?? [];
  const table = useRevealed<HTMLTableElement>('.blamed');
  if (lines.length === 0) return <p class="empty">No message of this run speaks of a purchase.</p>;
  const rows = compared(lines, remarks);
  const blamed = lines.flatMap(
    (line, place) => (rows[place]?.some((cell) => cell.blamed) && remarks.get(keyOf(line))) || [],
  );
  const named = new Set(rows.flat().map(({ name }) => name));
  const totals = [...named].filter((name) => !FIRST.includes(name) && !LAST.includes(name));
  const names = [...FIRST, ...totals, ...LAST].filter((name) => named.has(name));
  const exchanges = new Map(run.exchanges.map((exchange) => [exchange.id, exchange]));

  function row(line: FactLine, place: number): JSX.Element | undefined {
    const exchange = exchanges.get(line.exchange);
    if (!exchange) return undefined;
    const { from, to, operation } = exchange;
    const tone = severityOf(remarks.get(keyOf(line)) ?? []);
    return (
      <tr key={place}>
        <th scope="row">
          <button type="button" class="hop" onClick={() => onPick({ exchange: line.exchange, side: line.side })}>
            {line.side === 'request' ? <Route from={from} to={to} /> : <Route from={to} to={from} />}
            <span class="muted">{operation}</span>
          </button>
        </th>
        {names.map((name) => (
          <Value key={name} cell={rows[place]?.find((cell) => cell.name === name)} tone={tone} />
        ))}
      </tr>
    );
  }

  return (
    <>
      <Pane label="Facts across hops" class="framed">
        <table class="table facts" ref={table}>
          <TableHead names={['message', ...names].map((name) => name.replaceAll('_', ' '))} />
          <tbody>{lines.map(row)}</tbody>
        </table>
      </Pane>
      <p class="legend muted">
        <span class="changed">Differs from the message before</span>{' '}
        {blamed.length > 0 && <span class={`blamed ${severityOf(blamed)}`}>A finding is about it</span>}
      </p>
    </>
  );
}
