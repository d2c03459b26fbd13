import { expect, test } from 'vitest';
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
