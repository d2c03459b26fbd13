import { type AgentInterface, declaredExtensions, declares, interfacesOf } from '@seamline/protocols/a2a/interfaces';
import { METHODS, sendsMessage } from '@seamline/protocols/a2a/methods';
import { A2A_VERSION, LEGACY_VERSION, requestedExtensions } from '@seamline/protocols/a2a/names';
import { at, listAt, stringAt, walk } from '@seamline/protocols/json';
import { quoted } from '../../core/check/check.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { type A2aCall, cardFor, servedCalls } from '../readings/a2a/calls.ts';
import { pushConfigs } from '../readings/a2a/pushes.ts';
import { creatorOf, endBefore, isRepeat, tasksOf } from '../readings/a2a/tasks.ts';
import { dotted } from '../schemas/conforms.ts';
import { isStranger } from './callers.ts';
import type { Ground } from './ground.ts';
import { envelopeFlaw, paramsFlaw } from './invalid.ts';

type Finder = (call: A2aCall, trace: Trace) => Ground | false | undefined;

/** The entries of the card that a call went to, whatever their version. */
export function interfacesAt(trace: Trace, call: A2aCall): AgentInterface[] {
  const bare = (url: string): string => (URL.parse(url)?.href ?? url).replace(/\/?(\?.*)?$/s, '');
  const called = bare(call.exchange.request.url);
  return interfacesOf(cardFor(trace, call)).filter(
    ({ url, binding }) =>
      binding === call.binding && (binding === 'JSONRPC' ? called === bare(url) : called.startsWith(`${bare(url)}/`)),
  );
}

function versionsAt(trace: Trace, call: A2aCall): string[] {
  return interfacesAt(trace, call).map(({ version }) => version);
}

/** The type of a part of a message that is none of the card's input modes. */
export function undeclaredType(trace: Trace, call: A2aCall): string | undefined {
  const card = cardFor(trace, call);
  const modes = [listAt(card, 'defaultInputModes'), ...listAt(card, 'skills').map((one) => listAt(one, 'inputModes'))];
  return listAt(call.params, 'message', 'parts')
    .flatMap((part) => stringAt(part, 'mediaType') || [])
    .find((type) => !modes.flat().includes(type));
}

