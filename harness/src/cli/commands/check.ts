import { existsSync, statSync } from 'node:fs';
import { at } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { UsageError } from '../../core/errors.ts';
import { readJsonFile, shownPath } from '../../core/files/user-file.ts';
import type { Swappable } from '../../core/parties.ts';
import type { RunningOptions } from '../options.ts';
import type { TargetOptions } from '../target.ts';
import type { Fetch } from './check-document.ts';

export interface CheckOptions extends RunningOptions, TargetOptions {
  as?: Swappable;
  probe?: string[];
  step?: number;
  case?: number[];
}

interface FileKind {
  name: string;
  matches(document: unknown): boolean;
  check(path: string, document: unknown, options: CheckOptions): Promise<number>;
}

const FILE_LIMIT_BYTES = 256 * 1024 * 1024;
const FILE_NAME = /^[.\\/]|\.(json|har|ya?ml)$/i;
/** What ends like a file's name is still a URL if it has a scheme, a port, localhost or a well-known path. */
const SURE_URL = /:\/\/|\/\.well-known\/|^(localhost|[^/]+:\d+)\//;
const DOTTED_HOST = /^[\w-]+(\.[\w-]+)+\//;
const CARD_MEMBERS = ['supportedInterfaces', 'skills', 'signatures', 'defaultInputModes', 'protocolVersion'];

function saved(name: string, operation: Fetch, matches: FileKind['matches']): FileKind {
  return {
    name,
    matches,
    check: async (path, _, options) => (await import('./check-document.ts')).default(path, operation, options),
  };
}

function having(...members: string[]): FileKind['matches'] {
  return (document) => members.some((member) => at(document, member) !== undefined);
}

/** The first kind that matches a file's content judges it. Any one member will do, since a flawed document lacks others. */
const FILE_KINDS: FileKind[] = [
  saved('an Agent Card', 'card', having(...CARD_MEMBERS)),
  saved('a UCP order', 'get_order', having('checkout_id', 'permalink_url', 'adjustments')),
  saved(
    'a UCP cart',
    'get_cart',
    (document) =>
      !having('status')(document) && CAPABILITY.cart in capabilitiesIn(document) && having('line_items')(document),
  ),
  saved('a UCP checkout', 'get_checkout', having('line_items', 'totals')),
  saved(
    'a UCP profile',
    'profile',
    (document) =>
      having('ucp', 'services')(document) && !having('messages', 'products', 'product', 'locations')(document),
  ),
  {
    name: 'a HAR recording',
    matches: having('log'),
    check: async (...args) => (await import('./check-har.ts')).default(...args),
  },
];

function checkFile(path: string, options: CheckOptions): Promise<number> {
  const document = readJsonFile(path, FILE_LIMIT_BYTES);
  const kind = FILE_KINDS.find(({ matches }) => matches(document));
  if (kind) return kind.check(path, document, options);
  const known = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(FILE_KINDS.map(({ name }) => name));
  throw new UsageError(`${shownPath(path)} is not ${known}.`);
}

export default async function check(place: string | undefined, options: CheckOptions): Promise<number> {
  if (place && existsSync(place) && statSync(place).isFile()) return checkFile(place, options);
  if (place && FILE_NAME.test(place) && !SURE_URL.test(place)) {
    const hint = DOTTED_HOST.test(place) ? ' If that is a URL, begin it with https://.' : '';
    throw new UsageError(`There is no file ${place}.${hint}`);
  }
  // Loaded only now, since a file needs no testbed.
  return (await import('./check-url.ts')).default(place, options);
}
