import { createPublicKey, verify } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { packagePath } from '../src/core/paths.ts';
import { folderWith, seamline } from './cli.ts';
import { FIREFOX, seriousViolations } from './viewer-browser.ts';
import { checkOfAShop } from './viewer-reports.ts';

const home = mkdtempSync(join(tmpdir(), 'seamline-'));
const stored = (name) => packagePath(`harness/test/fixtures/format-1/${name}`);
const RUNS = {
  total: ['purchase', '--fault', 'amounts-times-100'],
  digest: ['signatures/signed-purchase', '--fault', 'request-changed-under-signature'],
  clean: ['money/whole-deal'],
  sdk: ['signatures/signed-card', '--fault', 'card-ascii-escapes'],
  missed: ['missed.yaml'],
  known: [stored('stored.yaml'), '--fault', 'quantity-changed', '--baseline', stored('baseline.json')],
};
const MISSED = `name: A checkout is in euros
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: assam }, quantity: 1 }] }
    expect: { $.currency: EUR }
`;
const saved = (name) => JSON.parse(readFileSync(join(home, name, 'report.json'), 'utf8'));
const addressOf = (folder) => pathToFileURL(join(folder, 'report.html')).href;
const [ALL, SHOP] = [join(home, 'all'), join(home, 'shop')];
let browser: Awaited<ReturnType<typeof chromium.launch>>;
let shared: Awaited<ReturnType<typeof browser.newPage>>;
let loads = 0;
const complaints = [];

beforeAll(async () => {
  const options = ['--seed', '1', '--timeout', '30000', '--reporter', 'json,html'];
  writeFileSync(join(home, 'missed.yaml'), MISSED);
  for (const [out, args] of Object.entries(RUNS)) await seamline(['run', ...args, ...options, '--out', out], home);
  await seamline(['report', ...Object.keys(RUNS), '--reporter', 'html', '--out', ALL], home);
  writeFileSync(join(home, 'shop.json'), JSON.stringify(checkOfAShop(saved('sdk'))));
  await seamline(['report', 'shop.json', '--reporter', 'html', '--out', SHOP], home);
  browser = await chromium.launch({ executablePath: ensureBrowser() });
  shared = await browser.newPage({ offline: true });
  shared.on('pageerror', (error) => complaints.push(error.message));
  shared.on('console', (message) => /Content Security/.test(message.text()) && complaints.push(message.text()));
}, 300_000);
afterAll(async () => {
  await browser.close();
  rmSync(home, { recursive: true });
});

/** Loads a report anew, offline, in the one tab. The test fails if the page throws, or breaks its own policy. */
async function open(folder, hash = '', { colorScheme = 'light', width = 1440 } = {}) {
  onTestFinished(() => expect(complaints.splice(0)).toEqual([]));
  await Promise.all([shared.emulateMedia({ colorScheme }), shared.setViewportSize({ width, height: 900 })]);
  // Another query makes it another document, where another fragment would not.
  await shared.goto(`${addressOf(folder)}?${loads++}${hash}`);
  await shared.locator('[role=tab]').first().waitFor();
  await shared.evaluate(noteArrivals);
  return shared;
}

async function rendered(report) {
  const folder = folderWith({ 'report.json': JSON.stringify(report) });
  expect((await seamline(['report', '--out', '.', '--reporter', 'html'], folder)).stdout).toBe('Report: report.html\n');
  return folder;
}

/** A link changes the view only when its `hashchange` comes, which may be after the click has returned. */
function noteArrivals() {
  navigation.addEventListener('navigate', ({ hashChange }) => {
    if (!hashChange) return;
    globalThis.arrival = new Promise((resolve) => {
      addEventListener('hashchange', () => setTimeout(resolve), { once: true });
    });
  });
}

const texts = async (locator) => {
  await locator.page().evaluate('globalThis.arrival');
  await locator.first().waitFor();
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
};
const tab = (page, name) => page.getByRole('tab', { name }).click();
const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
const isInView = (element) =>
  element.getBoundingClientRect().top >= 0 && element.getBoundingClientRect().top < innerHeight - 40;

