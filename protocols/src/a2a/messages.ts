import * as z from 'zod';

const text = z.string().optional();
const strings = z.array(z.string()).optional();
const metadata = z.looseObject({}).optional();

function exactlyOne(...names: string[]): z.core.$ZodCheck<Record<string, unknown>> {
  return z.refine(
    (value) => names.filter((name) => value[name] !== undefined).length === 1,
    `Expected exactly one of ${names.join(', ')}`,
  );
}

const part = z
  .object({ text, raw: text, url: text, data: z.unknown().optional(), mediaType: text, filename: text, metadata })
  .check(exactlyOne('text', 'raw', 'url', 'data'));

const content = { parts: z.array(part).min(1), metadata, extensions: strings };

const message = z.object({
  messageId: z.string().min(1),
  role: z.enum(['ROLE_USER', 'ROLE_AGENT']),
  contextId: text,
  taskId: text,
  referenceTaskIds: strings,
  ...content,
});

const STATES = [
  'UNSPECIFIED',
  'SUBMITTED',
  'WORKING',
  'INPUT_REQUIRED',
  'AUTH_REQUIRED',
  'COMPLETED',
  'FAILED',
  'CANCELED',
  'REJECTED',
] as const;

const task = z.object({
  id: z.string(),
  contextId: text,
  status: z.object({
    state: z.enum(STATES.map((state) => `TASK_STATE_${state}` as const)),
    message: message.optional(),
    timestamp: z.iso.datetime().optional(),
  }),
  artifacts: z.array(z.object({ artifactId: z.string(), name: text, description: text, ...content })).optional(),
  history: z.array(message).optional(),
  metadata,
});

export const sendMessageRequest = z.object({ message, tenant: text, configuration: metadata, metadata });

export const sendMessageResult = z
  .object({ task: task.optional(), message: message.optional() })
  .check(exactlyOne('task', 'message'));

const id = z.union([z.string(), z.number(), z.null()]);
const envelope = z.object({ jsonrpc: z.literal('2.0') });

export const rpcRequest = envelope.extend({ id: id.optional(), method: z.string(), params: z.unknown().optional() });

export const rpcResponse = envelope
  .extend({
    id,
    result: z.unknown().optional(),
    error: z.object({ code: z.int(), message: z.string(), data: z.unknown().optional() }).optional(),
  })
  .check(exactlyOne('result', 'error'));
