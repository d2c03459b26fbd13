import type { JSX } from 'preact';
import { AUDIT_MARKS, type AuditCell, type AuditTable, auditHeading } from '../../src/report/model/audit.ts';
import { useRevealed } from '../ui/focus.ts';
import { Pane } from '../ui/pane.tsx';
import { toneOf } from '../ui/status.tsx';
import { TableHead } from '../ui/table-head.tsx';
import { Link } from './address.tsx';
import { overview } from './data.ts';

function Cell({ cell, title, run }: { cell: AuditCell | null; title: string; run: number }): JSX.Element {
  if (!cell || cell.status === 'agrees') return <td>{cell?.text ?? '–'}</td>;
  const { findings = [] } = overview.runs[run] ?? {};
  const place = findings.findIndex(
    ({ message }) => cell.status === 'differs' && message.includes(JSON.stringify(title)),
  );
  const tone = toneOf(findings[place]?.status ?? (cell.status === 'differs' ? 'failed' : 'untested'));
  return (
    <td>
      <Link class={`badge ${tone}`} to={place < 0 ? { run } : { run, finding: place }} from="audit">
        {AUDIT_MARKS[cell.status] + cell.text}
      </Link>
    </td>
  );
}

export function Audit({ table, run }: { table: AuditTable; run: number }): JSX.Element {
  const revealed = useRevealed<HTMLTableElement>('.badge');
  return (
    <section id="audit" class="stack">
      <h2>Prices and availability</h2>
      <Pane label="What each source says" class="framed">
        <table class="table audit" ref={revealed}>
          <TableHead names={['product', ...table.sources]} />
          <tbody>
            {table.products.map(({ title, cells }, row) => (
              <tr key={row}>
                <th scope="row">{title}</th>
                {cells.map((cell, column) => (
                  <Cell key={table.sources[column]} {...{ cell, title, run }} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Pane>
      <p class="muted small">
        <Link to={{ run }} from="audit">
          {auditHeading(table)}
        </Link>
        . ✗&nbsp;differs, ?&nbsp;could not be read for sure, –&nbsp;the source says nothing.
      </p>
    </section>
  );
}
