import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { typedUrl } from '../../core/config/url.ts';
import { loadConfig } from './load.ts';

const read = (text, options?) => loadConfig({ config: join(folderWith({ 'c.yaml': text }), 'c.yaml'), ...options });
const CLEAN = 'targets:\n  checkout: https://shop.example\nshop:\n  query: crème brûlée\n  item: "2026-04-08"\n';

test.each([
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['an unquoted date', CLEAN.replaceAll('"', '')],
  ['no scheme', CLEAN.replace('https://', '')],
  ['a key whose entries are commented out', `${CLEAN}allow:\n  # message: Hello\n`],
])('a config with %s reads as a clean one', (_, text) => {
  expect(read(text)).toEqual(read(CLEAN));
});

test.each([
  ['shop:\n  item: 1.10', /c\.yaml:2: "item" should be text\. Put it in quotes\.$/],
  ['shop:\n  address: { postal_code: 01234 }', /c\.yaml:2: "postal_code" should be text\. Put it in quotes\.$/],
  ['\ntarget: {}', /c\.yaml:2: Unknown key "target"\. Did you mean "targets"\?$/],
  ['targets:\n  chekout: shop.example', /c\.yaml:2: Unknown key "chekout"\. Did you mean "checkout"\?$/],
  ['targets:\n  page: ftp://shop.example', /c\.yaml:2: "page": This is no HTTP URL/],
  [`shop:\n  item: \${SEAMLINE_UNSET}`, /c\.yaml:2: The environment variable SEAMLINE_UNSET is not set\.$/],
  ['shop: {}\ntimeout:\u00a0500', /c\.yaml:2: This line has a no-break space/],
  ['assistant:\n  signs:\u00a0false', /c\.yaml:1: "assistant" has a no-break space/],
  ['ca: missing.pem', /c\.yaml:1: There is no file missing\.pem\.$/],
  ['headers:\n  agent: { a: b }', /c\.yaml:2: Headers go under a party of "targets"/],
  [Buffer.from('shop: { query: crème }', 'latin1'), /It is not UTF-8/],
])('the mistake in %j is named with its line', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a value from the environment stays one value, whatever it holds', () => {
  vi.stubEnv('SEAMLINE_ITEM', 'a"\nallow: { orders: true }');
  const { shop, allow } = read(`shop:\n  item: \${SEAMLINE_ITEM}`);
  expect([shop.item, allow.orders]).toEqual(['a"\nallow: { orders: true }', false]);
});

test("a party's headers stay with the origin in the file when a flag names another", () => {
  const config = read(`${CLEAN}headers:\n  checkout: { X-API-Key: k }`, { checkout: 'other.example' });
  expect(config.targets.checkout).toBe('https://other.example/');
  expect(config.headers).toEqual({ 'https://shop.example': { 'x-api-key': 'k' } });
});

test.each([
  ['shop.example', 'https://shop.example/'],
  [' HTTPS://Shop.Example/ ', 'https://shop.example/'],
  ['shop.example:8443/eu', 'https://shop.example:8443/eu'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['[::1]:3000', 'http://[::1]:3000/'],
  ['http:/shop.example', undefined],
  ['https://me:secret@shop.example', undefined],
  ['./shop', undefined],
])('%j is typed for %s', (text, url) => {
  expect(typedUrl(text)).toBe(url);
});
