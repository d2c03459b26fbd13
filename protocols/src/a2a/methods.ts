export type Capability = 'streaming' | 'pushNotifications' | 'extendedAgentCard';

export interface MethodSpec {
  /** Its JSON-RPC name in 0.3, if that version has it. */
  legacy?: string;
  /** Under HTTP+JSON. `{name}` in the path stands for that parameter. */
  verb: 'GET' | 'POST' | 'DELETE';
  path: string;
  /** What the card must declare for the method to work. */
  needs?: Capability;
}

const CONFIGS = '/tasks/{taskId}/pushNotificationConfigs';

function push(legacy: string, verb: MethodSpec['verb'], path: string): MethodSpec {
  return { legacy: `tasks/pushNotificationConfig/${legacy}`, verb, path, needs: 'pushNotifications' };
}

const TABLE = {
  SendMessage: { legacy: 'message/send', verb: 'POST', path: '/message:send' },
  SendStreamingMessage: { legacy: 'message/stream', verb: 'POST', path: '/message:stream', needs: 'streaming' },
  CancelTask: { legacy: 'tasks/cancel', verb: 'POST', path: '/tasks/{id}:cancel' },
  SubscribeToTask: { legacy: 'tasks/resubscribe', verb: 'POST', path: '/tasks/{id}:subscribe', needs: 'streaming' },
  CreateTaskPushNotificationConfig: push('set', 'POST', CONFIGS),
  GetTaskPushNotificationConfig: push('get', 'GET', `${CONFIGS}/{id}`),
  ListTaskPushNotificationConfigs: push('list', 'GET', CONFIGS),
  DeleteTaskPushNotificationConfig: push('delete', 'DELETE', `${CONFIGS}/{id}`),
  GetTask: { legacy: 'tasks/get', verb: 'GET', path: '/tasks/{id}' },
  ListTasks: { verb: 'GET', path: '/tasks' },
  GetExtendedAgentCard: {
    legacy: 'agent/getAuthenticatedExtendedCard',
    verb: 'GET',
    path: '/extendedAgentCard',
    needs: 'extendedAgentCard',
  },
} satisfies Record<string, MethodSpec>;

export type Method = keyof typeof TABLE;

/** Every A2A operation, under its name in 1.0 (§5.3). */
export const METHODS: Readonly<Record<Method, MethodSpec>> = TABLE;

export function isMethod(name: unknown): name is Method {
  return typeof name === 'string' && Object.hasOwn(METHODS, name);
}

export const METHOD_NAMES: readonly Method[] = Object.keys(METHODS).filter(isMethod);

export function sendsMessage(method: Method | undefined): boolean {
  return method === 'SendMessage' || method === 'SendStreamingMessage';
}

export function streams(method: Method | undefined): boolean {
  return method !== undefined && METHODS[method].needs === 'streaming';
}
