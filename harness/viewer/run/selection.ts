import type { Side } from '../../src/core/trace/message.ts';

export const RUN_TABS = ['sequence', 'facts', 'conversation', 'steps', 'checks', 'screens'] as const;

export const PARTS = ['message', 'signature', 'screen'] as const;

/** What of a run is in view. */
export interface Selection {
  tab?: (typeof RUN_TABS)[number];
  /** A place among the run's findings, which the known ones follow. */
  finding?: number;
  exchange?: number;
  side?: Side;
  /** The inspector's tab. `message` is the request or the response, as `side` says. */
  part?: (typeof PARTS)[number];
  /** Of several findings on one message, the one to scroll to. */
  check?: string;
}

/** One half of an exchange. */
export interface Half {
  exchange: number;
  side: Side;
}

export function keyOf({ exchange, side }: Half): string {
  return `${exchange} ${side}`;
}
