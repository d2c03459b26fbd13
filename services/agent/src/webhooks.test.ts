import { expect, test, vi } from 'vitest';
import { createTasks } from './tasks.ts';
import { addWebhook } from './webhooks.ts';

test('a receiver that falls 100 events behind misses the rest, and still hears of the end', async () => {
  const heard = [];
  async function pushTransport({ body }) {
    heard.push(JSON.parse(body).statusUpdate.status.state);
    return { status: 204 };
  }
  const tasks = createTasks(Date.now);
  const entry = tasks.open({ id: 'buyer' }, 'context');
  addWebhook(entry, { url: 'https://platform.example/push' }, false, { url: 'https://agent.example', pushTransport });
  for (let change = 0; change < 150; change++) tasks.move(entry, 'TASK_STATE_WORKING');
  tasks.move(entry, 'TASK_STATE_COMPLETED');
  await vi.waitFor(() => expect(heard.at(-1)).toBe('TASK_STATE_COMPLETED'), 30_000);
  expect(heard.length).toBe(101);
});
