import { once } from 'node:events';
import { createServer, request, type ServerResponse } from 'node:http';
import { connect, createServer as createRawServer } from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { MAX_BODY_BYTES } from '@seamline/protocols/http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CATALOGUE } from '../setup/catalogue.ts';
import { createInjector } from '../testbed/faults/injector.ts';
import { listen } from './listener.ts';
import { createRecorder } from './recorder.ts';
import { openReverseProxies } from './reverse-proxy.ts';
import { createTap } from './tap.ts';

const UCP = { 'ucp-agent': 'profile="https://platform.example/p"' };

/** A recording proxy in front of a server. */
async function proxied(server, ...rules) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const tap = createTap({
    labelOf: CATALOGUE.labeller(),
    clock: () => 0,
    pause: async () => true,
    injector: createInjector([{ id: 'f', summary: '', culprit: 'checkout', rules }], async (_, __, message) => message),
    parties: new Map(),
  });
  const missed = [];
  const recorder = createRecorder({
    tap,
    catalogue: CATALOGUE,
    rules: () => rules,
    onMissed: (why) => missed.push(why),
  });
  const free = await listen();
  free.close();
  const port = Number(new URL(free.url).port);
  const upstream = `http://127.0.0.1:${server.address().port}`;
  const close = await openReverseProxies([{ port, upstream, timeoutMs: 10_000 }], () => recorder);
  onTestFinished(() => {
    close();
    server.close().closeAllConnections?.();
  });
  const call = (headers = UCP, path = '/checkout-sessions') => request(free.url + path, { method: 'POST', headers });
  const answerTo = async (body = '{}', ...rest) => (await once(call(...rest).end(body), 'response'))[0];
  const ended = () => vi.waitFor(() => expect(tap.exchanges.map(({ end }) => end < Infinity)).toEqual([true]));
  return { port, tap, missed, call, answerTo, ended };
}

const IDLE_RULES = [
  [],
  [{ on: { operation: 'cancel_checkout' }, response: [{ status: 500 }] }],
  [{ on: { status: 418 } }],
];

test.each(IDLE_RULES.map((rules) => [rules]))('both ways the bytes are the same, with the rules %j', async (rules) => {
  const asked =
    'POST /a/../checkout-sessions?x=%7e&x=| HTTP/1.1\r\n' +
    'X-One: 1\r\nhOsT: shop.example\r\nUCP-Agent: profile="https://p.example"\r\nx-one: 2\r\nX-Name: J\xf6rg\r\n' +
    'Connection: close\r\nContent-Length: 4\r\n\r\n\xff\x00{}';
  const answered =
    'HTTP/1.1 201 Made It\r\nSet-Cookie: a=1\r\ncontent-LENGTH: 3\r\nSet-Cookie: b=2\r\nConnection: close\r\n\r\n\xfe\r\n';
  let arrived = '';
  const server = createRawServer((socket) =>
    socket.setEncoding('latin1').on('data', (chunk) => {
      arrived += chunk;
      if (arrived.endsWith('{}')) socket.end(answered, 'latin1');
    }),
  );
  const { port, tap } = await proxied(server, ...rules);
  const socket = connect(port, '127.0.0.1');
  socket.write(asked, 'latin1');
  expect([(await buffer(socket)).toString('latin1'), arrived]).toEqual([answered, asked]);
  expect(tap.exchanges).toMatchObject([
    { operation: 'create_checkout', request: { url: 'http://shop.example/a/../checkout-sessions?x=%7e&x=|' } },
  ]);
});

test.each(IDLE_RULES.map((rules) => [rules]))('a stream arrives event by event, with the rules %j', async (rules) => {
  let stream: ServerResponse;
  const server = createServer((_, outgoing) => {
    stream = outgoing.writeHead(200, { 'content-type': 'text/event-stream' });
    stream.flushHeaders();
  });
  const { answerTo, tap, ended } = await proxied(server, ...rules);
  const response = await answerTo('{"jsonrpc":"2.0","id":1,"method":"SendStreamingMessage"}', {}, '/rpc');
  for (const event of ['data: 1\n\n', 'data: 2\n\n']) {
    stream.write(event);
    expect(String((await once(response, 'data'))[0])).toBe(event);
  }
  response.destroy();
  await Promise.all([once(stream, 'close'), ended()]);
  expect(tap.exchanges).toMatchObject([{ to: 'agent', response: { body: 'data: 1\n\ndata: 2\n\n', open: true } }]);
});

test('a request is passed on before it is whole', async () => {
  const server = createServer();
  const { call } = await proxied(server);
  const sending = call().on('error', () => undefined);
  sending.write('{');
  const [incoming] = await once(server, 'request');
  expect(String((await once(incoming, 'data'))[0])).toBe('{');
  sending.destroy();
  await expect(once(incoming, 'end')).rejects.toThrow('aborted');
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', brotliCompressSync],
])('an answer in %s stays so, and is expanded for the trace', async (coding, compress) => {
  const sent = compress('{"id":"å"}');
  const { answerTo, tap } = await proxied(
    createServer((_, out) => out.setHeader('content-encoding', coding).end(sent)),
  );
  expect(await buffer(await answerTo())).toEqual(sent);
  expect(tap.exchanges[0].response.body).toBe('{"id":"å"}');
});

