import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('exporting a new key does not deadlock with the garbage collector', () => {
  const script = `
    import { generateSigningKey } from ${JSON.stringify(new URL('./keys.ts', import.meta.url).href)};
    for (let keys = 0; keys < 300; keys++) {
      const { privateKey } = generateSigningKey();
      for (let exports = 0; exports < 100; exports++) privateKey.export({ format: 'jwk' });
    }`;
  const flags = ['--max-semi-space-size=1', '--import', 'tsx', '--input-type=module'];
  const { status } = spawnSync(process.execPath, [...flags, '-e', script], { timeout: 60_000, killSignal: 'SIGKILL' });
  expect(status).toBe(0);
}, 70_000);
