import { hostname } from 'node:os';
import { chromium } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { CONFIG_FORMAT } from '../src/core/config/format.ts';
import { discoverTargets } from '../src/discovery/discover.ts';
import { ironmonger } from './stand-ins/ironmonger.ts';
import { solutionOf, startStudio } from './studio.ts';
import { seriousViolations } from './viewer-browser.ts';

const SLOW = { timeout: 180_000 };
const PATIENT = { timeout: 60_000 };
const TEACHER = `${hostname()}.local`;
const studio = await startStudio();
const browser = await chromium.launch({
  executablePath: ensureBrowser(),
  args: ['--disable-blink-features=WebMCP', `--host-resolver-rules=MAP ${TEACHER} 127.0.0.1`, '--no-proxy-server'],
});
const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
context.setDefaultTimeout(PATIENT.timeout);
let page = await context.newPage();

beforeEach(async () => {
  await studio.state.working;
  await studio.state.reset();
  await page.goto(studio.urls[0]);
  await page.evaluate(() => localStorage.clear());
});
afterAll(() => Promise.all([browser.close(), studio.close()]));

const press = (name, role = 'button') => page.getByRole(role, { name, exact: role === 'button' }).press('Enter');
const shown = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const chips = () => page.locator('.chip').allInnerTexts();
const selected = () => page.locator('.message[aria-current=true]').innerText();
const offered = () => page.getByLabel('What to send').locator('option').allInnerTexts();

/** Waits until the action that a press starts is over, and the page shows that. */
async function finish(name) {
  await Promise.all([page.waitForResponse((response) => response.request().method() === 'POST'), press(name)]);
  await page.getByText('Live', { exact: true }).waitFor();
}

async function answer(lesson, text = solutionOf(lesson)) {
  await press('Lessons', 'tab');
  await page.getByRole('button', { name: `Lesson ${lesson[0]}:` }).press('Enter');
  await page.getByLabel('Your answer').fill(text);
  await press('Verify');
}

async function tryFault(id) {
  await press('Faults', 'tab');
  await page.getByLabel('Search the faults').fill(id);
  await finish(`Try ${id}`);
}

test('by keyboard, a purchase is stepped through, broken with a fault, and reset', SLOW, async () => {
  await page.frameLocator('iframe').getByText('whisk').first().waitFor();
  await press('Step');
  await page.getByAltText("The shop in the assistant's tab").waitFor();
  expect(await page.locator('[aria-current=step] code').innerText()).toBe('page.call add_to_cart');
  expect(await seriousViolations(page)).toEqual([]);

  await press('Faults', 'tab');
  await page.getByLabel('Search the faults').fill('quantity-changed');
  await page.getByRole('checkbox').press('Space');
  await page.getByRole('button', { name: 'Switch off quantity-changed' }).waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  await press('Scenario', 'tab');
  await press('Finish');
  await shown('handoff/items-preserved');
  await press('Reset');
  await shown('Live traffic');
  expect(await page.locator('.finding, .chip').count()).toBe(0);
});

