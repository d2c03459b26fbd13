import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { dropSlowReaders } from './slow-readers.ts';

test('answers that nobody reads are cut off beyond the limit, the oldest first', async () => {
  // Far more than a socket's buffers take.
  const body = Buffer.alloc(100 * 2 ** 20);
  const answers = [];
  const server = createServer((_, response) => answers.push(response.end(body))).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  dropSlowReaders(server, 2.5 * body.length);
  await once(server, 'listening');
  for (let viewer = 0; viewer < 5; viewer++) {
    const [unread] = await once(get({ host: '127.0.0.1', port: server.address().port }), 'response');
    unread.on('error', () => undefined);
  }
  expect(answers.map(({ destroyed }) => destroyed)).toEqual([true, true, false, false, false]);
});
