import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from './cli.ts';

test('up serves the parties, and judges an outside client as it calls', async () => {
  const child = spawn(process.execPath, [CLI, 'up', '--port', '0', '--json']);
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const complaints = on(createInterface(child.stderr), 'line');

  const body = JSON.stringify({ line_items: [{ item: { id: 'assam' }, quantity: 1 }] });
  const { status } = await fetch(`${JSON.parse(line).checkout}/ucp/checkout-sessions`, { method: 'POST', body });
  expect(status).toBe(400);
  for await (const [complaint] of complaints) {
    if (!complaint.startsWith('✗')) continue;
    expect(complaint).toBe('✗ ucp/platform-named   assistant → checkout   culprit: assistant');
    break;
  }
});
