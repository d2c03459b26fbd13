import * as z from 'zod';

const text = z.string().optional();
const strings = z.array(z.string()).optional();
const flag = z.boolean().optional();
export const metadata = z.looseObject({}).optional();

export function exactlyOne(...names: string[]): z.core.$ZodCheck<Record<string, unknown>> {
  return z.refine(
    (value) => names.filter((name) => value[name] !== undefined).length === 1,
    `Expected exactly one of ${names.join(', ')}`,
  );
}

const part = z
  .object({ text, raw: text, url: text, data: z.unknown().optional(), mediaType: text, filename: text, metadata })
  .check(exactlyOne('text', 'raw', 'url', 'data'));

const content = { parts: z.array(part).min(1), metadata, extensions: strings };

export const message = z.object({
  messageId: z.string().min(1),
  role: z.enum(['ROLE_USER', 'ROLE_AGENT']),
  contextId: text,
  taskId: text,
  referenceTaskIds: strings,
  ...content,
});

const INTERRUPTED = ['TASK_STATE_INPUT_REQUIRED', 'TASK_STATE_AUTH_REQUIRED'] as const;
const TERMINAL = ['TASK_STATE_COMPLETED', 'TASK_STATE_FAILED', 'TASK_STATE_CANCELED', 'TASK_STATE_REJECTED'] as const;
const RUNNING = ['TASK_STATE_SUBMITTED', 'TASK_STATE_WORKING'] as const;

export const taskState = z.enum(['TASK_STATE_UNSPECIFIED', ...RUNNING, ...INTERRUPTED, ...TERMINAL]);

export const isRunning = (state: unknown): boolean => RUNNING.some((one) => one === state);
export const isInterrupted = (state: unknown): boolean => INTERRUPTED.some((one) => one === state);
export const isTerminal = (state: unknown): boolean => TERMINAL.some((one) => one === state);

export const status = z.object({ state: taskState, message: message.optional(), timestamp: text });
export const artifact = z.object({ artifactId: z.string(), name: text, description: text, ...content });

export const task = z.object({
  id: z.string().min(1),
  contextId: text,
  status,
  artifacts: z.array(artifact).optional(),
  history: z.array(message).optional(),
  metadata,
});

const update = z.object({ taskId: z.string(), contextId: z.string(), metadata });
export const statusUpdate = update.extend({ status });
export const artifactUpdate = update.extend({ artifact, append: flag, lastChunk: flag });

export const streamResponse = z
  .object({ task, message, statusUpdate, artifactUpdate })
  .partial()
  .check(exactlyOne('task', 'message', 'statusUpdate', 'artifactUpdate'));

export const pushConfig = z.object({
  url: z.string().min(1),
  id: text,
  taskId: text,
  tenant: text,
  token: text,
  authentication: z.object({ scheme: z.string(), credentials: text }).optional(),
});

export type Part = z.infer<typeof part>;
export type Message = z.infer<typeof message>;
export type TaskState = z.infer<typeof taskState>;
export type Task = z.infer<typeof task>;
export type StreamResponse = z.infer<typeof streamResponse>;
export type PushConfig = z.infer<typeof pushConfig>;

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
