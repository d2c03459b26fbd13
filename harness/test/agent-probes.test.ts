import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';
import { json, serve } from './stand-ins/serve.ts';

const refusal = (code) => ({ error: { code, message: 'No.' } });

/** An agent of 1.0 that finishes each task at once, with an artifact in two chunks, and has the one bug. */
function agentWith(bug) {
  const tasks = new Map();
  const isText = (value) => typeof value === 'string' && value !== '';

  function start({ message, configuration = {}, metadata = {} }) {
    const { messageId, role, parts, taskId, contextId = '' } = message ?? {};
    const length = configuration.historyLength ?? 0;
    const wellFormed =
      isText(messageId) &&
      (role === 'ROLE_USER' || (role === 'ROLE_AGENT' && bug === 'lets a client speak for it')) &&
      Array.isArray(parts) &&
      parts.length > 0 &&
      parts.every((part) => typeof part?.text === 'string' && typeof (part.mediaType ?? '') === 'string') &&
      typeof contextId === 'string' &&
      [configuration, metadata].every((one) => typeof one === 'object') &&
      typeof (configuration.returnImmediately ?? true) === 'boolean' &&
      Number.isInteger(length) &&
      length >= 0;
    if (!wellFormed) return refusal(bug === 'crashes on invalid input' ? -32603 : -32602);
    if (bug === 'crashes on other scripts' && /[^ -~]/.test(contextId)) return refusal(-32603);
    if (bug === 'stores a refused message') tasks.get(taskId)?.history.push(message);
    if (taskId) return refusal(tasks.has(taskId) ? -32004 : -32001);
    if (bug === 'starts no task')
      return { result: { message: { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text: 'Hi' }] } } };
    const parted = [{ text: 'Mugs ' }, { text: 'are in stock.' }].slice(bug === 'stores the last chunk' ? 1 : 0);
    const task = {
      id: randomUUID(),
      contextId: contextId || randomUUID(),
      status: { state: 'TASK_STATE_COMPLETED' },
      artifacts: [{ artifactId: 'a', parts: [{ text: parted.map(({ text }) => text).join('') }] }],
      history: [message],
    };
    tasks.set(task.id, task);
    return { result: { task } };
  }

  function streamed({ id: taskId, contextId, status }) {
    const chunk = (text, append) => ({
      artifactUpdate: { taskId, contextId, append, artifact: { artifactId: 'a', parts: [{ text }] } },
    });
    const task = { id: taskId, contextId, status: { state: 'TASK_STATE_WORKING' } };
    return [
      { task },
      chunk('Mugs ', false),
      chunk('are in stock.', true),
      { statusUpdate: { taskId, contextId, status } },
    ];
  }

  function about(method, { id, historyLength = 9, metadata = {} }) {
    if (!isText(id) || !Number.isInteger(historyLength) || historyLength < 0 || typeof metadata !== 'object')
      return refusal(-32602);
    const task = tasks.get(id);
    if (!task) return refusal(-32001);
    if (method !== 'GetTask') return refusal(method === 'CancelTask' ? -32002 : -32004);
    return { result: { ...task, history: task.history.slice(-historyLength, historyLength ? undefined : 0) } };
  }

  return serve(({ method: verb, path, text, headers }, out) => {
    if (verb === 'GET') return path === '/.well-known/agent-card.json' ? [200, cardAt(headers.host)] : [404, {}];
    const { id = null, method, params } = json(text) ?? {};
    if (typeof method !== 'string' || !params)
      return [200, { jsonrpc: '2.0', id, ...refusal(text.endsWith('}}') ? -32600 : -32700) }];
    if (bug === 'hangs on a fraction' && params.historyLength === 1.5 && method === 'GetTask') return undefined;
    const answer = method.includes('Push')
      ? refusal(-32003)
      : method.startsWith('Send')
        ? start(params)
        : about(method, params);
    if (method !== 'SendStreamingMessage' || answer.error) return [200, { jsonrpc: '2.0', id, ...answer }];
    const events = streamed(answer.result.task).map((result) => JSON.stringify({ jsonrpc: '2.0', id, result }));
    out.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map((one) => `data: ${one}\n\n`).join(''));
  });
}

