import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { readKeySet } from '../../core/config/keys.ts';
import { redactText } from '../../report/secrets/redact.ts';
import { loadConfig } from './load.ts';

function read(text, env = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, String(value));
  return loadConfig({ config: join(folderWith({ 'c.yaml': text }), 'c.yaml') });
}

test('URLs, items and protocol headers from the environment are shown, and the rest of it is not', () => {
  const env = { A: 'https://shop-12.example/eu-store', B: 'mug-blue-1234', C: 'application/json', D: 'staff-20-off' };
  read(
    `targets: { checkout: "\${A}", page: "\${A}/\${E}?lang=\${F}" }
shop: { item: "\${B}", discountCode: "\${D}" }
headers: { checkout: { Accept: "\${C}", X-Release: 2026-04-08, X-Stage: test } }`,
    { ...env, E: 'preview-5f4e3d', F: 'zh-Hant-TW' },
  );
  expect(redactText(`${Object.values(env).join(' ')} preview-5f4e3d zh-Hant-TW 2026-04-08 test`)).toBe(
    'https://shop-12.example/eu-store mug-blue-1234 application/json [secret-2] [secret-1] zh-Hant-TW 2026-04-08 test',
  );
});

test.each([
  '{"kty":"EC","d":"c2VjcmV0"}',
  '-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----',
  'eyJrdHkiOiJFQyIsImQiOiJjMlZqY21WMCJ9',
])('the key %j in place of a path is not repeated', (key) => {
  const message = 'There is no such file. Give the path of a file, and not its content.';
  expect(() => read(`assistant: { key: "\${K}" }`, { K: key })).toThrow(`c.yaml:1: ${message}`);
  expect(() => readKeySet(key)).toThrow(new Error(message));
});
