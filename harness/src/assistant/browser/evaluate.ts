import type { CDPSession, Page } from 'playwright-core';
import { messageOf } from '../../core/errors.ts';

/** A call of a function, as text for a page. The function must use nothing from outside its own body. */
export function scriptOf<Args extends unknown[]>(script: (...args: Args) => unknown, ...args: Args): string {
  // Run from source, tsx wraps each inner function in a call of `__name`, which no page has.
  return `((__name) => ${script})((named) => named)(...${JSON.stringify(args)})`;
}

async function run<Result>(cdp: CDPSession, expression: string, contextId?: number): Promise<Result> {
  const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', {
    expression,
    contextId,
    awaitPromise: true,
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}

/**
 * Runs a function in the page. Unlike `page.evaluate`, this gives the page no user activation, which would let a tool
 * do what it could not do for a real agent.
 */
export function evaluate<Args extends unknown[], Result>(
  cdp: CDPSession,
  script: (...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>> {
  return run(cdp, scriptOf(script, ...args));
}

/** Runs a function in an isolated world of a frame, by default the top one. It sees none of the page's wrappers. */
export async function evaluateApart<Args extends unknown[], Result>(
  cdp: CDPSession,
  frame: string | undefined,
  script: (...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>> {
  const frameId = frame ?? (await cdp.send('Page.getFrameTree')).frameTree.frame.id;
  const { executionContextId } = await cdp.send('Page.createIsolatedWorld', { frameId, worldName: 'seamline' });
  return await run<Result>(cdp, scriptOf(script, ...args), executionContextId);
}

/** Whether an evaluation failed because its document went away. */
export function isNavigation(error: unknown): boolean {
  return /context was destroyed|target navigated|Cannot find (default )?(execution )?context/i.test(messageOf(error));
}

/** Does the work again in the next document if the present one goes away meanwhile. */
export async function whenLoaded<Result>(page: Page, work: () => Promise<Result>): Promise<Result> {
  for (let redirects = 0; ; redirects++) {
    try {
      await page.waitForLoadState('domcontentloaded');
      return await work();
    } catch (error) {
      if (!isNavigation(error) || redirects === 5) throw error;
    }
  }
}

export function evaluateLoaded<Args extends unknown[], Result>(
  { page, cdp }: { page: Page; cdp: CDPSession },
  script: (...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>> {
  return whenLoaded(page, () => evaluate(cdp, script, ...args));
}
