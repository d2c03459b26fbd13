import { expect, test, vi } from 'vitest';
import { redactStored } from '../../report/secrets/redact.ts';
import { requireUrl } from '../../setup/config/load.ts';
import * as capturing from './capture.ts';
import { captureLocked, wholeTarget } from './secret-urls.ts';

const HOME = requireUrl('https://shop.example/?gate=open&lang=de');

test("a lock's target loses its secrets, and gets them back from the config alone", () => {
  const locked = redactStored(HOME);
  expect(locked).toBe('https://shop.example/?gate=[secret]&lang=de');
  expect(wholeTarget(locked, { targets: { page: HOME } } as never)).toBe(HOME);
  expect(() => wholeTarget(locked, { targets: {} } as never)).toThrow('Give the whole URL as the argument');
});

test("a locked route gets its secret from the page's URL, or else from a link", async () => {
  const linked = ['/p?pid=5', '/me?visit=9f8e7d6c5b4a', '/new'];
  vi.spyOn(capturing, 'capture').mockImplementation(async (_, { routes }) => ({
    formatVersion: 1,
    tools: Object.fromEntries((routes.length > 0 ? routes : linked).map((route) => [route, {}])),
  }));
  const routes = redactStored(['/cart?gate=open', ...linked.slice(0, 2)]);
  expect(routes).toEqual(['/cart?gate=[secret]', '/p?pid=5', '/me?visit=[secret]']);
  const { tools } = await captureLocked({ page: { url: HOME } } as never, { routes } as never);
  expect(Object.keys(tools)).toEqual(['/p?pid=5', '/me?visit=9f8e7d6c5b4a', '/cart?gate=open']);
});
