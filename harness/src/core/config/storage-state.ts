import { at } from '@seamline/protocols/json';
import type { BrowserContextOptions } from 'playwright-core';
import { UsageError } from '../errors.ts';
import { readJsonFile, shownPath } from '../files/user-file.ts';

const LIMIT_BYTES = 64 * 1024 * 1024;

type StorageState = Exclude<BrowserContextOptions['storageState'], string | undefined>;

/** Playwright judges the entries. It would take any other JSON for a state without a session. */
function isStorageState(document: unknown): document is StorageState {
  return Array.isArray(at(document, 'cookies') ?? at(document, 'origins'));
}

export function readStorageState(path: string): StorageState {
  const document = readJsonFile(path, LIMIT_BYTES);
  if (isStorageState(document)) return document;
  throw new UsageError(`${shownPath(path)} is not a Playwright storage state: {"cookies": […], "origins": […]}.`);
}