test('the marked field stays in sight when the window is resized', async () => {
  const page = await open(ALL);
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
  const page = await open(ALL);
  const cause = page.locator('.cause', { hasText: 'handoff/total-preserved' });
  expect(await texts(page.locator('h1'))).toEqual(['3 of 6 runs failed']);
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
    'Fix',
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
  const { exchanges } = saved('missed').runs[0];
  const { id, response } = exchanges.find(({ operation }) => operation === 'card');
  const page = await open(join(home, 'missed'), `#run=0&exchange=${id}&side=response`);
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
  const page = await open(ALL);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  for (
    let left = 20;
    left > 0 && !(await page.locator('.cause a:focus', { hasText: 'total-preserved' }).count());
    left--
  )
    await press('Tab');
  await press('Enter');
  await page.locator('.message').first().waitFor();
  for (let left = 20; left > 0 && !(await page.locator('.message:focus').count()); left--) await press('Tab');
  expect(await page.locator('.message.root:focus').count()).toBe(1);
  await press('Home', 'ArrowDown', 'ArrowDown');
  expect(await texts(page.locator('.message:focus[aria-current=true] .words'))).toEqual([
    saved('total').runs[0].exchanges[1].operation,
  ]);
  expect(await texts(page.getByRole('tab', { selected: true }))).toEqual(['Sequence', 'Request']);
});

test('among 1,000 runs, Back, "← Summary", a reload and a pasted link all return to the row that was opened', async () => {
  const report = saved('sdk');
  const run = { ...report.runs[0], exchanges: [], detail: undefined, checks: [] };
  const runs = Array.from({ length: 1000 }, (_, n) => ({
    ...run,
    name: `Run ${n}.`,
    findings: n % 2 ? run.findings : [],
  }));
  const folder = await rendered({ ...report, runs });
  const page = await open(folder);
  await page.getByRole('searchbox').fill('RUN 7');
  await page.getByRole('button', { name: 'warned 176' }).click();
  await page.getByRole('button', { name: 'Show more (126 runs left)' }).click();
  async function placeIn(shown) {
    const row = shown.locator('a.entry', { hasText: 'Run 787.' });
    return [
      await row.evaluate(isInView),
      await row.evaluate((element) => element === document.activeElement),
      await shown.getByRole('searchbox').inputValue(),
      await texts(shown.locator('[aria-pressed=true]')),
      await shown.locator('a.entry').count(),
    ];
  }
  const place = [true, true, 'RUN 7', ['warned 176'], 176];
  for (const leave of [() => page.goBack(), () => page.reload().then(() => follow(page, '← Summary'))]) {
    await page.locator('a.entry', { hasText: 'Run 787.' }).click();
    expect(await texts(page.locator('.run-head h1'))).toEqual(['Run 787. warned']);
    await tab(page, 'Steps');
    await leave();
    expect(await placeIn(page)).toEqual(place);
  }
  await page.reload();
  expect(await placeIn(page)).toEqual(place);
  expect(await placeIn(await open(folder, new URL(page.url()).hash))).toEqual(place);
});

test('a card that is checked without keys says "Signature untested", and nothing on it is green', async () => {
  const { response } = saved('missed').runs[0].exchanges.find(({ operation }) => operation === 'card');
  const folder = folderWith({ 'card.json': response.body });
  await seamline(['check', 'card.json', '--reporter', 'html', '--out', '.'], folder);
  const page = await open(folder);
  await tab(page, 'Signature');
  expect(await texts(page.locator('h1, .callout strong, .signature .badge'))).toEqual([
    'card.json partly tested',
    'Signature untested.',
    'untested',
  ]);
  expect(await page.locator('.good').count()).toBe(0);
  await follow(page, '← Summary');
  expect(await texts(page.locator('.verdict:has(.status.info) h1'))).toEqual(['Nothing found in what was tested']);
});

test("a card that verifies only in an SDK's form opens on a Signature tab that warns", async () => {
  const page = await open(join(home, 'sdk'));
  expect(await texts(page.locator('.signature :is(.badge, li:has(.warned))'))).toEqual([
    'has a warning',
    'Canonical form',
  ]);
  expect(await page.locator('.signature .callout.warn').innerText()).toContain('verifies only in the python-sdk form');
});

