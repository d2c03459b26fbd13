import type { LeftOpen } from '../target/target.ts';
import { grouped } from '../trace/lookup.ts';
import { printable } from './terminal.ts';

/** Names what Seamline opened at someone else's party and could not cancel, a line for each reason. */
export function leftOpenLines(leftOpen: readonly LeftOpen[] = []): string[] {
  return [...grouped(leftOpen, ({ reason }) => reason)].map(([reason, own]) => {
    const names = own.map(({ resource, id }) => `${resource} ${id}`).join(', ');
    return printable(`! Left open, since cancelling ${reason}: ${names}. Close what is still open at your business.`);
  });
}
