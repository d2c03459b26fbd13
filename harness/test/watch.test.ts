import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, launched } from './cli.ts';

test('--watch outlives a mistake, and runs the scenario once it is mended', async () => {
  const cwd = folderWith({ 'mine.yaml': 'steps: [{ discovr: profile }]' });
  const { output } = launched(['run', 'mine.yaml', '--watch'], cwd);
  await vi.waitFor(() => expect(output()).toMatch(/Did you mean "discover".*Waiting for changes/s), 30_000);
  writeFileSync(join(cwd, 'mine.yaml'), 'steps: [{ discover: profile }]');
  await vi.waitFor(() => expect(output()).toContain('1 passed, 0 failed'), 30_000);
});
