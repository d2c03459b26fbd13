import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLine } from './shell.ts';
import { printable } from './terminal.ts';

test("a target's text cannot control the terminal", () => {
  expect(printable('a\u001b[2Jb\r\n✓ c\u202e')).toBe('a\\u001b[2Jb ✓ c\\u202e');
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => !/\p{Cc}/u.test(printable(text))),
    { seed: 1 },
  );
});

test('a rerun command keeps each argument one word', () => {
  expect(commandLine('run', "it's $(here).yaml")).toBe("seamline run 'it'\\''s $(here).yaml'");
});
