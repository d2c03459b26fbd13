import type { Route } from 'playwright-core';
import type { PageDriver } from './driver.ts';

function failWrites(route: Route): Promise<void> {
  if (['GET', 'HEAD', 'OPTIONS'].includes(route.request().method())) return route.fallback();
  return route.fulfill({ status: 500, json: { error: 'Internal Server Error' } });
}

/** While `work` runs, the browser itself answers each of the page's writes with 500, so none reaches a server. */
export function duringOutage(driver: PageDriver, work: () => Promise<unknown>): Promise<unknown> {
  return driver.byHand(async (page) => {
    await page.route('**', failWrites);
    return work().finally(() => page.unroute('**', failWrites));
  });
}