test('forms made from schemas call a tool and the business, and an exchange is edited and resent', SLOW, async () => {
  await press('Send', 'tab');
  await press('Open it and list its tools');
  await page.getByLabel('What to send').selectOption('add_to_cart');
  await page.getByRole('textbox', { name: 'item' }).fill('assam');
  await page.getByRole('textbox', { name: 'quantity' }).fill('7');
  await press('Send');
  await shown('7 × assam');

  await press('checkout · UCP');
  await page.getByLabel('What to send').selectOption('create_checkout');
  await press('Send');
  await shown('1 × matcha-whisk');
  await press('Edit and resend');
  const body = page.getByRole('dialog').getByLabel('Body');
  await body.fill((await body.inputValue()).replace('"quantity": 1', '"quantity": 4'));
  expect(await seriousViolations(page)).toEqual([]);
  await press('Resend');
  await shown('4 × matcha-whisk');
  expect(await page.locator('.finding').count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
});

test('Send and resend follow the page, and a tool that has left it is refused in the dialog', SLOW, async () => {
  await press('Send', 'tab');
  await press('Open it and list its tools');
  await page.getByLabel('What to send').selectOption('add_to_cart');
  await page.getByRole('textbox', { name: 'item' }).fill('assam');
  await press('Send');
  await expect.poll(selected, PATIENT).toContain('1 × assam');
  await page.locator('.message').first().click();
  await page.getByLabel('What to send').selectOption('begin_checkout');
  await press('Send');
  await shown('begin_checkout was answered');
  expect(await selected()).toMatch(/^page to assistant.*1 × assam/s);
  await expect.poll(offered, PATIENT).toContain('place_order');

  await press('Scenario', 'tab');
  await page.getByLabel('Scenario to play').selectOption('journeys/page-alone');
  await finish('Run');
  await press('Send', 'tab');
  await expect.poll(offered, PATIENT).not.toContain('place_order');
  expect(await page.getByText('was answered').count()).toBe(0);

  await page.locator('.message.request', { hasText: 'place_order' }).click();
  await press('Edit and resend');
  const dialog = page.getByRole('dialog');
  await press('Resend');
  expect(await dialog.getByRole('alert').innerText()).toMatch(/^The page does not offer place_order now, so nothing/);
  await dialog.getByLabel('Input').fill('{ item: assam }');
  await press('Resend');
  await dialog.getByText('The input is not JSON, so nothing was sent.').waitFor();
  await press('Cancel');

  await press('Go to the front page');
  await expect.poll(offered, PATIENT).toContain('add_to_cart');
  await page.locator('.message.request', { hasText: 'add_to_cart' }).first().click();
  await press('Edit and resend');
  await dialog.getByLabel('Input').fill('{ "item": "assam", "quantity": 9 }');
  await press('Resend');
  await expect.poll(selected, PATIENT).toMatch(/^page to assistant.*9 × assam/s);
  await shown('add_to_cart was answered');
});

test('what is shown as on is what is on, Try replaces it, and "broke here" is in view', SLOW, async () => {
  await tryFault('amounts-times-100');
  const isSeen = (badge) => {
    const { x, y, width, height } = badge.getBoundingClientRect();
    return scrollY === 0 && document.elementFromPoint(x + width / 2, y + height - 1) === badge;
  };
  await expect.poll(() => page.getByText('broke here').evaluate(isSeen), PATIENT).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
  await tryFault('card-edited');
  await expect.poll(chips, PATIENT).toEqual(['card-edited ×']);
  expect(studio.state.session.faults.map(({ id }) => id)).toEqual(['card-edited']);

  // The shop in the studio's frame may still be loading, which is no step's traffic.
  const played = () => studio.state.session.testbed.tap.exchanges.filter(({ step }) => step !== undefined);
  const state = () => [studio.state.round, played().length];
  await studio.state.working;
  const before = state();
  await answer('4-drift');
  await shown('Every goal is met');
  expect([await chips(), state()]).toEqual([['card-edited ×'], before]);

  // Play shows a lesson with its own faults alone, and none comes back unseen.
  await finish('Play');
  await expect.poll(chips, PATIENT).toEqual(['field-renamed ×']);
  await press('Scenario', 'tab');
  await page.getByLabel('Scenario to play').selectOption('journeys/agent-alone');
  await finish('Run');
  await shown('checks hold');
  expect([await chips(), studio.state.session.testbed.injections]).toEqual([[], []]);
});

test('Verify replaces the traffic of an earlier answer to the same lesson', SLOW, async () => {
  await press('Lessons', 'tab');
  await press('Lesson 6: Mandates');
  await finish('Play');
  await shown('is over the limit');
  await answer('6-mandates');
  await shown('Every goal is met');
  await shown('$15.83, completed');
  expect(await page.getByText('is over the limit').count()).toBe(0);
});

test("with the team's parties, Send names what it lacks, and a lesson replaces them until Reset", SLOW, async () => {
  const { testbed, browser: pool } = studio.state.options;
  const config = CONFIG_FORMAT.parse({ targets: { checkout: (await ironmonger()).url } });
  const target = await discoverTargets(config, { ...testbed, browser: pool, args: [] });
  const team = await startStudio({ testbed: { ...testbed, target } });
  onTestFinished(() => team.close());
  await page.goto(team.urls[0]);
  await shown('your checkout');
  expect(await page.getByText('until Reset').count()).toBe(0);
  await press('Send', 'tab');
  await press('checkout · UCP');
  await finish('Send');
  await page.getByLabel('What to send').selectOption('complete_checkout');
  await press('Send');
  expect(await page.getByRole('alert').innerText()).toMatch(/^complete_checkout was not sent\..*--allow-orders/);
  await press('Lessons', 'tab');
  await press('Lesson 2: Signed cards');
  await finish('Play');
  await shown("Seamline's parties, until Reset");
  await finish('Reset');
  await shown('your checkout');
  expect(await page.getByText('until Reset').count()).toBe(0);
});

test('two lessons are verified at once, and ticks and answers outlive the tab', SLOW, async () => {
  // The first is held back until the second is done.
  const held = [];
  await page.route('**/api/exercise', (route) => held.push(route), { times: 1 });
  await answer('2-signed-cards');
  await shown('Verifying');
  await answer('3-negotiation');
  await shown('Every goal is met');
  await held[0].continue();
  await page.getByRole('button', { name: 'Lesson 2: Signed cards, done' }).waitFor();

  await page.close();
  page = await context.newPage();
  await page.goto(studio.urls[0]);
  await press('Lessons', 'tab');
  await shown('Every goal is met');
  expect(await page.getByRole('button', { name: ', done' }).allInnerTexts()).toEqual(['2', '3']);
  expect(await page.getByLabel('Your answer').inputValue()).toBe(solutionOf('3-negotiation'));
});

test('an answer that works on one specimen and not on another is refused, with the cause', SLOW, async () => {
  const [limit, story, check] = ['6-mandates', '7-write-a-scenario', '8-write-a-check'];
  const looser = '- buyer.allows: { amount: 5000, currency: USD }\n  - checkout.call: create';
  const withoutSecond = /(quantity: 1 }]\n)(.*) {4}expect: { \$.status: completed }/s;
  for (const [lesson, right, wrong, cause] of [
    [limit, '- checkout.call: create', looser, 'the total is $45.00'],
    [story, withoutSecond, '$1    expect: { $.currency: JPY }\n$2', 'declines the good card too'],
    [check, 'lines.value.keys()', '[lines.value.length - 1]', 'not fail the checkout with the quantities [6, 1]'],
    [check, 'value <= 5', 'value < 5', 'fails the checkout with the quantities [5, 5], which keeps'],
    [check, 'value <= 5', 'value !== 6', 'not fail the checkout with the quantities [1, 10, 1]'],
    [check, 'Calls(trace)', 'Calls(trace).slice(-1)', 'not fail a trace of checkouts'],
    [check, ', quantity, ', ', lines, ', 'points at /line_items, and not at /line_items/0/quantity'],
    [check, ', quantity, ', ', quantity.value, ', 'A failure has no place'],
    [check, 'const quantity', 'throw Error("<b>mine</b>"); const quantity', 'Line 5: Error: <b>mine</b>'],
    [check, 'judge', 'check', 'There is no function called judge'],
  ]) {
    await answer(lesson, solutionOf(lesson).replace(right, wrong));
    expect(await page.locator('.outcome .callout').innerText()).toContain(cause);
  }
  expect(await page.getByRole('button', { name: ', done' }).count()).toBe(0);
});

