import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startSeamline } from '../src/api/index.ts';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { packagePath } from '../src/core/paths.ts';
import { lines } from './bed.ts';
import { folderWith } from './cli.ts';
import { installIn } from './installed.ts';

async function started(options?) {
  const seamline = await startSeamline(options);
  onTestFinished(seamline.close);
  return seamline;
}

test('actions resolve to their results, and share variables', async () => {
  const seamline = await started({ currency: 'JPY' });
  const created = await seamline.callCheckout('create_checkout', lines({ 'matcha-whisk': 2 }), {
    save: { id: '$.id' },
  });
  const read = await seamline.sendToAgent('get_checkout', undefined, { id: '${id}' });
  expect([read.id, read.totals.at(-1).amount]).toEqual([created.id, 1500]);
  await seamline.assertHeld();
});

test('a step that fails, or is misspelt, rejects with the reason', async () => {
  const seamline = await started();
  await expect(seamline.callCheckout('create_checkout', lines({ coffee: 1 }))).rejects.toThrow(
    'We do not sell "coffee"',
  );
  await expect(seamline.callCheckout('create_chekout')).rejects.toThrow('Did you mean "create_checkout"?');
});

test('assertHeld rejects when nothing was judged, a fault never acted or a check crashed', async () => {
  await expect((await started()).assertHeld()).rejects.toThrow('Nothing was judged');
  const broken = { id: 'shop/broken', judge: () => JSON.parse('') };
  for (const [options, reason] of [
    [{ faults: ['quantity-changed'] }, 'The fault quantity-changed never took effect'],
    [{ checks: [broken] }, '✗ shop/broken'],
  ]) {
    const seamline = await started(options);
    await seamline.callCheckout('create_checkout', lines({ assam: 1 }));
    await expect(seamline.assertHeld()).rejects.toThrow(reason);
  }
});

/** Sends the REST requests of one purchase by our assistant again, as a client of the test's own. */
async function buyFromOutside(seamline) {
  const model = await started({ seed: 1 });
  await model.play('journeys/rest-alone');
  for (const { from, to, protocol, request } of model.trace().exchanges) {
    if (from !== 'assistant' || to !== 'checkout' || protocol !== 'ucp') continue;
    const headers = Object.entries(request.headers)
      .filter(([name]) => !/^(signature|content-digest)/.test(name))
      .map(([name, value]) => [name, value.replace(model.urls.assistant, seamline.urls.assistant)]);
    await fetch(request.url.replace(model.urls.checkout, seamline.urls.checkout), { ...request, headers });
  }
}

test("an outside client fails neither for a buyer whom nobody watched nor for the merchant's fault", async () => {
  const seamline = await started({ seed: 1, faults: ['completed-without-order'] });
  await buyFromOutside(seamline);
  expect((await seamline.judge()).findings.map(({ check }) => check)).toContain('ucp/completion-has-order');
  await seamline.assertHeld();

  const clean = await started({ seed: 1 });
  await buyFromOutside(clean);
  const { checks } = await clean.judge();
  expect(checks.find(({ id }) => id === 'handoff/order-approved').status).toBe('untested');
  await clean.assertHeld();
});

/** A project that has only what an installation brings. */
function consumer() {
  const launchOptions = { executablePath: ensureBrowser() };
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', target: 'es2023', types: ['node'] };
  const folder = folderWith({
    'package.json': '{"type": "module"}',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'playwright.config.js': `export default ${JSON.stringify({ testMatch: '*.pw.ts', workers: 1, timeout: 60_000, use: { launchOptions } })}`,
    'shop.pw.ts': readFileSync(packagePath('harness/test/consumer/shop.pw.ts')),
  });
  return installIn(folder, ['@playwright/test', '@types/node']);
}

test("a team's Playwright test type-checks, and fails on its own check alone", () => {
  const run = consumer();
  expect(run('typescript/bin/tsc').stdout).toBe('');
  const [file] = JSON.parse(run('@playwright/test/cli.js', 'test', '--reporter', 'json').stdout).suites;
  const [passing, failing, paged] = [...file.specs, ...(file.suites ?? []).flatMap(({ specs }) => specs)].map(
    ({ tests }) => tests[0].results[0],
  );
  expect([passing.status, passing.error?.message, failing.status]).toEqual(['passed', undefined, 'failed']);
  expect([paged.status, paged.error?.message]).toEqual(['passed', undefined]);
  expect(failing.error.message).toContain('✗ shop/in-euros   checkout → agent   culprit: checkout');
}, 180_000);
