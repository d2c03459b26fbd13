import * as z from 'zod';
import { agentCard } from './card.ts';
import { exactlyOne, message, metadata, pushConfig, streamResponse, task, taskState } from './messages.ts';
import type { Method } from './methods.ts';

const text = z.string().optional();
const id = z.string().min(1);
const historyLength = z.int().min(0).optional();
const request = z.object({ tenant: text });

const configuration = z.object({
  acceptedOutputModes: z.array(z.string()).optional(),
  taskPushNotificationConfig: pushConfig.optional(),
  historyLength,
  returnImmediately: z.boolean().optional(),
});

const send = request.extend({ message, configuration: configuration.optional(), metadata });
const oneConfig = request.extend({ taskId: id, id });

const SHAPES = {
  SendMessage: send,
  SendStreamingMessage: send,
  GetTask: request.extend({ id, historyLength }),
  ListTasks: request.extend({
    contextId: text,
    status: taskState.optional(),
    pageSize: z.int().min(1).max(100).optional(),
    pageToken: text,
    historyLength,
    statusTimestampAfter: z.iso.datetime({ offset: true }).optional(),
    includeArtifacts: z.boolean().optional(),
  }),
  CancelTask: request.extend({ id, metadata }),
  SubscribeToTask: request.extend({ id }),
  CreateTaskPushNotificationConfig: pushConfig.extend({ taskId: id }),
  GetTaskPushNotificationConfig: oneConfig,
  ListTaskPushNotificationConfigs: request.extend({ taskId: id, pageSize: z.int().optional(), pageToken: text }),
  DeleteTaskPushNotificationConfig: oneConfig,
  GetExtendedAgentCard: request,
} satisfies Record<Method, z.ZodType>;

type ParamsByMethod = { [Name in Method]: z.infer<(typeof SHAPES)[Name]> };
export type Params<Name extends Method> = ParamsByMethod[Name];

/** The parameters of each method in 1.0, wherever a binding puts them. */
export const PARAMS: { [Name in Method]: z.ZodType<Params<Name>> } = SHAPES;

/** The result of each method in 1.0. That of a stream is one event. */
export const RESULTS: Readonly<Record<Method, z.ZodType>> = {
  SendMessage: z.object({ task, message }).partial().check(exactlyOne('task', 'message')),
  SendStreamingMessage: streamResponse,
  GetTask: task,
  // All four are required, but ProtoJSON leaves out a default, and an empty list is one.
  ListTasks: z
    .object({ tasks: z.array(task), nextPageToken: z.string(), pageSize: z.int(), totalSize: z.int() })
    .partial(),
  CancelTask: task,
  SubscribeToTask: streamResponse,
  CreateTaskPushNotificationConfig: pushConfig,
  GetTaskPushNotificationConfig: pushConfig,
  ListTaskPushNotificationConfigs: z.object({ configs: z.array(pushConfig).optional(), nextPageToken: text }),
  DeleteTaskPushNotificationConfig: z.unknown(),
  GetExtendedAgentCard: agentCard,
};
