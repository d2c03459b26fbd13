import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { isTerminal } from '@seamline/protocols/a2a/messages';
import { type Method, sendsMessage } from '@seamline/protocols/a2a/methods';
import { stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { CANCEL_MS } from '../../checks/a2a/stored.ts';
import { credentialOf, sightings, sightingsOf, tasksOf } from '../../checks/readings/a2a/tasks.ts';
import { callAgent, interfacesFor, type Options } from '../steps/a2a.ts';
import { deliberate, headers, input, type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type AgentRequest, AT_ONCE, about, methodsFor, moves, sendInTurn } from './a2a-requests.ts';

const COPIES = 3;
const MOST_PAGES = 10;

const say = z.string().optional().describe('The text of the messages. Without it none is sent');

async function requestsOf(method: Method, options: Options, context: StepContext): Promise<AgentRequest[]> {
  return (await interfacesFor(method, options, context)).map((target) => ({ target, method, options }));
}

export const a2aMethods: StepKind = stepKind(
  {
    'a2a.methods': z.string().describe('Calls every method on this task, at every interface'),
    say,
    headers,
    deliberate,
  },
  async ({ 'a2a.methods': taskId, say: text, ...common }, context) => {
    const groups: AgentRequest[][] = [];
    for (const method of methodsFor(context, text).filter((one) => one !== 'ListTasks')) {
      const requests = await requestsOf(method, { ...about(method, taskId, text), ...common, each: true }, context);
      // Only reads that are open at once can be compared between the bindings.
      groups.push(...(moves(method) ? requests.map((request) => [request]) : [requests]));
    }
    await sendInTurn(groups, context);
    return { value: {} };
  },
);

export const a2aTasks: StepKind = stepKind(
  {
    'a2a.tasks': z
      .enum(['read', 'close'])
      .describe('Reads every task of the run. With close, also cancels the open ones'),
  },
  async (step, context) => {
    const groups: AgentRequest[][] = [];
    const reads = new Map<string, AgentRequest[]>();
    for (const [id, { first, ended }] of tasksOf(context.testbed.trace())) {
      // An agent may show tasks that the run did not start.
      if (!sendsMessage(first.call.method) || sightingsOf(first.call)[0] !== first) continue;
      const authorization = credentialOf(context.testbed.trace(), id);
      const options = { with: { id }, headers: authorization ? { authorization } : undefined };
      const read = await requestsOf('GetTask', options, context);
      groups.push(read);
      reads.set(id, read);
      if (!ended && step['a2a.tasks'] === 'close') groups.push(await requestsOf('CancelTask', options, context));
    }
    await sendInTurn(groups, context);
    const lingering = sightings(context.testbed.trace()).filter(
      ({ call, state }) =>
        call.method === 'CancelTask' &&
        !call.legacy &&
        call.exchange.step === context.testbed.tap.step &&
        !isTerminal(state),
    );
    if (lingering.length > 0) await delay(CANCEL_MS + 50);
    await sendInTurn(
      lingering.map(({ taskId }) => reads.get(taskId) ?? []),
      context,
    );
    return { value: {} };
  },
);

export const a2aRace: StepKind = stepKind(
  {
    'a2a.race': z
      .string()
      .describe(
        'Sends copies of a message at once, and after another with its id. Then races cancellations with a further one',
      ),
  },
  async ({ 'a2a.race': text }, context) => {
    const options = { say: text, with: { message: { messageId: randomUUID() }, configuration: AT_ONCE } };
    const copy = await requestsOf('SendMessage', options, context);
    const twice = { ...options.with, message: { ...options.with.message, parts: [{ text }, { text }] } };
    const other = await requestsOf('SendMessage', { with: twice, deliberate: true }, context);
    await sendInTurn([Array.from({ length: COPIES }, () => copy).flat(), copy, other, copy], context);
    const [taskId] = [...tasksOf(context.testbed.trace()).keys()].slice(-1);
    if (!taskId) return { value: {} };
    const more = await requestsOf('SendMessage', about('SendMessage', taskId, text), context);
    const cancel = await requestsOf('CancelTask', { with: { id: taskId }, each: true }, context);
    await sendInTurn([[...cancel, ...more, ...cancel]], context);
    return { value: {} };
  },
);

export const a2aPages: StepKind = stepKind(
  { 'a2a.pages': input.describe('Calls ListTasks with these parameters at every interface, up to its last page') },
  async ({ 'a2a.pages': params }, context) => {
    for (const target of await interfacesFor('ListTasks', { each: true }, context)) {
      let pageToken: string | undefined;
      for (let page = 0; page === 0 || (pageToken && page < MOST_PAGES); page++) {
        const { value } = await callAgent(target, 'ListTasks', { with: { ...params, pageToken } }, context);
        pageToken = stringAt(value, 'result', 'nextPageToken');
      }
    }
    return { value: {} };
  },
);
