import type { JSX } from 'preact';
import type { Tone } from './badge.tsx';

const [TICK, CROSS, BANG, DASH] = [
  'M4.5 8.3 7 10.7l4.5-5',
  'M5.3 5.3l5.4 5.4m0-5.4-5.4 5.4',
  'M8 4.3v4.4m0 2.7v.1',
  'M5 8h6',
];
const QUERY = 'M5.9 6.2a2.1 2.1 0 1 1 3.2 1.9C8.4 8.5 8 8.8 8 9.4m0 2.4v.1';

/** What needs attention comes first. */
export const STATUSES = [
  'failed',
  'warned',
  'untested',
  'partial',
  'accepted',
  'caught',
  'passed',
  'inapplicable',
  'skipped',
] as const;

export type Status = (typeof STATUSES)[number];

const LOOKS: Record<Status, [tone: Tone, path: string, label?: string]> = {
  failed: ['bad', CROSS],
  warned: ['warn', BANG],
  untested: ['info', QUERY],
  partial: ['info', QUERY, 'partly tested'],
  accepted: ['accepted', BANG],
  caught: ['good', TICK],
  passed: ['good', TICK],
  inapplicable: ['muted', DASH, 'not applicable'],
  skipped: ['muted', DASH],
};

export function labelOf(status: Status): string {
  return LOOKS[status][2] ?? status;
}

export function toneOf(status: Status): Tone {
  return LOOKS[status][0];
}

/** A status as a shape as well as a colour. */
export function StatusIcon({ status }: { status: Status }): JSX.Element {
  const [tone, path] = LOOKS[status];
  return (
    <svg class={`status ${tone} ${status}`} viewBox="0 0 16 16" role="img" aria-label={labelOf(status)}>
      <circle cx="8" cy="8" r="7.3" />
      <path d={path} />
    </svg>
  );
}
