import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Offer } from '../../src/features/studio/offer.ts';
import { Badge, PartyName } from '../ui/badge.tsx';
import { useAction } from './action.tsx';
import type { PanelProps } from './panel.ts';

const MOST_SHOWN = 40;

function Switch({ fault, on }: { fault: Offer['faults'][number]; on: boolean }): JSX.Element {
  const { id, summary, culprit } = fault;
  const { act, failure } = useAction();
  return (
    <li class="fault">
      <label>
        <input type="checkbox" checked={on} onChange={() => act('fault', { id, on: !on })} />
        <span>
          {summary}
          <span class="row muted">
            <code>{id}</code> {culprit ? <PartyName party={culprit} /> : <Badge tone="muted">network</Badge>}
          </span>
        </span>
      </label>
      <button type="button" class="button small" aria-label={`Try ${id}`} onClick={() => act('try', { id })}>
        Try
      </button>
      {failure}
    </li>
  );
}

export function Faults({ view, catalogue }: PanelProps): JSX.Element {
  const [query, setQuery] = useState('');
  if (view.mystery && !view.mystery.solved) return <p class="empty">Faults are hidden until the mystery is solved.</p>;
  const scenario = catalogue.faults.some((one) => one.scenario === view.script?.id) ? view.script?.id : 'purchase';
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = catalogue.faults.filter((fault) => {
    const text = Object.values(fault).join(' ').toLowerCase();
    return words.length > 0 ? words.every((word) => text.includes(word)) : fault.scenario === scenario;
  });
  return (
    <div class="stack">
      <input
        type="search"
        aria-label="Search the faults"
        placeholder={`Search all ${catalogue.faults.length} faults`}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <p class="muted" role="status">
        {words.length > 0 ? `${found.length} found` : `${found.length} can show in the scenario “${scenario}”`}
        {found.length > MOST_SHOWN && `; the first ${MOST_SHOWN} are listed`}.
      </p>
      <ul class="list">
        {found.slice(0, MOST_SHOWN).map((fault) => (
          <Switch key={fault.id} fault={fault} on={view.run.faults.includes(fault.id)} />
        ))}
      </ul>
    </div>
  );
}
