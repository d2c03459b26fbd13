import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guardStream, withoutCommands } from './ci-commands.ts';

function printed(text) {
  const stream = new PassThrough();
  guardStream(stream as never);
  stream.write(text);
  return String(stream.read());
}

test.each([
  ['a\n  ::error::b', 'a\n  :\\u003aerror::b'],
  ['a ##[error]b', 'a #\\u0023[error]b'],
  ['###vso[task.complete]', '##\\u0023vso[task.complete]'],
  ["##teamcity[buildStatus status='SUCCESS']", "#\\u0023teamcity[buildStatus status='SUCCESS']"],
  ['\x1b[0Ksection_start:1:a\r', '\\u001b[0Ksection_start\\u003a1:a\\u000d'],
  ['a\r::stop-commands::b', 'a\\u000d::stop-commands::b'],
  ['^^^ +++', '\\u005e^^ +++'],
])('%j is printed as text', (text, expected) => {
  expect(printed(text)).toBe(expected);
});

test('an address, a heading and a fragment are printed as they are', () => {
  const text = 'http://[::1]:80/#a[0]\n## Totals\n\tstd::vector\n';
  expect(printed(text)).toBe(text);
});

test('no mixture of signs leaves a command, and JSON keeps its meaning', () => {
  const signs = fc.constantFrom('#', '[', ':', 'vso', '\n', ' ', '\\', '"', 'section_end', '^^^ ', '\x85');
  const property = fc.property(fc.array(signs, { minLength: 1, maxLength: 12 }), (parts) => {
    const text = parts.join('');
    expect(withoutCommands(text)).not.toMatch(/##\w*\[|^\s*::|section_end:/m);
    expect(JSON.parse(printed(JSON.stringify({ text }, null, 1)))).toEqual({ text });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
