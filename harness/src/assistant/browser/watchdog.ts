import type { Browser } from 'playwright-core';

const TICK_MS = 1000;

/**
 * Resolves once the browser has left a question unanswered for so long. Ticks are counted and not time, so that neither
 * a busy moment of this process nor a laptop's sleep looks like a hang.
 */
export function whenHung(browser: Browser, patienceMs: number): Promise<void> {
  return new Promise((resolve) => {
    let waitedMs = 0;
    const timer = setInterval(() => {
      if (waitedMs === 0)
        void isAlive(browser).then(() => {
          waitedMs = 0;
        });
      waitedMs += TICK_MS;
      if (waitedMs > patienceMs) resolve(clearInterval(timer));
    }, TICK_MS).unref();
    browser.once('disconnected', () => clearInterval(timer));
  });
}

/** Never settles if the browser hangs. */
export async function isAlive(browser: Browser): Promise<boolean> {
  try {
    await (await browser.newBrowserCDPSession()).detach();
    return true;
  } catch {
    return false;
  }
}