const FINDERS = {
  malformed: envelopeFlaw,

  version(call, trace) {
    const offered = versionsAt(trace, call);
    // An interface of 0.3 alone knows no version header, and many serve 0.3 without listing it.
    const unknown = offered.includes(A2A_VERSION) && ![...offered, LEGACY_VERSION].includes(call.version);
    return unknown && { flaw: `asks for version ${quoted(call.version)}`, errors: ['VersionNotSupported'] };
  },

  patch({ exchange, version }) {
    const stated = exchange.request.headers['a2a-version'] || version;
    return stated !== version && { flaw: 'has a patch number', errors: ['VersionNotSupported'], optional: true };
  },

  versionless(call, trace) {
    const mixed = call.method && !call.legacy && call.version === LEGACY_VERSION;
    return (
      mixed &&
      versionsAt(trace, call).includes(A2A_VERSION) && {
        flaw: 'is written as 1.0, while its A2A-Version header is missing or says 0.3',
        errors: [],
      }
    );
  },

  capability(call, trace) {
    const [needs, card] = [call.method && METHODS[call.method].needs, cardFor(trace, call)];
    if (!needs || card === undefined || declares(card, needs)) return undefined;
    const error = needs === 'pushNotifications' ? 'PushNotificationNotSupported' : 'UnsupportedOperation';
    return {
      flaw: `needs ${needs}, a capability that its card does not declare`,
      errors: call.legacy ? [] : [error],
      optional: call.legacy,
    };
  },

  extension(call, trace) {
    const asked = requestedExtensions(call.exchange.request.headers);
    const missing = declaredExtensions(cardFor(trace, call), 'required').find((uri) => !asked.includes(uri));
    if (!missing) return undefined;
    const optional = call.legacy || !sendsMessage(call.method);
    return {
      flaw: `does not request the required extension ${quoted(missing)}`,
      errors: call.legacy ? [] : ['ExtensionSupportRequired'],
      optional,
    };
  },

  params: paramsFlaw,

  unknown({ taskId, exchange, legacy, method }, trace) {
    const first = tasksOf(trace).get(taskId ?? '')?.first.call;
    const existed = first && first.exchange.start < exchange.start && !(first.exchange.deliberate && first.taskId);
    const madeUp = taskId !== undefined && exchange.deliberate && !existed;
    // Before 1.0 nothing forbids an agent to start a task for such a message.
    const optional = legacy && sendsMessage(method);
    return madeUp && { flaw: 'names a task that does not exist', errors: ['TaskNotFound'], optional };
  },

  config({ method, exchange, taskId, params, legacy }, trace) {
    if (method !== 'GetTaskPushNotificationConfig' || !exchange.deliberate || !creatorOf(trace, taskId))
      return undefined;
    const id = at(params, 'id');
    // One that came with a message has an id that the trace does not show.
    const known = pushConfigs(trace).some((one) => one.taskId === taskId && (one.id ?? id) === id);
    const errors = legacy ? [] : (['TaskNotFound'] as const);
    return !known && { flaw: 'names a push configuration that does not exist', errors, optional: legacy };
  },

  media(call, trace) {
    const odd = (call.exchange.deliberate || call.error) && undeclaredType(trace, call);
    // An agent may take more than it declares.
    return (
      !!odd && { flaw: `has a part of the type ${quoted(odd)}`, errors: ['ContentTypeNotSupported'], optional: true }
    );
  },

  /** No rule says what an agent does with it, as long as its history does not show the words as its own. */
  role: ({ params }) =>
    at(params, 'message', 'role') === 'ROLE_AGENT' && {
      flaw: "is in the agent's role",
      member: 'message.role',
      errors: [],
      optional: true,
    },

  stranger: (call, trace) =>
    isStranger(trace, call, call.taskId) && { flaw: "names another caller's task", errors: ['TaskNotFound'] },

  context(call, trace) {
    const stated = stringAt(call.params, 'message', 'contextId');
    const actual = tasksOf(trace).get(call.taskId ?? '')?.first.contextId;
    const conflict = Boolean(stated && actual) && stated !== actual;
    return (
      conflict && { flaw: 'has a contextId other than that of the task it names', errors: [], optional: call.legacy }
    );
  },

  ended(call, trace) {
    const { method, taskId, legacy } = call;
    const state = endBefore(trace, taskId, call)?.state;
    if (!state || isRepeat(trace, call)) return undefined;
    const flaw = `names a task that has ended as ${state}`;
    // An agent may forget a task that has ended, and cancelling is idempotent (§3.3.1).
    if (method === 'CancelTask') {
      // Before 1.0 a cancellation is an attempt, and may be answered with the task as it still is (0.2.5, §7.4).
      const unchanged = legacy && stringAt(call.results[0]?.read, 'status', 'state') === state;
      const optional = unchanged || state === 'TASK_STATE_CANCELED';
      return { flaw, errors: ['TaskNotCancelable', 'TaskNotFound'], optional };
    }
    if (!sendsMessage(method) && method !== 'SubscribeToTask') return undefined;
    return {
      flaw,
      errors: legacy ? [] : ['UnsupportedOperation', 'TaskNotFound'],
      optional: legacy && !sendsMessage(method),
    };
  },

  /** The schema allows it, and an agent may have rules of its own for ids, tokens, webhooks and words. */
  unusual({ exchange, error, params, legacy }) {
    let found: Ground | undefined;
    if (!exchange.deliberate || !error) return undefined;
    walk(params, (value, path) => {
      const odd =
        typeof value === 'string' ? /^$|[^ -~]/.test(value) : legacy && typeof value === 'number' && value < 0;
      const member = dotted(path);
      if (odd || (!found && member === 'url'))
        found = { flaw: `has ${quoted(value)} as ${member}`, member, errors: ['InvalidParams'], optional: true };
    });
    return found;
  },
} satisfies Record<string, Finder>;

export type GroundName = keyof typeof FINDERS;
export type Grounds = (Ground & { name: string })[];

/** Every reason to refuse each served call, the most basic first. */
export const groundsOf = view(
  (trace: Trace): Map<A2aCall, Grounds> =>
    new Map(
      servedCalls(trace).map((call) => [
        call,
        Object.entries<Finder>(FINDERS).flatMap(([name, find]) => {
          const ground = find(call, trace);
          return ground ? [{ ...ground, name }] : [];
        }),
      ]),
    ),
);

/** The served calls that an agent has no reason to refuse, as far as the trace shows. */
export const soundCalls = view((trace: Trace): A2aCall[] =>
  [...groundsOf(trace)].flatMap(([call, grounds]) => (grounds.length === 0 ? call : [])),
);
