import type { CDPSession, Page } from 'playwright-core';
import { messageOf } from '../../errors.ts';

/** A call of a function, as text for a page. The function must use nothing from outside its own body. */
export function scriptOf<Args extends unknown[]>(script: (...args: Args) => unknown, ...args: Args): string {
  // Run from source, tsx wraps each inner function in a call of `__name`, which no page has.
  return `((__name) => ${script})((named) => named)(...${JSON.stringify(args)})`;
}

/**
 * Runs a function in the page. Unlike `page.evaluate`, this gives the page no user activation, which would let a tool
 * do what it could not do for a real agent.
 */
export async function evaluate<Args extends unknown[], Result>(
  cdp: CDPSession,
  script: (...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>> {
  const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', {
    expression: scriptOf(script, ...args),
    awaitPromise: true,
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}

/** Whether an evaluation failed because its document went away. */
export function isNavigation(error: unknown): boolean {
  return /context was destroyed|target navigated|Cannot find (default )?(execution )?context/i.test(messageOf(error));
}

/** Evaluates in the next document if the present one goes away meanwhile. */
export async function evaluateLoaded<Args extends unknown[], Result>(
  { page, cdp }: { page: Page; cdp: CDPSession },
  script: (...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>> {
  for (let redirects = 0; ; redirects++) {
    try {
      await page.waitForLoadState('domcontentloaded');
      return await evaluate(cdp, script, ...args);
    } catch (error) {
      if (!isNavigation(error) || redirects === 5) throw error;
    }
  }
}
