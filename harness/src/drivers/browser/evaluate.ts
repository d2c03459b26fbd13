import type { CDPSession } from 'playwright-core';

/**
 * Runs a function in the page. It must use nothing from outside its own body. Unlike `page.evaluate`, this gives the
 * page no user activation, which would let a tool do what it could not do for a real agent.
 */
export async function evaluate<Args extends unknown[], Result>(
  cdp: CDPSession,
  script: (...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>> {
  const expression = `(${script})(...${JSON.stringify(args)})`;
  const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', {
    expression,
    awaitPromise: true,
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}
