import type { ComponentChildren, JSX } from 'preact';
import type { Sender } from '../../src/core/parties.ts';

export type Tone = 'bad' | 'warn' | 'good' | 'muted' | 'info' | 'accepted';

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function PartyName({ party }: { party: Sender | 'buyer' }): JSX.Element {
  return <span class={`party ${party}`}>{party}</span>;
}

export function Route({ from, to }: { from: Sender; to: Sender }): JSX.Element {
  return (
    <span class="route">
      <PartyName party={from} /> → <PartyName party={to} />
    </span>
  );
}
