import { existsSync, statSync } from 'node:fs';
import { at } from '@seamline/protocols/json';
import { UsageError } from '../../core/errors.ts';
import { readJsonFile, shownPath } from '../../core/files/user-file.ts';
import type { Swappable } from '../../core/parties.ts';
import type { RunningOptions } from '../options.ts';
import type { TargetOptions } from '../target.ts';

export interface CheckOptions extends RunningOptions, TargetOptions {
  as?: Swappable;
  probe?: string[];
}

interface FileKind {
  name: string;
  matches(document: unknown): boolean;
  check(path: string, document: unknown, options: CheckOptions): Promise<number>;
}

const FILE_LIMIT_BYTES = 256 * 1024 * 1024;
const FILE_NAME = /^[.\\/]|\.(json|har|ya?ml)$/i;
const CARD_MEMBERS = ['supportedInterfaces', 'skills', 'signatures', 'defaultInputModes', 'protocolVersion'];

/** The first kind that matches a file's content judges it. */
const FILE_KINDS: FileKind[] = [
  {
    name: 'an Agent Card',
    matches: (document) => CARD_MEMBERS.some((member) => at(document, member) !== undefined),
    check: async (path, _, options) => (await import('./check-card.ts')).default(path, options),
  },
  {
    name: 'a HAR recording',
    matches: (document) => at(document, 'log') !== undefined,
    check: async (...args) => (await import('./check-har.ts')).default(...args),
  },
];

function checkFile(path: string, options: CheckOptions): Promise<number> {
  const document = readJsonFile(path, FILE_LIMIT_BYTES);
  const kind = FILE_KINDS.find(({ matches }) => matches(document));
  if (kind) return kind.check(path, document, options);
  const known = FILE_KINDS.map(({ name }) => name).join(' or ');
  throw new UsageError(`${shownPath(path)} is not ${known}.`);
}

export default async function check(place: string | undefined, options: CheckOptions): Promise<number> {
  if (place && existsSync(place) && statSync(place).isFile()) return checkFile(place, options);
  if (place && FILE_NAME.test(place) && !/:\/\/|\/\.well-known\//.test(place))
    throw new UsageError(`There is no file ${place}.`);
  // Loaded only now, since a file needs no testbed.
  return (await import('./check-url.ts')).default(place, options);
}