test("a learner's check runs in their browser, in an editor that wraps and numbers its lines", SLOW, async () => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await press('Lessons', 'tab');
  await press('Lesson 8: Write a check');
  await press('Verify');
  const marks = () => page.locator('.outcome svg').evaluateAll((all) => all.map((one) => one.ariaLabel));
  await expect.poll(marks, PATIENT).toEqual(['failed', 'failed', 'failed']);
  expect(await seriousViolations(page)).toEqual([]);

  await answer('8-write-a-check', `// ${'long '.repeat(60)}\n)\n${solutionOf('8-write-a-check')}`);
  expect(await page.locator('.editor li.bad').textContent()).toBe(')');
  const hidden = (area) => [area.scrollWidth - area.clientWidth, area.scrollHeight - area.clientHeight];
  expect(await page.getByLabel('Your answer').evaluate(hidden)).toEqual([0, 0]);
  await answer('8-write-a-check');
  await shown('Every goal is met');
});

test('a lesson shows the last error alone, can undo Start over, and is still open after a reload', SLOW, async () => {
  await press('Lessons', 'tab');
  await page.reload();
  await press('Lesson 6: Mandates');
  const editor = page.getByLabel('Your answer');
  await editor.fill('name: Mine\nsteps:\n  - checkout.cal: get_checkout');
  await press('Play');
  expect(await page.locator('.editor li.bad').textContent()).toContain('checkout.cal');
  await editor.fill('name: Mine');
  await press('Verify');
  await page.locator('.outcome .failure').waitFor();
  expect(await page.getByText('checkout.cal"').count()).toBe(0);
  await press('Start over');
  await expect.poll(() => editor.inputValue()).toContain('buyer.allows');
  await press('Undo');
  await expect.poll(() => editor.inputValue()).toBe('name: Mine');
});