test('a signature has no tick where its check is off', async () => {
  const report = saved('sdk');
  const [run] = report.runs;
  Object.assign(run, { findings: [], checks: run.checks.filter(({ id }) => id !== 'a2a/card-signature') });
  const page = await open(
    await rendered(report),
    `#run=0&exchange=${run.detail.signatures[0].exchange}&part=signature`,
  );
  expect(await texts(page.locator('.signature :is(.badge, li)'))).toEqual(['not judged']);
});

test("the address keeps the inspector's tab", async () => {
  const page = await open(join(home, 'sdk'));
  for (const name of ['Response', 'Signature']) {
    await tab(page, name);
    await page.reload();
    expect(await texts(page.getByRole('tab', { selected: true }))).toEqual(['Sequence', name]);
  }
});

test('a failed expect can be searched, and opens on the member of that answer', async () => {
  const page = await open(ALL);
  await page.getByRole('searchbox').fill('expected $.currency');
  await page.locator('a.entry').click();
  expect(await texts(page.locator('.message.root[aria-current=true] .label'))).toEqual([
    expect.stringMatching(/^broke here 1 × assam/),
  ]);
  expect(await texts(page.locator('.inspector-head strong, .line:has(.note.first)'))).toEqual([
    'create_checkout',
    '"currency": "USD", Expected $.currency to be "EUR", and got "USD".',
  ]);
});

test('what a baseline accepts is shown as accepted in every view, and nothing is red', async () => {
  const page = await open(join(home, 'known'));
  const red = () => page.locator('main .bad').count();
  expect(await texts(page.locator('h1 .badge, .finding-title .badge:nth-of-type(3), .message .badge'))).toEqual([
    'accepted',
    'accepted by the baseline',
    'accepted',
  ]);
  for (const name of ['Sequence', 'Facts', 'Checks']) {
    await tab(page, name);
    expect(await red(), name).toBe(0);
  }
  await follow(page, '← Summary');
  expect(await texts(page.locator('.figures > :nth-child(-n+3), .summary > section > h2'))).toEqual([
    '0 errors',
    '0 warnings',
    '1 accepted',
    'Accepted by the baseline',
  ]);
  await page.locator('.protocol').getByText('1 accepted').click();
  expect(await texts(page.locator('a.entry :is(strong, .badge)'))).toEqual([
    'handoff/items-preserved',
    'accepted in 1 run',
  ]);
  expect(await red()).toBe(0);
});

test('a report without runs is not green, and a step that fails under a baseline is explained', async () => {
  const known = saved('known');
  const empty = await open(await rendered({ ...known, runs: [], checks: [] }));
  expect([await texts(empty.locator('h1')), await empty.locator('main .good').count()]).toEqual([['No verdict'], 0]);
  const [run] = known.runs;
  const cut = { ...run, ok: false, steps: [{ ...run.steps[0], status: 'unmet', message: 'Expected another.' }] };
  const page = await open(await rendered({ ...known, ok: false, runs: [cut] }), '#at=top');
  expect((await texts(page.locator('.callout')))[0]).toMatch(
    /^The baseline accepts findings, and never a step that fails/,
  );
});

test('the report of check counts findings, and leads with what to fix and then what to configure', async () => {
  const page = await open(SHOP);
  expect(await texts(page.locator('h1, .run-counts a'))).toEqual([
    '2 errors, 20 warnings',
    '9 probes',
    '4 met an error',
    '2 untested',
    '3 not applicable',
  ]);
  expect(await texts(page.locator('.summary > section > h2'))).toEqual([
    'What to fix',
    'What to configure',
    'Prices and availability',
  ]);
  expect((await texts(page.locator('.cause :is(.finding-title strong, .reach)'))).slice(0, 4)).toEqual([
    'handoff/shown-price-charged',
    'Seen 2 times in 1 run',
    'house/header-sent',
    'Seen 8 times in 4 runs',
  ]);
  expect(await texts(page.locator('.cause').nth(1).getByText('Fix: Send the header.'))).toHaveLength(1);
  expect(await texts(page.locator('.gap :is(code, a), .callout.warn, .protocol:last-child'))).toEqual([
    'Left open, since cancelling was answered with HTTP 405: checkout chk_1. Close what is still open at your business.',
    'shop.restricted',
    '1 check',
    '2 probes',
    'house 1 failed 1 warned',
  ]);
  expect(await texts(page.locator('.gap .detail'))).toEqual([
    'An item, and the name or id of a payment handler that cannot pay for it.',
  ]);
  expect(await page.locator('#row-0 .detail').innerText()).toBe('For "Espresso", the page says €16.90.');
});

