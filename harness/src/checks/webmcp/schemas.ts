import { at } from '@seamline/protocols/json';
import { type Check, fail, holds, OWN_RULE, PASS, untested, webmcp } from '../../core/check/check.ts';
import { inside, locate } from '../../core/trace/message.ts';
import { toolCalls } from '../../core/trace/trace.ts';
import { dotted } from '../schemas/conforms.ts';
import { declaredSchema } from '../schemas/declared-schema.ts';
import { named, offers } from './tools.ts';
import { partsOf } from './usable-schema.ts';

/** What draft 2020-12 refuses, and an earlier draft or a laxer regular expression allows. */
const OTHER_DIALECT = /^(items|exclusive\w+) value|keyword "id"|regular expression|resolve reference http|nullable/;

/** A validator passes over these, which are what a model reads. */
function annotationFlaw(schema: unknown): string {
  const wrong = [...partsOf(schema)]
    .flatMap(([, path]) => ['title', 'description'].map((keyword) => [...path, keyword]))
    .find((path) => !['string', 'undefined'].includes(typeof at(schema, ...path)));
  return wrong ? `${dotted(wrong)} must be a string` : '';
}

export const schemaValid: Check = {
  id: 'webmcp/schema-valid',
  level: 'error',
  rule: "A tool's inputSchema is a valid JSON Schema. The browser accepts anything there.",
  source: webmcp('ModelContextTool Dictionary'),
  advice: 'Write plain JSON Schema, whose types are object, array, string, number, integer, boolean and null.',
  async *judge(trace) {
    for (const { tool, place } of offers(trace)) {
      if (tool.inputSchema === undefined) continue;
      const schema = await declaredSchema(tool.inputSchema);
      const flaw = 'flaw' in schema ? schema.flaw : annotationFlaw(tool.inputSchema);
      const level = tool.kind === 'form' || OTHER_DIALECT.test(flaw) ? 'warning' : 'error';
      const message = `The schema of ${named(tool)} is not valid: ${flaw}.`;
      yield holds(!flaw, inside(place, 'inputSchema'), message, { cause: tool.name, level });
    }
  },
  faults: [
    {
      id: 'tool-schema-invalid',
      summary: 'The page gives a parameter the type "int".',
      culprit: 'page',
      rules: [
        {
          on: { operation: 'tools' },
          response: [{ set: "$.tools[?@.name=='add_to_cart'].inputSchema.properties.quantity.type", to: 'int' }],
        },
      ],
    },
  ],
};

export const inputMatchesSchema: Check = {
  id: 'webmcp/input-matches-schema',
  level: 'warning',
  rule: "A call's input meets the tool's schema. The browser does not check it.",
  source: OWN_RULE,
  advice: "Read the tool's schema on each route, and validate before calling. If it changed, the page has drifted.",
  async *judge(trace) {
    for (const call of toolCalls(trace)) {
      const { tool, input } = call.request;
      const schema = await declaredSchema(tool.inputSchema ?? {});
      if ('flaw' in schema) continue;
      const { error, untested: why } = schema.judge(input);
      const place = locate(call, 'request', error?.instancePath.split('/').slice(1));
      const message = `The input of ${tool.name}${error?.instancePath.replaceAll('/', '.')} ${error?.message}.`;
      if (why) yield untested(`The input of ${tool.name} was not held against its schema: ${why}.`);
      else yield error ? fail(place, message, { cause: tool.name }) : PASS;
    }
  },
  faults: [
    {
      id: 'tool-input-as-text',
      summary: 'The assistant gives a tool its quantity as a string.',
      culprit: 'assistant',
      rules: [{ on: { operation: 'add_to_cart' }, request: [{ quote: '$.quantity' }] }],
    },
  ],
};
