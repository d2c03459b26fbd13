import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandLine } from './shell.ts';
import { printable } from './terminal.ts';

test("a target's text cannot control the terminal", () => {
  expect(printable('a\u001b[2Jb\r\n✓ c\u202e')).toBe('a\\u001b[2Jb ✓ c\\u202e');
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => !/\p{Cc}/u.test(printable(text))),
    { seed: 1 },
  );
});

test.each([
  ['linux', "it's $(here).yaml", "'it'\\''s $(here).yaml'"],
  ['win32', 'C:\\shop\\mine.yaml', 'C:\\shop\\mine.yaml'],
  ['win32', "Ann's shop/a&b.yaml", '"Ann\'s shop/a&b.yaml"'],
  ['win32', 'list,json', '"list,json"'],
  ['win32', "it's $(here).yaml", "'it''s $(here).yaml'"],
])('on %s a rerun command keeps %s one word', (platform, arg, quoted) => {
  onTestFinished(vi.spyOn(process, 'platform', 'get').mockReturnValue(platform).mockRestore);
  expect(commandLine('run', arg)).toBe(`seamline run ${quoted}`);
});
