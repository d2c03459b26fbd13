import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';
import { json, serve } from './stand-ins/serve.ts';

const refusal = (code) => ({ error: { code, message: 'No.' } });

const cardAt = (host) => ({
  name: 'Adviser',
  description: 'Asks back.',
  version: '1',
  supportedInterfaces: [{ url: `http://${host}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  capabilities: {},
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['text/plain'],
  skills: [{ id: 's', name: 'Advice', description: 'Asks back.', tags: ['advice'] }],
  securitySchemes: { token: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
  securityRequirements: [{ schemes: { token: { list: [] } } }],
});

/** An agent without a business, whose callers have tokens. It answers each message with a question, and has the one bug. */
function adviser(bug) {
  const stored = [];
  let ticks = 0;
  const status = (state) => ({ state: `TASK_STATE_${state}`, timestamp: new Date(1000 * ticks++).toISOString() });

  function list({ contextId, status: state, pageSize = 50, pageToken }, caller) {
    const fits = ({ task }) => task.contextId === contextId && (!state || task.status.state === state);
    const own = stored.filter((one) => one.caller === caller && fits(one)).map(({ task }) => task);
    if (bug === 'sorts by creation') own.reverse();
    else own.sort((a, b) => b.status.timestamp.localeCompare(a.status.timestamp));
    const end = Number(pageToken ?? 0) + pageSize;
    const totalSize = bug === "counts others' tasks" ? stored.filter(fits).length : own.length;
    return { tasks: own.slice(end - pageSize, end), pageSize, totalSize, nextPageToken: own[end] ? `${end}` : '' };
  }

  function answer(method, params, caller) {
    if (method.includes('Push')) return refusal(-32003);
    if (method === 'ListTasks') return { result: list(params, caller) };
    if (!['SendMessage', 'GetTask', 'CancelTask'].includes(method)) return refusal(-32004);
    const { message, historyLength = 99 } = params;
    const id = params.id ?? message.taskId ?? randomUUID();
    if (message && !message.taskId)
      stored.push({ caller, task: { id, contextId: message.contextId ?? randomUUID(), history: [] } });
    const { task } = stored.find((one) => one.task.id === id && (one.caller === caller || bug === 'serves all')) ?? {};
    if (!task) return refusal(-32001);
    if (method === 'GetTask') {
      const from = bug === 'keeps the oldest' ? 0 : Math.max(0, task.history.length - historyLength);
      return { result: { ...task, history: task.history.slice(from, from + historyLength) } };
    }
    if ((message?.contextId ?? task.contextId) !== task.contextId) return refusal(-32602);
    if (task.status?.state === 'TASK_STATE_CANCELED') return refusal(message ? -32004 : -32002);
    task.status = status(message ? 'INPUT_REQUIRED' : 'CANCELED');
    if (message) task.history.push(message, { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text: 'Why?' }] });
    return { result: message ? { task } : task };
  }

  return serve(({ method: verb, path, text, headers }) => {
    if (verb === 'GET') return path === '/.well-known/agent-card.json' ? [200, cardAt(headers.host)] : [404, {}];
    if (!/^Bearer token-of-/.test(headers.authorization ?? '')) return [401, {}];
    const { id, method, params } = json(text);
    return [200, { jsonrpc: '2.0', id, ...answer(method, params, headers.authorization) }];
  });
}

const CONFIG = {
  allow: { message: 'Hello' },
  headers: { agent: { Authorization: 'Bearer token-of-ann' } },
  buyers: [{ token: 'token-of-ann' }, { token: 'token-of-bob' }],
};

async function runsOf(bug, probes) {
  const { url } = await adviser(bug);
  const folder = folderWith({ 'seamline.yaml': JSON.stringify({ ...CONFIG, targets: { agent: url } }) });
  const { stdout } = await seamline(['check', '--json', ...probes.flatMap((one) => ['--probe', `a2a/${one}`])], folder);
  return JSON.parse(stdout).runs;
}

test.each([
  ['none', []],
  ['serves all', ['a2a/task-isolated']],
  ["counts others' tasks", ['a2a/list-counted']],
  ['sorts by creation', ['a2a/list-ordered']],
  ['keeps the oldest', ['a2a/history-length']],
])('an agent without a business, with the bug "%s", fails %j', async (bug, expected) => {
  const runs = await runsOf(bug, ['isolation', 'conversation', 'task-lifecycle']);
  const checks = runs.flatMap(({ findings }) => findings.map(({ check }) => check));
  expect(runs).toHaveLength(3);
  expect([...new Set(checks)].filter((check) => !/card|error-details/.test(check))).toEqual(expected);
});

test("an agent that serves the config's token, and no guest, enforces its credentials", async () => {
  const [{ checks }] = await runsOf('none', ['anonymous']);
  expect(checks.find(({ id }) => id === 'a2a/credentials-enforced').status).toBe('passed');
});
