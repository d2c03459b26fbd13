import { appendFileSync, existsSync, readFileSync } from 'node:fs';

export const IGNORE_FILE = '.gitignore';

/** Keeps the folder of reports out of git. False if the file names it already, in whatever way. */
export function ignoreReports(): boolean {
  const text = existsSync(IGNORE_FILE) ? readFileSync(IGNORE_FILE, 'utf8') : '';
  if (/^[^#\n]*seamline-report/m.test(text)) return false;
  appendFileSync(IGNORE_FILE, `${/[^\n]$/.test(text) ? '\n' : ''}seamline-report/\n`);
  return true;
}
