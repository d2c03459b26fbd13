import * as z from 'zod';
import { agentCard } from './card.ts';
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

const flow = z.object({ refreshUrl: text, scopes: z.record(z.string(), z.string()) });
const tokenFlow = flow.extend({ tokenUrl: z.string() });
const flows = z.object({
  authorizationCode: tokenFlow.extend({ authorizationUrl: z.string() }).optional(),
  clientCredentials: tokenFlow.optional(),
  implicit: flow.extend({ authorizationUrl: z.string() }).optional(),
  password: tokenFlow.optional(),
});
const securityScheme = z.discriminatedUnion('type', [
  z.object({ type: z.literal('apiKey'), in: z.enum(['query', 'header', 'cookie']), name: z.string() }),
  z.object({ type: z.literal('http'), scheme: z.string(), bearerFormat: text }),
  z.object({ type: z.literal('oauth2'), flows, oauth2MetadataUrl: text }),
  z.object({ type: z.literal('openIdConnect'), openIdConnectUrl: z.string() }),
  z.object({ type: z.literal('mutualTLS') }),
]);
const security = z.array(z.record(z.string(), strings)).optional();
const skill = agentCard.shape.skills.element.omit({ securityRequirements: true }).extend({ tags: strings, security });

export const legacyCard = z.object({
  name: z.string(),
  description: z.string(),
  version: z.string(),
  url: z.string(),
  protocolVersion: z
    .string()
    .refine(
      (stated) => !/^v?[1-9]/.test(stated),
      'From A2A 1.0 a card has supportedInterfaces, and this one has the shape of 0.3',
    ),
  preferredTransport: text,
  additionalInterfaces: z.array(z.object({ url: z.string(), transport: z.string() })).optional(),
  provider: z.object({ organization: z.string(), url: z.string() }).optional(),
  documentationUrl: text,
  iconUrl: text,
  capabilities: z.object({
    stateTransitionHistory: flag,
    streaming: flag,
    pushNotifications: flag,
    extensions: z.array(z.object({ uri: z.string(), required: flag })).optional(),
  }),
  securitySchemes: z.record(z.string(), securityScheme).optional(),
  security,
  defaultInputModes: strings,
  defaultOutputModes: strings,
  skills: z.array(skill),
  signatures: agentCard.shape.signatures,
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

const protoSend = z.object({
  message: current.message.omit({ parts: true }).extend({ content: z.array(z.object({ text })).min(1) }),
  configuration: z.object({ acceptedOutputModes: strings.optional(), blocking: flag, historyLength }).optional(),
  metadata,
});

/** The parameters of 0.3 over HTTP+JSON, in the names of its proto. Of a message, only its prose requires any member. */
export const LEGACY_PROTO_PARAMS: Readonly<Partial<Record<Method, z.ZodType>>> = {
  SendMessage: protoSend,
  SendStreamingMessage: protoSend,
  GetTask: z.object({ id: z.string(), historyLength }),
};
