import { grouped } from '../../core/trace/lookup.ts';
import type { LeftOpen } from '../model/parts.ts';
import { printable } from '../text/terminal.ts';

/** Names what Seamline opened at someone else's party and could not cancel, a line for each reason. */
export function leftOpenLines(leftOpen: readonly LeftOpen[] = []): string[] {
  return [...grouped(leftOpen, ({ reason }) => reason)].map(([reason, own]) => {
    const names = own.map(({ resource, id }) => `${resource} ${id}`).join(', ');
    return printable(`! Left open, since cancelling ${reason}: ${names}. Close what is still open at your business.`);
  });
}
