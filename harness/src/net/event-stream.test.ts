import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEventStream } from './event-stream.ts';

const HEAD = { status: 200, headers: { 'content-type': 'text/event-stream' } };
const post = (path, body) => ({
  method: 'POST',
  url: `https://shop.example${path}`,
  headers: {},
  body: JSON.stringify(body),
});
const rpc = (method) => post('/rpc', { jsonrpc: '2.0', id: 7, method });
const event = (data, eol = '\n') => `data: ${JSON.stringify(data)}${eol}${eol}`;
const ANSWER = { jsonrpc: '2.0', id: 7, result: { title: 'Tetsubin 鉄瓶' } };

/** Reads chunks that come one by one, from a stream that is then left open. */
function read(request, pieces, end = false) {
  const chunks = new PassThrough({ objectMode: true });
  for (const piece of pieces) chunks.write(Buffer.from(piece));
  return readEventStream(request, HEAD, end ? chunks.end() : chunks);
}

test('a request is answered by the response with its id, however the stream is cut up and ends its lines', async () => {
  const others = [{ method: 'notifications/progress' }, { id: 7, method: 'ping' }, { id: '7', result: {} }];
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('\n', '\r\n', '\r'), fc.integer({ min: 1, max: 60 }), async (eol, size) => {
      const text = [...others, ANSWER].map((one) => event(one, eol)).join('');
      const bytes = Buffer.from(text);
      const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
        bytes.subarray(n * size, (n + 1) * size),
      );
      const { body, open } = await read(rpc('tools/call'), pieces);
      expect([body.trimEnd(), open]).toEqual([text.trimEnd(), undefined]);
    }),
    { seed: 1 },
  );
});

test.each([
  ['SendMessage', rpc('SendMessage'), 1],
  ['tasks/get', rpc('tasks/get'), 1],
  ['message:send', post('/message:send', {}), 1],
  ['SendStreamingMessage', rpc('SendStreamingMessage'), 2],
  ['message/stream', rpc('message/stream'), 2],
  ['message:stream', post('/message:stream', {}), 2],
])("A2A's %s is read to its first event only if it does not stream", async (_, request, count) => {
  const { body } = await read(request, [event(ANSWER), event(ANSWER)], true);
  expect(body).toBe(event(ANSWER).repeat(count));
});

test('a stream that breaks before its answer is a failure', async () => {
  const chunks = new PassThrough();
  const reading = readEventStream(rpc('tools/call'), HEAD, chunks);
  chunks.destroy(new Error('aborted'));
  await expect(reading).rejects.toThrow('aborted');
});
