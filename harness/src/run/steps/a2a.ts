import { randomUUID } from 'node:crypto';
import { eventFromLegacy } from '@seamline/protocols/a2a/from-legacy';
import { declaredExtensions, type SpokenInterface, spokenInterfaces } from '@seamline/protocols/a2a/interfaces';
import { isTerminal } from '@seamline/protocols/a2a/messages';
import { METHOD_NAMES, METHODS, type Method, sendsMessage, streams } from '@seamline/protocols/a2a/methods';
import { A2A_VERSION, BINDINGS, LEGACY_VERSION } from '@seamline/protocols/a2a/names';
import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import { at, type JsonObject, objectAt, stringAt } from '@seamline/protocols/json';
import { isUcpExtension, ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import * as z from 'zod';
import { a2aRequest, answerTo } from '../../assistant/channels/a2a-client.ts';
import { type OpenStream, openStream } from '../../assistant/channels/a2a-stream.ts';
import { withHeaders } from '../../assistant/channels/channel.ts';
import { PUSH } from '../../checks/readings/a2a/calls.ts';
import { type Push, pushConfigs, pushes } from '../../checks/readings/a2a/pushes.ts';
import { until } from '../../core/deadline.ts';
import { view } from '../../core/trace/trace.ts';
import { webhookAt } from '../../testbed/platform/push-receiver.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import {
  confirm,
  deliberate,
  headers,
  input,
  type StepContext,
  type StepKind,
  type StepResult,
  stepKind,
} from './step.ts';

/** How long a step listens to a stream, or waits for a notification. */
const PATIENCE_MS = 2000;

const options = z.object({
  with: input.optional().describe('The parameters, as A2A 1.0 writes them'),
  confirm: confirm.describe(
    'With this message the buyer answers whether to pay for the checkout that the agent last showed',
  ),
  say: z.string().optional().describe('The text of a new message'),
  webhook: z.string().optional().describe("Registers the assistant's webhook of this name"),
  over: z.enum(BINDINGS).optional().describe('Only an interface with this binding'),
  version: z.enum([A2A_VERSION, LEGACY_VERSION]).optional().describe('Only an interface of this version'),
  each: z.boolean().optional().describe('Calls every such interface, and not only the first'),
  extensions: z
    .array(z.string())
    .optional()
    .describe('Extensions to request too; "declared" stands for all of the card'),
  stream: z
    .enum(['background', 'leave'])
    .optional()
    .describe('After the first event, keeps the stream open in the background, or leaves it'),
  headers,
  text: z.string().optional().describe('The body as it goes over the wire, in place of the proper one'),
  deliberate,
});
/** `exact` holds the whole parameters, to which nothing is added. `verb` replaces the HTTP method. */
export type Options = z.output<typeof options> & { exact?: JsonObject; verb?: string };

const backgroundStreams = view((_: StepContext): OpenStream[] => []);

export function paramsOf(method: Method, step: Options, assistantUrl: string, ids?: object): JsonObject {
  const webhook = step.webhook && webhookAt(assistantUrl, step.webhook);
  if (!sendsMessage(method)) return { ...webhook, ...step.with };
  const parts = step.say === undefined ? [] : [{ text: step.say }];
  const message = { messageId: randomUUID(), role: 'ROLE_USER', ...ids, parts, ...objectAt(step.with, 'message') };
  const configuration = { ...objectAt(step.with, 'configuration'), taskPushNotificationConfig: webhook };
  return { ...step.with, message, ...(webhook && { configuration }) };
}

function suits({ binding, version }: SpokenInterface, method: Method, step: Options): boolean {
  // Under HTTP+JSON, 0.3 describes push configurations in two ways that do not agree.
  const inLegacy = METHODS[method].legacy && (binding === 'JSONRPC' || !(method.includes('Push') || step.webhook));
  const wanted = (step.over ?? binding) === binding && (step.version ?? version) === version;
  return wanted && (version !== LEGACY_VERSION || Boolean(inLegacy));
}

/** The interfaces of the card at which a step can call a method. */
export async function interfacesFor(
  method: Method,
  step: Options,
  { assistant }: StepContext,
): Promise<SpokenInterface[]> {
  const spoken = spokenInterfaces(await assistant.discovery.card());
  if (spoken.length === 0) throw new NotPermitted('The card offers neither JSON-RPC nor HTTP+JSON in A2A 1.0 or 0.3.');
  return spoken.filter((one) => suits(one, method, step)).slice(0, step.each ? 8 : 1);
}

function resultOf(request: HttpRequest, response: HttpResponse): StepResult {
  const { results, error } = answerTo(request, response);
  const events = results.map(({ value }) => value);
  const [result] = events;
  const tasks = events.flatMap((one) => at(one, 'task') ?? at(one, 'statusUpdate') ?? (at(one, 'status') ? one : []));
  const task = tasks[0] && {
    id: at(tasks[0], 'id'),
    contextId: at(tasks[0], 'contextId'),
    state: stringAt(tasks.at(-1), 'status', 'state'),
  };
  return { value: { status: response.status, error: error && (error.name ?? 'Unnamed'), result, events, task } };
}

