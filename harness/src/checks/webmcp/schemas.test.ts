import { expect, test } from 'vitest';
import { schemaValid } from './schemas.ts';
import { schemaUsable } from './usable-schema.ts';

const zodString = { _def: { typeName: 'ZodString' }, '~standard': { version: 1, vendor: 'zod' } };

async function failures(inputSchema) {
  const tools = [{ name: 'add_task', kind: 'script', hints: {}, inputSchema }];
  const trace = { exchanges: [{ kind: 'tools', protocol: 'webmcp', request: {}, response: { tools } }] };
  const messages = [];
  for (const check of [schemaValid, schemaUsable])
    for await (const { message } of check.judge(trace)) if (message) messages.push(message);
  return messages;
}

test.each([
  [{ sku: { type: 'string' } }, 'The schema of add_task lists its parameter "sku" outside "properties".'],
  [{ type: 'object', sku: zodString }, 'The schema of add_task lists its parameter "sku" outside "properties".'],
  [
    { type: 'object', properties: { sku: zodString } },
    'The parameter sku of add_task is a Zod object, which has to be converted to JSON Schema.',
  ],
  [
    { type: 'object', properties: { sku: { type: 'string', description: null } } },
    'The schema of add_task is not valid: properties.sku.description must be a string.',
  ],
  [{ type: 'object', title: ['Task'] }, 'The schema of add_task is not valid: title must be a string.'],
])('the schema %j is reported', async (schema, message) => {
  expect(await failures(schema)).toEqual([message]);
});

test.each([
  { type: 'object' },
  { additionalProperties: { type: 'string' } },
  { type: 'object', default: { type: 'chore' }, 'x-form': { type: 'wide' } },
  { type: 'object', properties: { title: { type: 'string' }, description: { type: 'string', title: 'Notes' } } },
])('the schema %j is sound', async (schema) => {
  expect(await failures(schema)).toEqual([]);
});
