import { expect, test } from 'vitest';
import { whyNotJson } from './not-json.ts';

test.each([
  ['{"a":1}', undefined],
  ['', 'is empty'],
  ['\ufeff{"a":1}', 'is not JSON: a byte order mark (U+FEFF) comes before the opening "{"'],
  ['1{"a":1}', 'is not JSON: "1" comes before the opening "{"'],
  ['\u200b{"a":1}', 'is not JSON: "\\u200b" comes before the opening "{"'],
  ['{"a":1}\u0000', 'is not JSON: "\\u0000" comes after the closing "}"'],
  ['<h1>Oops</h1>', 'is HTML or XML, and not JSON'],
  ['{"a":', 'is not JSON'],
])('the body %j %s', (body, why) => {
  expect(whyNotJson(body)).toBe(why);
});
