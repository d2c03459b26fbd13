import { type BrowserPool, createBrowserPool } from '../../assistant/browser/pool.ts';

/** A studio outlives its browser: one that has died or hung is replaced when the next tab is wanted. */
export function createLastingPool(): BrowserPool {
  let pool = createBrowserPool();
  return {
    get environment() {
      return pool.environment;
    },
    async take(context) {
      const tried = pool;
      await tried.requireAlive().catch(() => {
        if (pool === tried) pool = createBrowserPool();
        return tried.close();
      });
      return pool.take(context);
    },
    release: (tab, reusable) => pool.release(tab, reusable),
    requireAlive: () => pool.requireAlive(),
    close: () => pool.close(),
  };
}
