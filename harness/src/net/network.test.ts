import { once } from 'node:events';
import { createServer } from 'node:http';
import { brotliCompressSync, constants, deflateSync, gzipSync } from 'node:zlib';
import { MAX_BODY_BYTES } from '@seamline/protocols/http';
import { retrying } from '@seamline/protocols/retry';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { readSignature } from '@seamline/protocols/signatures/http-verify';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onward } from './compression.ts';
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

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('a body in %s is read, within the size limit, and is passed on as it came', async (coding, compress) => {
  const bodies = { '/': compress('¥1'), '/big': compress(Buffer.alloc(MAX_BODY_BYTES + 1)), '/empty': '' };
  const { send, get } = await served((asked, out) =>
    out.writeHead(200, { 'content-encoding': coding }).end(bodies[asked.url] ?? 'not compressed at all'),
  );
  const answer = await send(get);
  expect(answer.body).toBe('¥1');
  expect(onward(answer)).toMatchObject({ headers: { 'content-encoding': coding }, body: bodies['/'] });
  expect(onward({ ...answer, body: 'edited' }).headers['content-encoding']).toBeUndefined();
  expect((await send({ ...get, url: `${get.url}empty` })).body).toBe('');
  await expect(send({ ...get, url: `${get.url}big` })).rejects.toThrow('sent more than the limit');
  await expect(send({ ...get, url: `${get.url}plain` })).rejects.toThrow(`sent a body that is not ${coding}`);
});

test('a compressed event stream is read as it comes', async () => {
  const { send, get } = await served((_, out) => {
    out.writeHead(200, { 'content-encoding': 'gzip', 'content-type': 'text/event-stream' });
    out.write(gzipSync('data: 1\n\n', { finishFlush: constants.Z_SYNC_FLUSH }));
  });
  const leaving = new AbortController();
  const answer = await send(get, { signal: leaving.signal, onText: () => leaving.abort() });
  expect(answer).toMatchObject({ body: 'data: 1\n\n', open: true });
});

test('the digest of a compressed answer is held against the bytes that were sent', async () => {
  const key = generateSigningKey();
  const bytes = gzipSync('{}');
  const { send, get } = await served((asked, out) => {
    const signed = { status: 200, headers: { 'content-encoding': 'gzip' }, body: asked.url === '/' ? bytes : '{}' };
    out.writeHead(200, signedHeaders(signed, key)).end(bytes);
  });
  const failure = (answer) => readSignature(answer, { keys: [key.jwk], now: Date.now() }).failure?.reason;
  const answer = await send(get);
  expect(failure(answer)).toBeUndefined();
  expect(failure({ ...answer, body: '[]' })).toBe('the body is not the one that Content-Digest was made from');
  expect(failure(await send({ ...get, url: `${get.url}early` }))).toContain('before the body was compressed');
});

test.each([
  ['GET', {}, 3],
  ['POST', { 'idempotency-key': 'k' }, 3],
  ['POST', {}, 2],
])(
  'a server that drops kept-alive connections answers a %s with %j, after %i requests',
  async (method, headers, count) => {
    const sockets = [];
    const { send, get } = await served(({ socket }, out) => {
      if (sockets.includes(socket)) socket.destroy();
      else out.end('ok');
      sockets.push(socket);
    });
    await send(get);
    expect((await send({ ...get, method, headers })).body).toBe('ok');
    expect(sockets).toHaveLength(count);
  },
);

test('a request that breaks a new connection is not sent again', async () => {
  const handler = vi.fn(({ socket }) => socket.destroy());
  const { send, get } = await served(handler);
  await expect(send({ ...get, method: 'POST' })).rejects.toThrow('closed the connection');
  await expect(send(get)).rejects.toThrow('closed the connection');
  expect(handler).toHaveBeenCalledTimes(2);
});
