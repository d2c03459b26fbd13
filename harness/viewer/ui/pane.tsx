import type { ComponentChildren, JSX } from 'preact';

interface PaneProps {
  label: string;
  class?: string;
  children: ComponentChildren;
}

/** A region that scrolls by itself. */
export function Pane({ label, class: name = '', children }: PaneProps): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what takes the focus
    <section class={`pane ${name}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
