import type { JSX } from 'preact';
import { AUDIT_MARKS, type AuditTable, auditHeading } from '../../src/report/model/audit.ts';
import { Badge } from '../ui/badge.tsx';
import { Pane } from '../ui/pane.tsx';

export function Audit({ table }: { table: AuditTable }): JSX.Element {
  return (
    <section class="card stack">
      <h2 class="eyebrow">Prices and availability</h2>
      <Pane label="What each source says">
        <table class="table">
          <thead>
            <tr>
              {['product', ...table.sources].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.products.map(({ title, cells }, row) => (
              <tr key={row}>
                <th scope="row">{title}</th>
                {cells.map((cell, column) => (
                  <td key={table.sources[column]}>
                    {cell && cell.status !== 'agrees' ? (
                      <Badge tone={cell.status === 'differs' ? 'bad' : 'muted'}>
                        {AUDIT_MARKS[cell.status] + cell.text}
                      </Badge>
                    ) : (
                      (cell?.text ?? '–')
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Pane>
      <p class="muted">{auditHeading(table)}.</p>
    </section>
  );
}
