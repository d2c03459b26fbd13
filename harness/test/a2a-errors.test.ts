import { expect, test } from 'vitest';
import { runAll } from '../src/run/batch/run-all.ts';
import { filesNamed } from '../src/run/scenario/find.ts';
import { loadScenario } from '../src/run/scenario/load.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';

test.each([
  ['another status and no reason', [{ status: 400 }, { remove: '$.error.details' }]],
  ['the right status and another reason', [{ set: '$.error.details[0].reason', to: 'UNSUPPORTED_OPERATION' }]],
])('a wrong error over HTTP+JSON with %s is one finding', async (_, response) => {
  const rules = [{ envelope: true, on: { operation: 'GetTask', status: 404 }, response }];
  const scenario = loadScenario(filesNamed('conformance/a2a/unknown-tasks')[0], CATALOGUE);
  const { runs } = await runAll([{ scenario, faults: [{ id: 'wrong', culprit: 'agent', rules }], seed: 1 }], {
    catalogue: CATALOGUE,
  });
  expect(runs[0].findings.map(({ check }) => check)).toEqual(['a2a/unknown-task-not-found']);
});

test("a web framework's refusal in place of JSON-RPC's is one warning", async () => {
  const on = { to: 'agent', answerHas: '$[?@.code == -32700]' };
  const rules = [{ envelope: true, on, answer: { status: 400, body: { error: 'Invalid request body' } } }];
  const scenario = loadScenario(filesNamed('conformance/a2a/bad-requests')[0], CATALOGUE);
  const { runs } = await runAll([{ scenario, faults: [{ id: 'wrong', culprit: 'agent', rules }], seed: 1 }], {
    catalogue: CATALOGUE,
  });
  expect(runs[0].findings).toMatchObject([{ check: 'a2a/malformed-request-refused', level: 'warning' }]);
});
