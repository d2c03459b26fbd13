import { randomUUID } from 'node:crypto';
import { writeCall } from '@seamline/protocols/a2a/calls';
import type { SpokenInterface } from '@seamline/protocols/a2a/interfaces';
import { rpcRequest } from '@seamline/protocols/a2a/messages';
import type { Method } from '@seamline/protocols/a2a/methods';
import { LEGACY_VERSION } from '@seamline/protocols/a2a/names';
import { objectAt, parseJson } from '@seamline/protocols/json';
import * as z from 'zod';
import { interfacesFor, type Options } from '../steps/a2a.ts';
import { type StepKind, stepKind } from '../steps/step.ts';
import { type AgentRequest, about, NO_SUCH_ID, sendInTurn } from './a2a-requests.ts';
import { casesOf } from './cases.ts';
import { inputsFor } from './inputs.ts';
import { pick, picked } from './pick.ts';

/** The bodies that break JSON-RPC itself, each with sound parameters. */
function brokenEnvelopes(target: SpokenInterface, method: Method, plain: Options): string[] {
  const sound = { ...objectAt(parseJson(writeCall(target, method, plain.with ?? {}, 0).body)), id: randomUUID() };
  const edited = inputsFor(rpcRequest.omit({ params: true, id: true }), { example: sound, largest: 0 }).map(
    ({ body }) => JSON.stringify({ ...sound, jsonrpc: undefined, method: undefined, ...objectAt(body) }),
  );
  return [JSON.stringify(sound).slice(0, -2), ...edited];
}

/** Requests with sound parameters, and one flaw in what is around them. */
function flawsFor(target: SpokenInterface, method: Method, plain: Options): Options[] {
  const rpc = target.binding === 'JSONRPC';
  // Under HTTP+JSON a read has no body.
  const posted = rpc ? method !== 'CancelTask' : method === 'CancelTask';
  const bodies = !posted || method === 'ListTasks' ? [] : rpc ? brokenEnvelopes(target, method, plain) : ['{', '[]'];
  return [
    ...(method !== 'CancelTask' && target.version !== LEGACY_VERSION ? [{ headers: { 'A2A-Version': '99.0' } }] : []),
    ...bodies.map((text) => ({ text })),
    ...(posted ? [{ headers: { 'Content-Type': 'text/plain' } }] : []),
    ...(method === 'GetTask' ? [{ verb: 'PATCH' }] : []),
  ];
}

export const a2aEnvelopes: StepKind = stepKind(
  {
    'a2a.envelopes': z
      .string()
      .describe(
        'Asks about this task with a flaw in the JSON, the envelope, the version, the label or the HTTP method',
      ),
    pick,
  },
  async ({ 'a2a.envelopes': taskId, pick: place }, context) => {
    const requests: AgentRequest[] = [];
    // A list is the one request that can succeed without a task. Without it, an agent could hide behind TaskNotFound.
    const list: Method[] = taskId === NO_SUCH_ID ? ['ListTasks'] : [];
    for (const method of ['GetTask' as const, ...list, 'CancelTask' as const]) {
      const plain = { ...about(method, taskId, undefined), deliberate: true };
      for (const target of await interfacesFor(method, { each: true }, context))
        requests.push(
          ...flawsFor(target, method, plain).map((flaw) => ({ target, method, options: { ...plain, ...flaw } })),
        );
    }
    const groups = picked(requests, place).map((request) => [request]);
    await sendInTurn(casesOf(groups, context), context);
    return { value: { requests: groups.length } };
  },
);