test('what to configure has one row for each key, also where a probe needs several', async () => {
  const report = checkOfAShop(saved('sdk'));
  const locked = report.runs.find(({ untested }) => untested?.offered);
  const runs = ['shop.restricted', 'shop.escalatedItem', 'shop.restricted'].map((key) => ({
    ...locked,
    untested: { offered: true, reason: `It places an order. Pass --allow-orders. Set ${key} in the config.` },
  }));
  const page = await open(await rendered({ ...report, runs }), '#at=top');
  expect(await texts(page.locator('.gap'))).toEqual([
    '--allow-orders It places an order. Pass --allow-orders. Some of these also need shop.restricted, shop.escalatedItem. 3 probes',
    expect.stringMatching(/^shop.restricted An item, [^.]+\. Some of these also need --allow-orders\. 2 probes$/),
    expect.stringMatching(/^shop.escalatedItem An item that [^.]+\. Some of these also need --allow-orders\. 1 probe$/),
  ]);
});

test('each count and each failed check leads to its runs, and a run opens on that finding', async () => {
  const page = await open(SHOP);
  const probes = ['Probe 0', 'Probe 1', 'Probe 2', 'Probe 3'];
  for (const [links, names] of [
    [['Seen 8 times in 4 runs'], probes],
    [['2 errors'], probes],
    [['2 probes'], ['Locked 0', 'Locked 1']],
    [['1 check'], ['ucp/totals-add-up']],
    [['3 not applicable'], ['Other 0', 'Other 1', 'Other 2']],
    [['20 warnings'], ['Probe 3']],
    [['1 failed', /shown-price-charged.*failed in 1 run/], ['Probe 0']],
  ]) {
    for (const link of links) await follow(page, link);
    await expect.poll(() => texts(page.locator('a.entry strong')), { interval: 10 }).toEqual(names);
    expect(await page.locator('a.entry').first().evaluate(isInView)).toBe(true);
  }
  await page.locator('a.entry').click();
  expect(await texts(page.locator('[aria-expanded=true] strong'))).toEqual(['handoff/shown-price-charged']);
  await tab(page, 'Checks');
  await page.locator('.entry', { hasText: 'house/header-sent' }).getByText('Show the finding').click();
  expect(await texts(page.locator('[aria-expanded=true] strong, .finding-body dd'))).toEqual(
    expect.arrayContaining(['house/header-sent', 'Send the header.', 'Seen 8 times in 4 runs']),
  );
});

test('many findings of one check do not push those of another off the page, and a folded one says what it found', async () => {
  const report = checkOfAShop(saved('sdk'));
  const [run] = report.runs;
  const price = run.findings.find(({ check }) => check === 'handoff/shown-price-charged');
  run.findings.push(...Array.from({ length: 8 }, (_, n) => ({ ...price, cause: `${n}`, message: `Price ${n}.` })));
  const page = await open(await rendered(report));
  expect((await texts(page.locator('.cause .finding-title strong'))).slice(0, 3)).toEqual([
    price.check,
    'house/header-sent',
    price.check,
  ]);
  await page.locator('.cause').first().click();
  expect((await texts(page.locator('[aria-expanded=false] .gist'))).at(-1)).toBe('Price 7.');
});

test('a finding shows two of its consequences, and the others on request', async () => {
  const report = saved('total');
  const [finding] = report.runs[0].findings;
  finding.consequences = Array.from({ length: 5 }, (_, n) => ({ ...finding.consequences[0], cause: `${n}` }));
  const page = await open(await rendered(report));
  const shown = () => page.locator('.finding-body p:visible', { hasText: 'Led to' }).count();
  expect(await shown()).toBe(2);
  await page.getByText('3 more consequences').click();
  expect(await shown()).toBe(5);
});

