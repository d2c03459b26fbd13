import { expect, test } from 'vitest';
import { readAnswer } from './answers.ts';
import { readCall, writeCall } from './calls.ts';
import { sseData } from './sse.ts';

const INTERFACES = ['JSONRPC', 'HTTP+JSON'].flatMap((binding) =>
  ['1.0', '0.3'].map((version) => ({ url: 'https://agent.example/v1/api/', binding, version })),
);

test.each(INTERFACES)('a message written for $binding $version reads back the same', (target) => {
  const message = { messageId: 'm', role: 'ROLE_USER', taskId: 't', parts: [{ text: 'hi' }, { data: { a: 1 } }] };
  const call = readCall(writeCall(target, 'SendMessage', { message, configuration: { returnImmediately: true } }, 1));
  expect(call).toMatchObject({ binding: target.binding, legacy: target.version === '0.3', method: 'SendMessage' });
  expect(call.params).toEqual({ message, configuration: { returnImmediately: true } });
});

test.each(INTERFACES)('an id with reserved characters survives $binding $version', (target) => {
  const params = { id: 'a/b:cancel?c', historyLength: 0 };
  expect(readCall(writeCall(target, 'GetTask', params, 1))).toMatchObject({ method: 'GetTask', params });
});

test('a tenant goes into the parameters of JSON-RPC, and into the path of HTTP+JSON', () => {
  const [rpc, , rest] = INTERFACES.map((one) => writeCall({ ...one, tenant: 'acme' }, 'GetTask', { id: 't' }, 1));
  expect(JSON.parse(rpc.body).params).toEqual({ tenant: 'acme', id: 't' });
  expect(rest.url).toBe('https://agent.example/v1/api/acme/tasks/t');
});

test('a stream of 0.3 reads as 1.0, up to the error that ends it', () => {
  const call = readCall(writeCall(INTERFACES[1], 'SubscribeToTask', { id: 't' }, 1));
  const update = { kind: 'status-update', taskId: 't', final: false, status: { state: 'input-required' } };
  const body = `data: ${JSON.stringify({ result: update })}\n\nevent: error\ndata: {"error": {"code": -32001}}\n\n`;
  expect(
    readAnswer(call, { status: 200, headers: { 'content-type': 'text/event-stream; charset=utf-8' }, body }),
  ).toEqual({
    results: [
      { path: [0, 'result'], value: { statusUpdate: { taskId: 't', status: { state: 'TASK_STATE_INPUT_REQUIRED' } } } },
    ],
    error: { path: [1, 'error'], name: 'TaskNotFound' },
  });
});

test('events are read through any line ending, comments and ids, and an unfinished one is not', () => {
  expect(sseData('\uFEFF: ping\r\n\r\nid: 1\r\ndata:a\r\ndata: b\r\n\r\n\ndata: c\r\rdata: cut\n')).toEqual([
    'a\nb',
    'c',
  ]);
});
