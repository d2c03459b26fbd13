import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';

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
  const userAgents = new Set();
  const server = createServer(async (asked, out) => {
    userAgents.add(asked.headers['user-agent']);
    const call = asked.method === 'POST' && (await json(asked));
    const found = call || asked.url === '/.well-known/agent.json';
    out.writeHead(found ? 200 : 404, { 'content-type': 'application/json' });
    out.end(JSON.stringify(call ? { jsonrpc: '2.0', id: call.id, ...answerTo(call) } : card));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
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
  expect([...userAgents]).toEqual([expect.stringMatching(/^Seamline\/\d/)]);
  expect(new Set(exchanges.map(({ request }) => request.headers['user-agent']))).toEqual(userAgents);
});