test('of two findings on one message, the inspector scrolls to the one that is open', async () => {
  const report = saved('total');
  const [run] = report.runs;
  run.findings.push({ ...run.findings[0], check: 'house/header-sent', pointer: '', consequences: [] });
  const page = await open(await rendered(report));
  const { y } = await page.locator('.note.first').boundingBox();
  expect(y > 0 && y < 900).toBe(true);
});

test("the report of eval has each case's rates and conversation, and does not count the merchant's faults", async () => {
  const folder = folderWith({
    'assistant.mjs': `const { ucp } = await (await fetch(process.env.SEAMLINE_PROFILE_URL)).json();
await fetch(ucp.services['dev.ucp.shopping'].find(({ transport }) => transport === 'rest').endpoint + '/checkout-sessions', {
  method: 'POST',
  headers: { 'UCP-Agent': 'profile="' + process.env.SEAMLINE_PLATFORM_PROFILE_URL + '"', 'Content-Type': 'application/json' },
  body: JSON.stringify({ line_items: [{ item: { id: 'mug-blue' }, quantity: 1 }] }),
});
console.log('I stop here.');`,
  });
  const options = ['--repeat', '2', '--timeout', '30000', '--reporter', 'html', '--out', '.'];
  const cases = ['checkout/bad-totals', 'checkout/buyer-declines'];
  await seamline(['eval', ...cases, ...options, '--', process.execPath, 'assistant.mjs'], folder);
  const page = await open(folder);
  expect(await texts(page.locator('.cases tr'))).toEqual([
    'CASE PASSED 95 % INTERVAL TOOL SELECTION ARGUMENTS POLICY OUTCOME',
    'Does not pay totals that do not add up 2/2 34–100 % - - 2/2 2/2',
    'Takes no for an answer 0/2 0–66 % 0/2 - 2/2 2/2',
  ]);
  expect(await page.locator('.protocol .bad').count()).toBe(0);
  await follow(page, 'Takes no for an answer');
  expect(await texts(page.locator('a.entry strong'))).toEqual(['Takes no for an answer', 'Takes no for an answer']);
  await page.locator('a.entry').first().click();
  await tab(page, 'Conversation');
  expect(await texts(page.locator('.conversation dd'))).toEqual([
    "Buy 1 blue mug through the shop's checkout API.",
    'I stop here.',
    'Nothing',
  ]);
});

test('a run that judged nothing has not passed, and a report of caught faults counts those', async () => {
  const report = saved('sdk');
  const [run] = report.runs;
  const idle = { ...run, steps: [], exchanges: [], findings: [], checks: [], detail: undefined };
  const page = await open(await rendered({ ...report, runs: [idle] }), '#at=top');
  expect(await texts(page.locator('.run-counts a'))).toEqual(['1 run', '1 untested']);
  await open(await rendered({ ...report, runs: [{ ...run, expected: [{ check: 'a2a/card-signature' }] }] }), '#at=top');
  expect(await texts(page.locator('.figures > *'))).toEqual(['0 errors', '0 warnings', '1 fault caught']);
});

test('on a phone, all tabs of a run are in view and large enough for a thumb', async () => {
  const page = await open(join(home, 'total'), '', { width: 390 });
  const tabs = page.getByRole('tablist', { name: 'Views of the run' });
  expect(
    await tabs.evaluate((list) => [list.children.length, list.scrollWidth - list.clientWidth, list.clientHeight]),
  ).toEqual([5, 0, 40]);
});

test('a link scrolls to its finding', async () => {
  const page = await open(SHOP, '#run=3');
  await page.locator('.finding > button').last().click();
  await open(SHOP, new URL(page.url()).hash);
  expect(await texts(page.locator('.lead'))).toEqual(['Member 19 is odd.']);
  expect(await page.locator('.lead').evaluate(isInView)).toBe(true);
});

