import { once } from 'node:events';
import { createServer } from 'node:http';
import { MAX_BODY_BYTES } from '@seamline/protocols/http';
import { retrying } from '@seamline/protocols/retry';
import { expect, onTestFinished, test } from 'vitest';
import { openNetwork } from './network.ts';
import { bodyText } from './wire.ts';

async function served(handler, timeoutMs = 10_000) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const network = openNetwork(() => false, timeoutMs);
  onTestFinished(() => {
    server.close().closeAllConnections();
    return network.close();
  });
  const get = { method: 'GET', url: `http://127.0.0.1:${server.address().port}/`, headers: {} };
  return { send: network.send, get };
}

test('a repeated field is joined, also one of which Node keeps only the first', async () => {
  const { send, get } = await served((_, out) => out.writeHead(200, ['ETag', 'a', 'ETag', 'b']).end());
  expect((await send(get)).headers.etag).toBe('a, b');
});

test('a DELETE delivers its body and its own Host, and nothing of the password in its URL', async () => {
  const { send, get } = await served(async (asked, out) =>
    out.end(JSON.stringify([await bodyText(asked), asked.headers.host, asked.headers.authorization])),
  );
  const url = get.url.replace('//', '//name:word@');
  const { body } = await send({ method: 'DELETE', url, headers: { host: 'shop.example' }, body: '¥1' });
  expect(JSON.parse(body)).toEqual(['¥1', 'shop.example', null]);
});

test('an answer past the size limit is refused, and a stream past it is left open', async () => {
  const { send, get } = await served((_, out) =>
    out.writeHead(200, { 'content-type': 'text/event-stream' }).write('x'.repeat(MAX_BODY_BYTES + 1)),
  );
  await expect(send(get)).rejects.toThrow(`sent more than the limit of ${MAX_BODY_BYTES} bytes`);
  expect((await send(get, { signal: new AbortController().signal })).open).toBe(true);
});

test('an answer that stalls is given up and not sent again, and one that breaks off is', async () => {
  const { send, get } = await served((asked, out) => {
    out.writeHead(200, { 'content-length': 10 }).write('x', () => asked.url === '/breaks' && out.destroy());
  }, 1000);
  const waits = [];
  const careful = retrying(send, { clock: Date.now, pause: async (_, ms) => waits.push(ms) > 0 });
  await expect(careful(get)).rejects.toThrow('gave no answer within 1000 ms');
  expect(waits).toEqual([]);
  await expect(careful({ ...get, url: `${get.url}breaks` })).rejects.toThrow('closed the connection before');
  expect(waits).toEqual([250, 500]);
});

test('a server that switches protocols, or speaks no TLS, is named for it', async () => {
  const { send, get } = await served((_, out) => out.writeHead(101, { connection: 'upgrade', upgrade: 'x' }).end());
  await expect(send(get)).rejects.toThrow('switched to another protocol');
  await expect(send({ ...get, url: get.url.replace('http', 'https') })).rejects.toThrow('does not speak TLS');
});
