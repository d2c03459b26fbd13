import type { ComponentChildren, JSX } from 'preact';

function switchTheme(): void {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
}

export function TopBar({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <header class="top-bar">
      <span class="brand">
        <svg viewBox="0 0 28 28" aria-hidden="true">
          <rect width="28" height="28" rx="7" />
          <path d="M5 14h18M9 9.5l1.5 9M13.25 9.5l1.5 9M17.5 9.5l1.5 9" />
        </svg>
        <strong>Seamline</strong> <span class="muted">{title}</span>
      </span>
      <div class="row">{children}</div>
      <button type="button" class="button icon" aria-label="Switch between light and dark" onClick={switchTheme}>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <circle cx="8" cy="8" r="6" />
          <path d="M8 2a6 6 0 0 1 0 12z" />
        </svg>
      </button>
    </header>
  );
}
