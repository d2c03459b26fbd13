import { existsSync } from 'node:fs';
import { messageOf, SetupError } from '../../core/errors.ts';
import { rescued, writeStoredFile } from '../../core/files/stored-file.ts';
import { lockText, readLock } from '../../features/drift/lock.ts';
import { counted } from '../../report/text/terminal.ts';
import { type LockOptions, presentLock } from '../lock-target.ts';
import { printResult } from '../output.ts';

export default async function snapshot(place: string | undefined, options: LockOptions): Promise<number> {
  // Reading it first also keeps a file that is no lock from being overwritten.
  const earlier = existsSync(options.lock) ? readLock(options.lock) : undefined;
  const routes = options.route ?? Object.keys(earlier?.tools ?? {});
  const lock = await presentLock(
    place ?? earlier?.target,
    { as: place ? undefined : earlier?.as, ...options },
    routes,
    earlier,
  );
  try {
    writeStoredFile(options.lock, lockText(lock));
  } catch (error) {
    throw new SetupError(`${messageOf(error)}\n${rescued(options.lock, lockText(lock))}`);
  }
  const pages = Object.values(lock.tools ?? {});
  const tools = new Set(pages.flatMap(Object.keys)).size;
  const parts = [
    lock.profile && 'the profile',
    lock.card && 'the card',
    lock.tools && `${counted(tools, 'tool')} on ${counted(pages.length, 'route')}`,
  ];
  printResult(
    options,
    {
      ok: true,
      lock: options.lock,
      profile: Boolean(lock.profile),
      card: Boolean(lock.card),
      tools,
      routes: pages.length,
    },
    `Locked ${parts.filter(Boolean).join(', ')} in ${options.lock}. Commit it; "seamline diff" reports drift from it.`,
  );
  return 0;
}
