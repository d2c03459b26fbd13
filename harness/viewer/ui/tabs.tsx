import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Tone } from './badge.tsx';
import { moveFocus } from './focus.ts';

export interface Tab<Id extends string> {
  id: Id;
  label: string;
  count?: number;
  /** Something in it needs attention, in this tone. */
  alert?: Tone;
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly Tab<Id>[];
  current: Id;
  onSelect(id: Id): void;
  children: ComponentChildren;
}

export function Tabs<Id extends string>({ label, tabs, current, onSelect, children }: TabsProps<Id>): JSX.Element {
  const prefix = useId();
  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={(event) => moveFocus(event, 'ArrowLeft', 'ArrowRight')}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            id={prefix + tab.id}
            aria-selected={tab.id === current}
            tabIndex={tab.id === current ? 0 : -1}
            onClick={() => onSelect(tab.id)}
          >
            {tab.label}
            {tab.count !== undefined && <span class="count">{tab.count.toLocaleString('en')}</span>}
            {tab.alert && <span class={`alert ${tab.alert}`} role="img" aria-label="needs attention" />}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={prefix + current}>
        {children}
      </div>
    </div>
  );
}
