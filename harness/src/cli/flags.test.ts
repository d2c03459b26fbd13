import { Command } from 'commander';
import { expect, test } from 'vitest';
import { gating, running } from './options.ts';

test('a rerun carries every option that can decide a result, also one that is declared later', () => {
  const command = running(gating(new Command()))
    .option('--new <value>')
    .action(() => undefined);
  const given = '--new 1 --fail-on warning --fail-on untested --baseline b.json --allow-orders --webmcp polyfill';
  command.parse(`${given} --out x --update-baseline --shard 1/2 --seed 3`.split(' '), { from: 'user' });
  expect(command.opts().flags.join(' ')).toBe(
    '--allow-orders --baseline b.json --fail-on warning,untested --webmcp polyfill --new 1',
  );
});
