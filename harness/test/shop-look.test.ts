import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { bed } from './bed.ts';
import { seriousViolations } from './viewer-browser.ts';

test.each([
  ['light', 1440],
  ['dark', 390],
] as const)(
  'the shop and its sign-in have no serious axe violation and fit, in %s at %i pixels',
  async (colorScheme, width) => {
    const { testbed } = await bed();
    const browser = await chromium.launch({ executablePath: ensureBrowser() });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ colorScheme, viewport: { width, height: 900 } });
    async function look(shown) {
      await page.getByText(shown, { exact: true }).waitFor();
      const found = [await seriousViolations(page), await page.evaluate('document.documentElement.scrollWidth')];
      expect(found, shown).toEqual([[], width]);
    }

    await page.goto(testbed.urls.page);
    await look('Glass teapot');
    await page.getByRole('button', { name: 'Add: Glass teapot' }).click();
    await page.getByRole('link', { name: 'Cart 1' }).click();
    await look('Your cart');
    await page.getByRole('button', { name: 'Check out' }).click();
    await look('Start checkout?');
    await page.getByRole('button', { name: 'Approve' }).click();
    await look('Delivery');

    await page.goto(`${testbed.urls.page}/sign-in`);
    await look('Sign in');
    async function signIn(password) {
      await page.getByLabel('Account or email').fill('buyer-1');
      await page.getByLabel('Password').fill(password);
      await page.getByRole('button', { name: 'Sign in' }).click();
    }
    await signIn('wrong');
    await look('The account or the password is wrong.');
    expect(await page.getByLabel('Account or email').inputValue()).toBe('buyer-1');
    expect(await page.getAttribute(':focus', 'name')).toBe('password');
    await signIn('tea-for-buyer-1');
    await look('Link your account?');
    await page.goto(`${testbed.urls.identity}/authorize`);
    await look('This account cannot be linked');
  },
);
