import { ensureBrowser } from '../../assistant/browser/find.ts';
import { createBrowserPool } from '../../assistant/browser/pool.ts';
import { openPageDriver } from '../../assistant/page/driver.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { messageOf } from '../../core/errors.ts';
import { type Testbed, withTestbed } from '../../testbed/testbed.ts';
import type { ProjectOptions } from '../options.ts';
import { printResult } from '../output.ts';

function node(): string {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`${process.version} is too old. Install 20.19 or later.`);
  return process.version;
}

async function loopback({ businessProfileUrl }: Testbed): Promise<string> {
  const { status } = await fetch(businessProfileUrl);
  if (status !== 200) throw new Error(`${businessProfileUrl} answered ${status}.`);
  return 'the parties listen and answer';
}

async function tools(testbed: Testbed): Promise<string> {
  const browser = createBrowserPool();
  try {
    const page = await openPageDriver(testbed, browser);
    const { status, error } = await page.call({ name: 'view_cart', input: {} });
    await page.close(false);
    if (status !== 'completed') throw new Error(`A tool call failed: ${error}`);
    return `${browser.environment.webmcp}, in Chromium ${browser.environment.browser}`;
  } finally {
    await browser.close();
  }
}

const EXAMINATIONS: Record<string, (catalogue: Catalogue) => string | Promise<string>> = {
  Node: node,
  Loopback: (catalogue) => withTestbed({ catalogue }, loopback),
  Browser: () => ensureBrowser(),
  WebMCP: (catalogue) => withTestbed({ catalogue }, tools),
};

export default async function doctor(options: ProjectOptions): Promise<number> {
  const results: { name: string; ok: boolean; message: string }[] = [];
  for (const [name, examine] of Object.entries(EXAMINATIONS)) {
    const { ok, message } = await Promise.resolve(options.catalogue)
      .then(examine)
      .then(
        (found) => ({ ok: true, message: found }),
        (error: unknown) => ({ ok: false, message: messageOf(error) }),
      );
    results.push({ name, ok, message });
    if (!options.json) process.stdout.write(`${ok ? '✓' : '✗'} ${name.padEnd(9)} ${message}\n`);
    if (!ok) break;
  }
  const ok = results.every((result) => result.ok);
  if (options.json) printResult(options, { ok, results }, '');
  return ok ? 0 : 3;
}
