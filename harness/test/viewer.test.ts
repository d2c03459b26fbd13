import { createPublicKey, verify } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { folderWith, seamline } from './cli.ts';
import { seriousViolations } from './viewer-browser.ts';

const home = mkdtempSync(join(tmpdir(), 'seamline-'));
const RUNS = {
  total: ['purchase', '--fault', 'amounts-times-100'],
  digest: ['journeys/rest-alone', '--fault', 'request-changed-under-signature'],
  clean: ['journeys/agent-alone'],
};
const saved = (name) => JSON.parse(readFileSync(join(home, name, 'report.json'), 'utf8'));
let browser: Awaited<ReturnType<typeof chromium.launch>>;

beforeAll(async () => {
  const options = ['--seed', '1', '--timeout', '30000', '--reporter', 'json,html'];
  for (const [out, args] of Object.entries(RUNS)) await seamline(['run', ...args, ...options, '--out', out], home);
  await seamline(['report', ...Object.keys(RUNS), '--reporter', 'html', '--out', 'all'], home);
  browser = await chromium.launch({ executablePath: ensureBrowser() });
}, 300_000);
afterAll(async () => {
  await browser.close();
  rmSync(home, { recursive: true });
});

/** Opens a report offline. The test fails if the page throws, or breaks its own policy. */
async function open(folder, hash = '', options = {}) {
  const page = await browser.newPage({ offline: true, viewport: { width: 1440, height: 900 }, ...options });
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => /Content Security/.test(message.text()) && complaints.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(pathToFileURL(join(folder, 'report.html')).href + hash);
  await page.getByRole('tab').first().waitFor();
  return page;
}

async function rendered(report) {
  const folder = folderWith({ 'report.json': JSON.stringify(report) });
  expect((await seamline(['report', '--out', '.', '--reporter', 'html'], folder)).stdout).toBe('Report: report.html\n');
  return folder;
}

const texts = async (locator) => {
  await locator.first().waitFor();
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
};
const tab = (page, name) => page.getByRole('tab', { name }).click();