/** `agent.send` goes on with the context, the task and the checkout that a message has led to. */
function follow({ assistant }: StepContext, request: HttpRequest, response: HttpResponse): void {
  for (const { value } of answerTo(request, response).results)
    assistant.adopt(assistant.conversation.hear(value, request.headers.authorization).checkout);
}

export async function callAgent(
  target: SpokenInterface,
  method: Method,
  step: Options,
  context: StepContext,
): Promise<StepResult> {
  const { testbed, assistant } = context;
  const card = await assistant.discovery.card();
  const declared = declaredExtensions(card).filter((uri) => !isUcpExtension(uri));
  const ucp = stringAt(ucpExtensionIn(card, UCP_VERSION)?.value, 'uri');
  const extensions = new Set([
    ...declaredExtensions(card, 'required'),
    ...(ucp ? [ucp] : []),
    ...(step.extensions ?? []).flatMap((uri) => (uri === 'declared' ? declared : uri)),
  ]);
  const credential = await assistant.accounts.headers();
  const { conversation } = assistant;
  // An answer belongs to the task that asked for it.
  const ids = step.confirm && conversation.idsFor(stringAt(conversation.checkout, 'id'), credential.authorization);
  const params = step.exact ?? paramsOf(method, step, testbed.urls.assistant, ids);
  const proper = a2aRequest(
    { ...testbed, profile: assistant.profile },
    { target, method, params, extensions: [...extensions] },
  );
  const headers = withHeaders({ ...proper.headers, ...credential }, step);
  const request = { ...proper, method: step.verb ?? proper.method, headers, body: step.text ?? proper.body };
  const route = { from: 'assistant', to: 'agent', deliberate: step.deliberate } as const;
  const heard = (response: HttpResponse): StepResult => {
    if (sendsMessage(method) && !step.deliberate && !step.each) follow(context, request, response);
    return resultOf(proper, response);
  };
  if (!streams(method)) return heard(await testbed.send(route, request));

  const stream = openStream(testbed.tap, route, request, testbed.timeoutMs);
  if (!step.stream) return heard(await stream.finish(PATIENCE_MS));
  if (step.stream === 'leave') return resultOf(proper, await stream.leave());
  await stream.begun;
  backgroundStreams(context).push(stream);
  return { value: {} };
}

export const a2aCall: StepKind = stepKind(
  {
    'a2a.call': z
      .enum(METHOD_NAMES)
      .describe(
        'Calls a method of the agent. The result is {status, error, result, events, task}. `error` is a name, such as TaskNotFound, and `task` is {id, contextId, state}',
      ),
    ...options.shape,
  },
  async (step, context) => {
    const method = step['a2a.call'];
    const targets = await interfacesFor(method, step, context);
    if (targets.length === 0 && !step.each) throw new NotPermitted(`No interface of the card suits this ${method}.`);
    if (step.confirm) await context.assistant.decide(step.confirm === 'approve');
    const calls = targets.map((target) => callAgent(target, method, step, context));
    // One interface that is down does not keep the others from being tested.
    const settled = await Promise.allSettled(calls);
    return settled.find((one) => one.status === 'fulfilled')?.value ?? calls[0] ?? { value: {} };
  },
);

function endsTask({ payload }: Push): boolean {
  const [subject] = Object.values(eventFromLegacy(payload.value));
  return isTerminal(at(subject, 'status', 'state'));
}

export const a2aAwait: StepKind = stepKind(
  {
    'a2a.await': z
      .enum(['streams', 'push'])
      .describe('Waits up to two seconds for the background streams to end, or for a webhook to hear that a task has'),
    webhook: z
      .string()
      .optional()
      .describe('The webhook that is to be notified. Without it, all that the agent has accepted'),
  },
  async (step, context) => {
    if (step['a2a.await'] === 'streams') {
      const open = backgroundStreams(context).splice(0);
      const answers = await Promise.all(open.map((stream) => stream.finish(PATIENCE_MS)));
      return { value: { open: answers.filter((answer) => answer.open).length } };
    }
    const { tap, urls, trace } = context.testbed;
    const { url } = webhookAt(urls.assistant, step.webhook ?? '');
    const accepted = pushConfigs(trace()).filter((one) => !one.deletion && one.url.startsWith(url));
    const ours = (): Push[] => pushes(trace()).filter((one) => one.url.startsWith(url));
    function isDone(): boolean {
      if (tap.exchanges.some(({ operation, end }) => operation === PUSH && end === Infinity)) return false;
      const last = ours().filter(endsTask);
      return accepted.every((webhook) => last.some((one) => one.url === webhook.url));
    }
    await until(isDone, PATIENCE_MS + 50);
    return { value: { received: ours().length > 0 } };
  },
);