const cardAt = (host) => ({
  name: 'Mugs',
  description: 'Knows the stock.',
  version: '1',
  supportedInterfaces: [{ url: `http://${host}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  capabilities: { streaming: true },
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['text/plain'],
  skills: [{ id: 's', name: 'Stock', description: 'Says what is in stock.', tags: ['stock'] }],
});

async function probed(bug, probes, config = 'allow: { message: Hello }') {
  const { url, requests } = await agentWith(bug);
  const args = ['check', url, '--as', 'agent', '--json', ...probes.flatMap((one) => ['--probe', `a2a/${one}`])];
  const { runs, obstacle } = JSON.parse((await seamline(args, folderWith({ 'seamline.yaml': config }))).stdout);
  const findings = runs.flatMap((run) => run.findings).filter(({ check }) => !/card|error-details/.test(check));
  const said = requests.flatMap(({ text }) => json(text)?.params?.message?.parts ?? []).map((part) => part?.text);
  return { findings, obstacle, said: [...new Set(said.filter((text) => typeof text === 'string'))].sort() };
}

test('a sound agent has no finding, and hears no words but those that are allowed', async () => {
  const probes = ['message-inputs', 'task-lifecycle', 'streams', 'races'];
  expect(await probed('none', probes)).toEqual({ findings: [], said: ['', 'Hello'] });
});

test('without allow.message the inputs hold no message', async () => {
  expect((await probed('none', ['inputs', 'message-inputs', 'races', 'unknown-tasks'], '{}')).said).toEqual([]);
});

test.each([
  [
    'crashes on invalid input',
    'message-inputs',
    'a2a/parameters-validated',
    'which lacks message. It answered with the error Internal',
  ],
  [
    'crashes on other scripts',
    'message-inputs',
    'a2a/unusual-input-handled',
    'ليلى" as message.contextId. It answered with the error Internal',
  ],
  ['lets a client speak for it', 'message-inputs', 'a2a/agent-role-not-taken', "as the agent's own words"],
  ['stores a refused message', 'task-lifecycle', 'a2a/refusal-changes-nothing', 'and has its message in the history'],
  [
    'stores the last chunk',
    'streams',
    'a2a/stream-matches-task',
    '"Mugs are in stock.", and GetTask shows "are in stock."',
  ],
])('an agent that %s is found out', async (bug, probe, check, words) => {
  const { findings, obstacle } = await probed(bug, [probe]);
  expect(findings).toMatchObject([{ check, message: expect.stringContaining(words) }]);
  expect(obstacle).toBeUndefined();
});

test('an agent that takes any input mode is at fault only if its config says that it does not', async () => {
  const config = 'allow: { message: Hello }\nagent: { refuses: [other-input-modes] }';
  const { findings } = await probed('none', ['message-inputs'], config);
  expect(findings).toMatchObject([{ check: 'a2a/stated-refusal-holds', level: 'warning' }]);
});

test('an agent that looks up a task for a request labelled as text has not refused the label', async () => {
  const { findings } = await probed('starts no task', ['bad-requests'], 'agent: { refuses: [other-content-types] }');
  const stated = findings.filter(({ check }) => check === 'a2a/stated-refusal-holds');
  expect(stated).toMatchObject([{ message: expect.stringContaining('looked up the task of GetTask') }]);
});

test('fuzz shrinks the bug of an agent without a checkout to one generated input', async () => {
  const { url } = await agentWith('crashes on invalid input');
  const levels = 'levels: { a2a/parameters-validated: error, a2a/card-signed: "off" }';
  const folder = folderWith({ 'seamline.yaml': `allow: { message: Hello }\n${levels}` });
  const { code, stdout } = await seamline(['fuzz', '--agent', url, '--seed', '1', '--json'], folder);
  const { findings, steps } = JSON.parse(stdout).runs.at(-1);
  expect(findings.map(({ check }) => check)).toContain('a2a/parameters-validated');
  expect([code, steps.length]).toEqual([1, 2]);
});

test('an agent that leaves an odd request waiting is found out', async () => {
  const { findings } = await probed(
    'hangs on a fraction',
    ['message-inputs'],
    'allow: { message: Hello }\ntimeout: 1500',
  );
  expect(findings).toMatchObject([
    { check: 'a2a/unusual-input-handled', message: expect.stringContaining('unanswered') },
  ]);
});

test('a message that starts no task is named as the reason why tasks are untested', async () => {
  const { url } = await agentWith('starts no task');
  const folder = folderWith({ 'seamline.yaml': 'allow: { message: Hello }' });
  const { stdout } = await seamline(['check', url, '--as', 'agent', '--probe', 'a2a/task-lifecycle'], folder);
  expect(stdout).toContain('started no task. Set allow.message to one that starts a task.');
});

test.each([
  ['Hello', 'Pass --allow-orders.'],
  ['${shop.message}', 'Set allow.message to a harmless one.'],
])('a scenario that says %s is told what would permit that', async (say, advice) => {
  const { url } = await agentWith(undefined);
  const scenario = JSON.stringify({ name: 'Talk', steps: [{ 'a2a.call': 'SendMessage', say }] });
  const { stdout } = await seamline(['run', 'talk.yaml', '--agent', url], folderWith({ 'talk.yaml': scenario }));
  expect(stdout).toContain(advice);
});
