import * as z from 'zod';
import * as current from './messages.ts';
import type { Method } from './methods.ts';

const { exactlyOne, metadata } = current;
const text = z.string().optional();
const strings = z.array(z.string());
const flag = z.boolean().optional();

const file = z.object({ bytes: text, uri: text, mimeType: text, name: text }).check(exactlyOne('bytes', 'uri'));
const parts = z.array(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('text'), text: z.string(), metadata }),
    z.object({ kind: z.literal('data'), data: z.looseObject({}), metadata }),
    z.object({ kind: z.literal('file'), file, metadata }),
  ]),
);

const message = current.message.extend({ kind: z.literal('message'), role: z.enum(['user', 'agent']), parts });
const artifact = current.artifact.extend({ parts });
const status = current.status.extend({
  state: z.enum([
    'submitted',
    'working',
    'input-required',
    'auth-required',
    'completed',
    'failed',
    'canceled',
    'rejected',
    'unknown',
  ]),
  message: message.optional(),
});

export const legacyTask = current.task.extend({
  kind: z.literal('task'),
  contextId: z.string(),
  status,
  artifacts: z.array(artifact).optional(),
  history: z.array(message).optional(),
});

const event = z.discriminatedUnion('kind', [
  legacyTask,
  message,
  current.statusUpdate.extend({ kind: z.literal('status-update'), status, final: z.boolean() }),
  current.artifactUpdate.extend({ kind: z.literal('artifact-update'), artifact }),
]);

const webhook = z.object({
  url: z.string(),
  id: text,
  token: text,
  authentication: z.object({ schemes: strings, credentials: text }).optional(),
});
const config = z.object({ taskId: z.string(), pushNotificationConfig: webhook });
const byId = z.object({ id: z.string(), metadata });
const historyLength = z.int().optional();

const send = z.object({
  // The examples of 0.3 leave out the kind of a message that is sent, though its schema requires it.
  message: message.partial({ kind: true }),
  configuration: z
    .object({
      acceptedOutputModes: strings.optional(),
      blocking: flag,
      historyLength,
      pushNotificationConfig: webhook.optional(),
    })
    .optional(),
  metadata,
});

export const legacyCard = z.object({
  name: z.string(),
  description: z.string(),
  version: z.string(),
  url: z.string(),
  protocolVersion: z.string(),
  preferredTransport: text,
  additionalInterfaces: z.array(z.object({ url: z.string(), transport: z.string() })).optional(),
  provider: z.object({ organization: z.string(), url: z.string() }).optional(),
  capabilities: z.object({
    streaming: flag,
    pushNotifications: flag,
    extensions: z.array(z.object({ uri: z.string(), required: flag })).optional(),
  }),
  securitySchemes: z
    .record(z.string(), z.object({ type: z.enum(['apiKey', 'http', 'oauth2', 'openIdConnect', 'mutualTLS']) }))
    .optional(),
  security: z.array(z.record(z.string(), strings)).optional(),
  defaultInputModes: strings,
  defaultOutputModes: strings,
  skills: z.array(z.object({ id: z.string(), name: z.string(), description: z.string(), tags: strings })),
  supportsAuthenticatedExtendedCard: flag,
});

/** The parameters and the result of each method in 0.3 over JSON-RPC. */
export const LEGACY_SCHEMAS: Readonly<Partial<Record<Method, { params: z.ZodType; result: z.ZodType }>>> = {
  SendMessage: { params: send, result: z.discriminatedUnion('kind', [legacyTask, message]) },
  SendStreamingMessage: { params: send, result: event },
  GetTask: { params: byId.extend({ historyLength }), result: legacyTask },
  CancelTask: { params: byId, result: legacyTask },
  SubscribeToTask: { params: byId, result: event },
  CreateTaskPushNotificationConfig: { params: config, result: config },
  GetTaskPushNotificationConfig: { params: byId.extend({ pushNotificationConfigId: text }), result: config },
  ListTaskPushNotificationConfigs: { params: byId, result: z.array(config) },
  DeleteTaskPushNotificationConfig: {
    params: byId.extend({ pushNotificationConfigId: z.string() }),
    result: z.unknown(),
  },
  GetExtendedAgentCard: { params: z.unknown(), result: legacyCard },
};