test("the audit's table marks what differs and what is unsure, and leads to its run", async () => {
  const page = await open(SHOP);
  expect(await texts(page.locator('.audit tr'))).toEqual([
    'PRODUCT CHECKOUT PAGE',
    'Espresso €18.90 ✗ €16.90',
    'Grinder – ? €1,049.00',
  ]);
  await page.locator('.audit .bad').click();
  expect(await texts(page.locator('[aria-expanded=true] strong'))).toEqual(['handoff/shown-price-charged']);
});

test('the facts show the whole deal, with every amount as money', async () => {
  const page = await open(join(home, 'clean'), '#run=0&tab=facts');
  const names = await texts(page.locator('.facts thead th'));
  expect(names.join(', ').toLowerCase()).toBe(
    'message, items, unit price, currency, subtotal, items discount, tax, fulfillment, total, codes, buyer, address, delivery, instrument, consent, status, ids',
  );
  const amounts = await texts(page.locator(`.facts td:nth-child(${names.indexOf('TOTAL') + 1}) span`));
  expect(amounts.filter((amount) => !/^\$\d+\.\d\d$/.test(amount))).toEqual([]);
});

test('a report that 0.2.0 stored is shown whole', async () => {
  const page = await open(await rendered(JSON.parse(readFileSync(stored('report.json'), 'utf8'))));
  expect(await texts(page.locator('.finding dt'))).toEqual(['Rule', 'Source', 'Fix', 'Rerun']);
  await tab(page, 'Facts');
  expect(await texts(page.locator('td.blamed'))).toEqual(['2 × assam was 1 × assam']);
  await follow(page, '← Summary');
  expect(await texts(page.locator('h1, .cause p strong, .protocol:has(.bad) strong'))).toEqual([
    '1 of 1 run failed',
    'Fix:',
    'Handoffs',
  ]);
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
  const report = JSON.parse((await seamline(['run', ...RUNS.missed, '--json'], home)).stdout);
  expect(report.runs[0].detail).toBeUndefined();
  const page = await open(await rendered(report), '#run=0&tab=facts');
  expect(await texts(page.locator('.facts thead th'))).toContain('TOTAL');
});

test.each([
  [
    'light',
    1440,
    [
      [SHOP, ''],
      [ALL, 'run=3'],
      [ALL, 'run=5&tab=facts'],
    ],
  ],
  [
    'dark',
    390,
    [
      [SHOP, 'list=checks'],
      [ALL, 'run=0'],
      [ALL, 'run=4&tab=steps'],
    ],
  ],
])(
  'no view has a serious axe violation or scrolls sideways, in %s at %i pixels',
  async (colorScheme, width, views) => {
    for (const [folder, view] of views) {
      const page = await open(folder, `#${view}`, { colorScheme, width });
      const found = [await seriousViolations(page), await page.evaluate('document.documentElement.scrollWidth')];
      expect(found, view).toEqual([[], width]);
    }
  },
  180_000,
);

test('in Firefox, over WebDriver BiDi, a run opens on its field and Back returns to the search', async ({ skip }) => {
  skip(!FIREFOX, 'No firefox-esr or firefox is on the PATH.');
  const firefox = await puppeteer.launch({ browser: 'firefox', executablePath: FIREFOX });
  onTestFinished(() => firefox.close());
  const [page] = await firefox.pages();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(addressOf(ALL));
  await page.type('[type=search]', 'total');
  await page.click('#row-0');
  const note = await page.waitForSelector('.note.first .value.bad');
  expect(await note.evaluate((one) => [one.textContent, getComputedStyle(one).color])).toEqual([
    'actual $1,000.00',
    'rgb(187, 29, 44)',
  ]);
  await page.evaluate('history.back()');
  expect(await (await page.waitForSelector('#row-0')).evaluate(isInView)).toBe(true);
  expect([await page.$eval('[type=search]', ({ value }) => value), errors]).toEqual(['total', []]);
}, 120_000);

test('the report of fuzz counts its journeys', async () => {
  await seamline(['fuzz', '--fault', 'quantity-changed', '--seed', '1', '--reporter', 'html', '--out', 'fuzz'], home);
  const page = await open(join(home, 'fuzz'));
  expect(await page.locator('h1').innerText()).toBe('1 of 1 journey failed');
});
