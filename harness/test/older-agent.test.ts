import { expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';
import { serve } from './stand-ins/serve.ts';

const TASK = { kind: 'task', id: 't', contextId: 'c', status: { state: 'completed' } };

/** An agent of 0.2.5 that has one finished task, and takes every liberty of its version. */
function answerTo({ method, params }) {
  if (method === 'message/send' && !params.configuration.acceptedOutputModes)
    return { error: { code: -32602, message: 'acceptedOutputModes is required' } };
  if (method === 'message/send' && params.message.taskId === TASK.id)
    return { error: { code: -32602, message: 'Ended' } };
  return /^(message\/send|tasks\/(get|cancel))$/.test(method)
    ? { result: TASK }
    : { error: { code: -32004, message: 'Not supported' } };
}

test('an agent of 0.2.5 is judged by its own version, and each request to it names Seamline', async () => {
  const { url, requests } = await serve(({ method, path, text }) => {
    if (method !== 'POST') return [path === '/.well-known/agent.json' ? 200 : 404, card];
    const call = JSON.parse(text);
    return [200, { jsonrpc: '2.0', id: call.id, ...answerTo(call) }];
  });
  const modes = { defaultInputModes: ['text/plain'], defaultOutputModes: ['text/plain'] };
  const card = {
    name: 'A',
    description: 'B',
    version: '1',
    protocolVersion: '0.2.5',
    url,
    capabilities: {},
    skills: [],
    ...modes,
  };

  const folder = folderWith({ 'seamline.yaml': 'allow: { message: Hello }\n' });
  const args = ['check', url, '--as', 'agent', '--probe', 'a2a/task-lifecycle', '--json'];
  const { exchanges, findings, checks } = JSON.parse((await seamline(args, folder)).stdout).runs.at(-1);
  expect(findings).toEqual([]);
  expect(checks).toContainEqual(expect.objectContaining({ id: 'a2a/ended-task-refuses', status: 'passed' }));
  const userAgents = new Set(requests.map(({ headers }) => headers['user-agent']));
  expect([...userAgents]).toEqual([expect.stringMatching(/^Seamline\/\d/)]);
  expect(new Set(exchanges.map(({ request }) => request.headers['user-agent']))).toEqual(userAgents);
});
