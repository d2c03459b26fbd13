import { expect, test } from 'vitest';
import { bed, sendJson } from './bed.ts';
import { faultOf, plan, played } from './plans.ts';

test.each([
  ['another status and no reason', [{ status: 400 }, { remove: '$.error.details' }]],
  ['the right status and another reason', [{ set: '$.error.details[0].reason', to: 'UNSUPPORTED_OPERATION' }]],
])('a wrong error over HTTP+JSON with %s is one finding', async (_, response) => {
  const rule = { envelope: true, on: { operation: 'GetTask', status: 404 }, response };
  const { findings } = await played(plan('conformance/a2a/unknown-tasks', faultOf('agent', rule)));
  expect(findings.map(({ check }) => check)).toEqual(['a2a/unknown-task-not-found']);
});

test("a web framework's refusal in place of JSON-RPC's is one warning", async () => {
  const on = { to: 'agent', answerHas: '$[?@.code == -32700]' };
  const rule = { envelope: true, on, answer: { status: 400, body: { error: 'Invalid request body' } } };
  const { findings } = await played(plan('conformance/a2a/bad-requests', faultOf('agent', rule)));
  expect(findings).toMatchObject([{ check: 'a2a/malformed-request-refused', level: 'warning' }]);
});

test.each([
  ['a used messageId is its choice', 'm-1', []],
  ['a new messageId is a finding', 'm-2', ['a2a/sound-request-served']],
])("an agent's refusal of a message with %s", async (_, second, blamed) => {
  const rule = {
    on: { operation: 'SendMessage', nth: 2 },
    request: [{ set: '$.params.message.messageId', to: 'm-1' }],
  };
  const { testbed, judged } = await bed({ faults: [faultOf('agent', rule)] });
  await fetch(`${testbed.urls.agent}/.well-known/agent-card.json`);
  const send = (messageId, text) => {
    const params = { message: { messageId, role: 'ROLE_USER', parts: [{ text }] } };
    const body = { jsonrpc: '2.0', id: 1, method: 'SendMessage', params };
    return sendJson(`${testbed.urls.agent}/a2a`, body, { 'a2a-version': '1.0' });
  };
  await send('m-1', 'do you sell mugs?');
  expect((await send(second, 'do you sell tea?')).body.error.code).toBe(-32602);
  const { findings } = await judged();
  expect(findings.filter(({ culprit }) => culprit === 'agent').map(({ check }) => check)).toEqual(blamed);
});
