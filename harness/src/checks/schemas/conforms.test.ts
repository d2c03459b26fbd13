import { expect, test } from 'vitest';
import * as z from 'zod';
import { conforms } from './conforms.ts';

const part = z.union([
  z.string(),
  z.object({ kind: z.literal('text'), text: z.string() }),
  z.object({ kind: z.literal('file'), file: z.object({ uri: z.string(), name: z.string() }) }),
  z.object({ kind: z.literal('data'), data: z.object({}) }),
]);
const messagesOf = (schema, value) =>
  conforms({ path: [], value: { part: value } }, z.object({ part: schema }), 'answer').map(({ message }) => message);

test('a union is explained by the branch that the value was meant for', () => {
  expect(messagesOf(part, { kind: 'file', file: { uri: 7 } })).toEqual([
    'In the answer, part.file.uri is 7, and should be of type string.',
    'In the answer, part.file.name is required, and missing.',
  ]);
});

test('nulls do not speak against a branch', () => {
  const address = z.object({ street: z.string(), flat: z.string().optional(), floor: z.string().optional() });
  expect(
    messagesOf(z.union([address, z.object({ name: z.string() })]), { street: 'a', flat: null, floor: null }),
  ).toEqual(
    ['flat', 'floor'].map((name) => `In the answer, part.${name} is null. Leave out a member that has no value.`),
  );
});

test('branches that fit equally well are all named', () => {
  expect(messagesOf(z.union([z.object({ task: z.string() }), z.object({ message: z.string() })]), {})).toEqual([
    'In the answer, part is {}. It needs a valid part.task, or a valid part.message.',
  ]);
});

test('the branch whose members a value has is meant, however many of them are wrong', () => {
  const card = z.object({ pan: z.enum(['fpan', 'dpan']), name: z.string() });
  expect(messagesOf(z.union([z.object({ token: z.string() }), card]), { pan: 'x', name: 7 })).toEqual([
    'In the answer, part.pan is "x". It must be "fpan" or "dpan".',
    'In the answer, part.name is 7, and should be of type string.',
  ]);
});

test('a member in another spelling is told with the right one', () => {
  expect(messagesOf(z.object({ taskId: z.string() }), { task_id: 't' })).toEqual([
    'In the answer, part.taskId is missing, and "task_id" stands in its place. Spell it "taskId".',
  ]);
});

test('a value outside a list is told with the values that are allowed', () => {
  expect(messagesOf(z.enum(['shipping', 'pickup']), 'post')).toEqual([
    'In the answer, part is "post". It must be "shipping" or "pickup".',
  ]);
});