test('a mystery shows its finding only after the accusation', SLOW, async () => {
  await press('Mystery', 'tab');
  await press('Start a mystery');
  await expect.poll(() => studio.state.mystery?.finding, { timeout: 120_000 }).toBeDefined();
  const { from, to, culprit, check } = studio.state.mystery.finding;
  await page.getByRole('radio', { name: new RegExp(`${from} ↔ ${to}|${to} ↔ ${from}`) }).press('Space');
  await page.getByRole('radio', { name: culprit, exact: true }).press('Space');
  expect(await page.locator('.finding').count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
  await press('Accuse');
  await page.getByRole('heading', { name: 'Solved' }).waitFor();
  await shown(check);
});

test('a class is reached by host name, and a seat that expires costs neither answers nor ticks', SLOW, async () => {
  let now = 0;
  const seatLimits = { seats: 1, idleMs: 1000, lifeMs: 5000 };
  const room = await startStudio({ host: '127.0.0.1', seatLimits, clock: () => now });
  const neighbour = await browser.newPage();
  onTestFinished(() => Promise.all([room.close(), neighbour.close()]));
  const url = room.urls[0].replace('127.0.0.1', TEACHER);
  await page.goto(url);
  await answer('8-write-a-check');
  await shown('Every goal is met');
  await answer('2-signed-cards');
  await finish('Play');
  await shown('a2a/card-signature');

  await neighbour.goto(url);
  await neighbour.getByText('All 1 seats are taken').waitFor();
  await neighbour.goto('about:blank');

  now = seatLimits.lifeMs;
  await press('Play');
  await shown('Your seat had expired, so you have a new testbed');
  await shown('No traffic yet');
  expect(await page.getByRole('button', { name: ', done' }).allInnerTexts()).toEqual(['2', '8']);
  await finish('Play');
  await shown('a2a/card-signature');

  // A seat whose tab is closed goes to the next who asks.
  await page.goto('about:blank');
  now += seatLimits.idleMs;
  await neighbour.goto(url);
  await neighbour.getByText('No traffic yet').waitFor();
});
