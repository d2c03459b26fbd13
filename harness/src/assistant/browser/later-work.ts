declare global {
  interface Window {
    /** Whether the page has left any work for later since this was last asked. */
    seamlineLater?(): Promise<boolean>;
  }
}

/** Runs before a page's scripts, and notes each call whose work goes on after it has returned. Requests are seen elsewhere. */
export function laterWorkInPage(soonMs: number): void {
  const FUNCTIONS = ['requestAnimationFrame', 'requestIdleCallback', 'postMessage', 'open'];
  const INTERFACES = `Scheduler IDBFactory IDBDatabase Worker MessagePort BroadcastChannel WebSocket SubtleCrypto
    CacheStorage Cache CookieStore StorageManager LockManager Blob FileReader ReadableStream Animation`.split(/\s+/);
  const startTimer = setTimeout.bind(window);
  let [used, dueAt, stored] = [true, 0, ''];

  function watch(holder: object, name: string, note?: (delayMs: number) => void): void {
    const method = Object.getOwnPropertyDescriptor(holder, name)?.value;
    if (typeof method !== 'function' || name === 'constructor') return;
    const apply = (target: () => unknown, self: unknown, args: unknown[]): unknown => {
      used = true;
      note?.(Number(args[1]) || 0);
      return Reflect.apply(target, self, args);
    };
    Reflect.set(holder, name, new Proxy(method, { apply }));
  }
  for (const name of FUNCTIONS) watch(window, name);
  for (const prototype of INTERFACES.map((name) => Reflect.get(window, name)?.prototype ?? {}))
    for (const name of Object.getOwnPropertyNames(prototype)) watch(prototype, name);
  // A timer that was set earlier may send what a call has only queued.
  watch(window, 'setTimeout', (delayMs) => {
    if (delayMs <= soonMs) dueAt = Math.max(dueAt, performance.now() + delayMs);
  });
  watch(window, 'setInterval', (delayMs) => {
    if (delayMs <= soonMs) dueAt = Infinity;
  });
  Reflect.get(window, 'navigation')?.addEventListener('navigate', () => (used = true));

  async function since(): Promise<boolean> {
    await new Promise((resolve) => startTimer(resolve));
    // The browser tells of a change to storage only a moment later.
    const now = JSON.stringify([localStorage, sessionStorage]);
    const unseen = frames.length > 0 || Boolean(navigator.serviceWorker?.controller);
    const later = used || unseen || now !== stored || dueAt > performance.now();
    [used, stored] = [false, now];
    return later;
  }
  Object.defineProperty(window, 'seamlineLater', { value: () => since().catch(() => true) });
}