test('the marked field stays in sight when the window is resized', async () => {
  const page = await open(join(home, 'all'));
  await page.locator('.cause', { hasText: 'handoff/total-preserved' }).click();
  const inSight = () =>
    page.locator('.note.first').evaluate((note) => {
      const [inner, outer] = [note.getBoundingClientRect(), note.closest('.pane').getBoundingClientRect()];
      return inner.top >= outer.top && inner.top < outer.bottom;
    });
  for (const [width, height] of [
    [1440, 900],
    [1000, 500],
    [420, 800],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(inSight, { timeout: 20_000 }).toBe(true);
  }
});

test('the summary names the culprit and the changed value, and one click shows the field', async () => {
  const page = await open(join(home, 'all'));
  const cause = page.locator('.cause', { hasText: 'handoff/total-preserved' });
  expect(await texts(page.locator('h1'))).toEqual(['2 of 3 runs failed']);
  expect(await texts(cause.locator('.badge.bad, .value'))).toEqual([
    'culprit: agent',
    'page $10.00',
    'checkout $10.00',
    'agent $1,000.00',
  ]);

  await cause.click();
  expect(await texts(page.locator('.message.root .words'))).toEqual(['2 × matcha-whisk, $1,000.00, incomplete']);
  expect(await texts(page.locator('.line:has(.note.first) :is(.key, .literal, .value)'))).toEqual([
    '"amount": ',
    '100000',
    'expected $10.00',
    'actual $1,000.00',
  ]);
  expect(await texts(page.locator('.finding dt, .finding code'))).toEqual([
    'Rule',
    'Source',
    'Advice',
    'Rerun',
    'seamline run purchase --timeout 30000 --fault amounts-times-100 --seed 1',
  ]);
  const { y } = await page.locator('.note.first').boundingBox();
  expect(y > 0 && y < 800).toBe(true);
});

test('the facts mark the cells that changed, and the link survives a reload', async () => {
  const page = await open(join(home, 'total'));
  await tab(page, 'Facts');
  await page.reload();
  expect(await texts(page.locator('td.blamed'))).toEqual(['$500.00 was $5.00', '$1,000.00 was $10.00']);
});

test('the page is pictured at the confirmation and at the failure', async () => {
  const page = await open(join(home, 'total'), '#run=0&tab=screens');
  const seen = await page
    .locator('img')
    .evaluateAll((images) => Promise.all(images.map((one) => one.decode().then(() => [one.alt, one.naturalWidth]))));
  expect(seen).toEqual([
    ['What the buyer was asked', 1280],
    ['The page when the run failed', 1280],
  ]);
});

test('a failed signature opens on the step that failed', async () => {
  const page = await open(join(home, 'digest'));
  const signature = page.locator('.signature').first();
  expect(await texts(signature.locator('li:has(.failed)'))).toEqual(['Digest']);
  expect(await signature.locator('pre').innerText()).toMatch(/^"@method": POST\n.*\n"@signature-params": /s);
});

test("the bytes and the key shown for a card verify the card's signature", async () => {
  const { exchanges } = saved('clean').runs[0];
  const { id, response } = exchanges.find(({ operation }) => operation === 'card');
  const page = await open(join(home, 'clean'), `#run=0&exchange=${id}&side=response`);
  await tab(page, 'Signature');
  const part = (title) =>
    page
      .locator('details', { has: page.getByText(title, { exact: true }) })
      .locator('pre, .json')
      .innerText();
  const key = createPublicKey({ key: JSON.parse(await part('Key')), format: 'jwk' });
  const signature = Buffer.from(JSON.parse(response.body).signatures[0].signature, 'base64url');
  expect(verify('sha256', Buffer.from(await part('Signed bytes')), { key, dsaEncoding: 'ieee-p1363' }, signature)).toBe(
    true,
  );
});

test('the keyboard alone leads from the summary through the diagram', async () => {
  const page = await open(join(home, 'all'));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab', 'Tab', 'Enter');
  await page.locator('.message').first().waitFor();
  for (let left = 20; left > 0 && !(await page.locator('.message:focus').count()); left--) await press('Tab');
  expect(await page.locator('.message.root:focus').count()).toBe(1);
  await press('Home', 'ArrowDown', 'ArrowDown');
  expect(await texts(page.locator('.message:focus[aria-current=true] .words'))).toEqual([
    saved('total').runs[0].exchanges[1].operation,
  ]);
  expect(await texts(page.getByRole('tab', { selected: true }))).toEqual(['Sequence', 'Request']);
});

test('among 1,000 runs, search and filters find one, and an untested check says why', async () => {
  const report = saved('clean');
  const [clean] = report.runs;
  const runs = Array.from({ length: 999 }, (_, n) => ({
    ...clean,
    name: `Run ${n}.`,
    exchanges: clean.exchanges.slice(0, 1),
    detail: undefined,
  }));
  runs[5].checks = [{ id: 'webmcp/result-matches-page', status: 'untested', reason: 'No page was given.' }];
  const page = await open(await rendered({ ...report, runs: [...runs, ...saved('digest').runs] }));
  const names = page.locator('.entry strong');
  expect(await names.count()).toBe(50);
  await page.getByRole('button', { name: 'failed 1' }).click();
  await expect.poll(() => texts(names), { timeout: 30_000 }).toEqual(['A purchase over UCP REST alone']);
  await page.locator('.protocol', { hasText: 'WebMCP' }).getByText('1 untested').click();
  expect(await texts(page.locator('.reason'))).toEqual(['Untested: No page was given.']);
  await tab(page, 'Runs');
  await page.getByRole('searchbox').fill('RUN 987.');
  await page.getByRole('link', { name: 'Run 987.' }).click();
  expect(await texts(page.locator('.run-head h1'))).toEqual(['Run 987. passed']);
});

test("markup in a target's text stays text", async () => {
  const markup = '</script><!--<img src=x onerror=alert(1)><i>';
  const report = JSON.parse(JSON.stringify(saved('total')).replaceAll('matcha-whisk', markup));
  report.runs[0].name = markup;
  const page = await open(await rendered(report));
  expect(await texts(page.locator('h1'))).toEqual([`${markup} failed`]);
  for (const name of ['Facts', 'Sequence']) {
    await tab(page, name);
    await page.getByRole('tabpanel', { name }).getByText(markup).first().waitFor();
    expect(await page.locator('img, i').count()).toBe(0);
  }
});

test('a run without the HTML reporter saves no detail, and its report still has the facts', async () => {
  const report = JSON.parse((await seamline(['run', ...RUNS.clean, '--json'])).stdout);
  expect(report.runs[0].detail).toBeUndefined();
  const page = await open(await rendered(report), '#run=0&tab=facts');
  expect(await texts(page.locator('.facts thead th'))).toContain('TOTAL');
});

test.each([
  ['light', 1440],
  ['dark', 390],
])(
  'no view has a serious axe violation or scrolls sideways, in %s at %i pixels',
  async (colorScheme, width) => {
    const views = [
      '',
      'run=0',
      'run=0&tab=facts',
      'run=0&tab=steps',
      'run=0&tab=screens',
      'run=1',
      'tab=checks&status=failed',
    ];
    for (const view of views) {
      const page = await open(join(home, 'all'), `#${view}`, { colorScheme, viewport: { width, height: 900 } });
      const found = [await seriousViolations(page), await page.evaluate('document.documentElement.scrollWidth')];
      expect(found, view).toEqual([[], width]);
    }
  },
  180_000,
);
