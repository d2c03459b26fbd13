import { existsSync, statSync } from 'node:fs';
import { readLock } from '../../features/drift/lock.ts';
import { lockChanges } from '../../features/drift/lock-changes.ts';
import { redactStored } from '../../report/secrets/redact.ts';
import { counted, paintFor, printable } from '../../report/text/terminal.ts';
import { type LockOptions, presentLock } from '../lock-target.ts';
import { printResult } from '../output.ts';

export default async function diff(place: string | undefined, options: LockOptions): Promise<number> {
  const before = readLock(options.lock);
  const after =
    place && existsSync(place) && statSync(place).isFile()
      ? readLock(place)
      : await presentLock(
          place ?? before.target,
          { ...options, as: before.as },
          Object.keys(before.tools ?? {}),
          before,
        );
  // A lock of an earlier version may still hold secrets.
  const changes = lockChanges(redactStored(before), redactStored(after));
  const breaking = changes.filter((change) => change.breaking).length;

  const paint = paintFor(process.stdout);
  const lines = changes.map(
    (change) =>
      `${change.breaking ? paint('red', '✗ breaking  ') : paint('green', '+ compatible')}  ${printable(`${change.subject} ${change.description}`)}`,
  );
  const verdict = `${counted(breaking, 'breaking change')}, ${changes.length - breaking} compatible. "seamline snapshot" accepts them.`;
  const text = changes.length > 0 ? [...lines, '', verdict].join('\n') : `Nothing has changed since ${options.lock}.`;
  printResult(options, { formatVersion: 1, ok: breaking === 0, changes }, text);
  return breaking > 0 ? 1 : 0;
}