test.each(IDLE_RULES.slice(0, 2).map((rules) => [rules]))('a large request passes, and is counted', async (rules) => {
  const server = createServer(async (incoming, outgoing) => outgoing.end(String((await buffer(incoming)).length)));
  const { answerTo, tap, missed } = await proxied(server, ...rules);
  expect(await text(await answerTo(Buffer.alloc(2 * MAX_BODY_BYTES)))).toBe(String(2 * MAX_BODY_BYTES));
  expect([tap.exchanges, missed]).toEqual([[], [`a request of more than ${MAX_BODY_BYTES} bytes`]]);
});

test('interim answers are passed on, and the final one is recorded', async () => {
  const server = createServer((_, outgoing) => {
    outgoing.writeEarlyHints({ link: '</a.css>; rel=preload' });
    outgoing.writeProcessing();
    outgoing.end('{}');
  });
  const { call, tap, ended } = await proxied(server);
  const interim = [];
  const sent = call().on('information', ({ statusCode, headers }) => interim.push([statusCode, headers.link]));
  expect(await text((await once(sent.end('{}'), 'response'))[0])).toBe('{}');
  await ended();
  expect([...interim, tap.exchanges[0].response.status]).toEqual([
    [103, '</a.css>; rel=preload'],
    [102, undefined],
    200,
  ]);
});

test('a caller that does not read holds the server back', async () => {
  let written = 0;
  const server = createServer(async (_, outgoing) => {
    for (; written < 200; written++) if (!outgoing.write(Buffer.alloc(2 ** 20))) await once(outgoing, 'drain');
  });
  await (await proxied(server)).answerTo();
  await sleep(300);
  expect(written).toBeLessThan(40);
});

test('a caller that hangs up is passed on, and is no failure of the server', async () => {
  const server = createServer();
  const { call, tap, ended } = await proxied(server);
  const sending = call().on('error', () => undefined);
  sending.end('{}');
  const [incoming, outgoing] = await once(server, 'request');
  await text(incoming);
  sending.destroy();
  await Promise.all([once(outgoing, 'close'), ended()]);
  expect(tap.exchanges[0].hungUp).toBe(true);
});

test('a server that hangs up is passed on, and is a failure', async () => {
  const server = createServer((_, outgoing) => outgoing.write('{', () => outgoing.destroy()));
  const { answerTo, tap, ended } = await proxied(server);
  await expect(answerTo().then(text)).rejects.toThrow();
  await ended();
  expect([tap.exchanges[0].hungUp, tap.exchanges[0].failure]).toEqual([
    undefined,
    'closed the connection before the answer was whole',
  ]);
});

test('an upgrade is passed on, and an offer of HTTP/2 is recorded like any request', async () => {
  const server = createServer(async (incoming, outgoing) => outgoing.end(await text(incoming)));
  server.on('upgrade', (_, socket) => {
    socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n');
    socket.pipe(socket);
  });
  const { call, answerTo, tap } = await proxied(server);
  const [, socket] = await once(call({ connection: 'upgrade', upgrade: 'echo' }, '/live').end(), 'upgrade');
  expect(await text(socket.end('hej'))).toContain('hej');
  expect(await text(await answerTo('{"a":1}', { ...UCP, connection: 'upgrade', upgrade: 'h2c' }))).toBe('{"a":1}');
  expect(tap.exchanges).toMatchObject([{ request: { body: '{"a":1}' } }]);
});

test('traffic of another kind stays out of the trace', async () => {
  const { answerTo, tap } = await proxied(createServer((_, outgoing) => outgoing.end('{"cart":1}')));
  for (const path of ['/login', '/carts']) expect(await text(await answerTo('{}', {}, path))).toBe('{"cart":1}');
  expect(tap.exchanges).toEqual([]);
});

test.each([
  [{ request: [{ raise: '$.n', by: 10 }] }, '200 {"n":11}', 1],
  [{ response: [{ raise: '$.n', by: 100 }] }, '200 {"n":101}', 1],
  [{ on: { status: 200 }, answer: { status: 409, body: {} } }, '409 {}', 1],
  [{ network: 'duplicate' }, '200 {"n":1}', 2],
  [{ network: 'lost-answer' }, 'nothing', 1],
  [{ network: 'reset' }, 'nothing', 0],
])('under the rule %j the caller gets %s, and the server %i requests', async (rule, outcome, count) => {
  let served = 0;
  const server = createServer(async (incoming, outgoing) => {
    served += 1;
    outgoing.setHeader('content-encoding', 'gzip').end(gzipSync(await text(incoming)));
  });
  const { port } = await proxied(server, { on: {}, ...rule });
  const got = await fetch(`http://127.0.0.1:${port}/checkout-sessions`, {
    method: 'POST',
    headers: UCP,
    body: '{"n":1}',
  }).then(
    async (response) => `${response.status} ${await response.text()}`,
    () => 'nothing',
  );
  expect([got, served]).toEqual([outcome, count]);
});
