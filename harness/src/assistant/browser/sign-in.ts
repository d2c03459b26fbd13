import type { Page } from 'playwright-core';
import { within } from '../../core/deadline.ts';
import type { SignIn } from '../identity/buyers.ts';
import type { Tab } from './tab.ts';

/** Sign-in, consent and the way back. */
const PAGES = 3;
const LABELS = { allow: /^\s*(allow|approve|accept|authori[sz]e|agree)/i, deny: /^\s*(deny|decline|cancel|reject)/i };

async function typeAndClick(page: Page, url: string, { username, password, approves }: SignIn): Promise<void> {
  await page.goto(url);
  await page.locator('[autocomplete=username], input[type=email], input[type=text]').first().fill(username);
  await page.locator('input[type=password]').fill(password);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: LABELS[approves ? 'allow' : 'deny'] }).click();
}

/** The assistant's callback is answered in the browser: it is a URL to read, and no call on a party. */
async function catchCallback(page: Page, callback: string): Promise<void> {
  const cdp = await page.context().newCDPSession(page);
  const done = {
    responseCode: 200,
    responseHeaders: [{ name: 'content-type', value: 'text/html' }],
    body: btoa('Done.'),
  };
  cdp.on('Fetch.requestPaused', ({ requestId }) => {
    // If this fails, the wait for the page says so.
    cdp.send('Fetch.fulfillRequest', { requestId, ...done }).catch(() => undefined);
  });
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: `${callback}*` }] });
}

/**
 * Plays the buyer on the sign-in and consent pages, in a window beside the shop's, and gives the URL at which they
 * end. `url` is an authorization request, or a shop's page that leads to one and back.
 */
export async function signInWindow(tab: Tab, url: string, signIn: SignIn, timeoutMs: number): Promise<URL> {
  async function visit(): Promise<URL> {
    const page = await tab.page.context().newPage();
    page.setDefaultTimeout(timeoutMs);
    try {
      const callback = new URL(url).searchParams.get('redirect_uri');
      if (callback) await catchCallback(page, callback);
      await typeAndClick(page, url, signIn);
      const { origin } = new URL(callback ?? url);
      await page.waitForURL((now) => now.origin === origin);
      return new URL(page.url());
    } finally {
      await page.close();
    }
  }
  // Opening and closing a window have no time-out of their own.
  return within(PAGES * timeoutMs, visit(), () => 'The sign-in window does not respond.');
}
