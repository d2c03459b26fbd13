import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { packagePath } from '../src/core/paths.ts';
import { startStudio } from './studio.ts';
import { seriousViolations } from './viewer-browser.ts';

const SLOW = { timeout: 180_000 };
const studio = await startStudio();
const browser = await chromium.launch({ executablePath: ensureBrowser(), args: ['--disable-blink-features=WebMCP'] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
page.setDefaultTimeout(60_000);

beforeEach(async () => {
  await studio.state.reset();
  await page.goto(studio.urls[0]);
});
afterAll(() => Promise.all([browser.close(), studio.close()]));

const press = (name, role = 'button') => page.getByRole(role, { name, exact: role === 'button' }).press('Enter');
const shown = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();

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

test("a learner's check runs in their browser: the starting state fails, and the solution passes", SLOW, async () => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await press('Lessons', 'tab');
  await press('Lesson 8: Write a check');
  await press('Verify');
  const marks = () =>
    page.locator('.panel:visible .progress svg').evaluateAll((all) => all.map((one) => one.ariaLabel));
  await expect.poll(marks, { timeout: 60_000 }).toEqual(['failed', 'failed', 'failed']);
  expect(await seriousViolations(page)).toEqual([]);

  await page.getByLabel('Your answer').fill('throw new Error("<b>mine</b>")');
  await press('Verify');
  await shown('Error: <b>mine</b>');
  const solution = readFileSync(packagePath('workshop/solutions/8-write-a-check.md'), 'utf8').replace(/```\w*/g, '');
  await page.getByLabel('Your answer').fill(solution);
  await press('Verify');
  await shown('Every goal is met');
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
