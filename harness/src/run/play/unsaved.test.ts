import { expect, test } from 'vitest';
import { unsaved } from './unsaved.ts';

const answered = (body) => ({
  kind: 'http',
  to: 'agent',
  operation: 'SendMessage',
  response: { status: 200, headers: {}, body: JSON.stringify(body) },
});

test('the error that left nothing to save comes first', () => {
  expect(unsaved('$.task.id', 'first', answered({ error: { code: -32603, message: 'Internal error' } }))).toBe(
    'The agent answered SendMessage with error -32603: "Internal error". So there is no $.task.id, which later steps need as "first".',
  );
});

test('an answer that lacks the value is named', () => {
  expect(unsaved('$.task.id', 'first', answered({ result: { message: {} } }))).toBe(
    'The agent\'s answer to SendMessage has no $.task.id, which later steps need as "first".',
  );
});
