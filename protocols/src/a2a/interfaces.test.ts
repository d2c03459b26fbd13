import { expect, test } from 'vitest';
import { writeCall } from './calls.ts';
import { spokenInterfaces } from './interfaces.ts';

const url = 'https://agent.example/rpc';
const defaultOutputModes = ['image/png'];

test.each([
  [{ url }, defaultOutputModes],
  [{ url, protocolVersion: '0.2.5' }, defaultOutputModes],
  [{ supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '0.2' }] }, defaultOutputModes],
  [{ url, protocolVersion: '0.3.0', preferredTransport: 'JSONRPC' }, undefined],
  [{ url, protocolVersion: '1.0' }, undefined],
  [
    {
      url: 'agent:1',
      protocolVersion: '0.3.0',
      preferredTransport: 'GRPC',
      additionalInterfaces: [{ url, transport: 'JSONRPC' }],
    },
    undefined,
  ],
])('the agent of the card %j gets message/send, accepting %j', (card, acceptedOutputModes) => {
  const [target] = spokenInterfaces({ ...card, defaultOutputModes });
  const request = writeCall(target, 'SendMessage', { message: { role: 'ROLE_USER', parts: [] } }, 1);
  const { method, params } = JSON.parse(request.body);
  expect([request.url, method]).toEqual([url, 'message/send']);
  expect(params.configuration).toEqual({ acceptedOutputModes, blocking: true });
});
