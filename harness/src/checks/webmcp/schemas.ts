import { locate } from '../../trace/message.ts';
import { toolCalls, toolLists } from '../../trace/trace.ts';
import { type Check, fail, OWN_RULE, PASS, webmcp } from '../check.ts';
import { declaredSchema } from '../declared-schema.ts';

export const schemaValid: Check = {
  id: 'webmcp/schema-valid',
  level: 'error',
  rule: "A tool's inputSchema is a valid JSON Schema. The browser accepts anything there.",
  source: webmcp('ModelContextTool dictionary'),
  advice: 'Use the JSON Schema types: object, array, string, number, integer, boolean and null.',
  async *judge(trace) {
    for (const list of toolLists(trace)) {
      for (const [index, { name, inputSchema }] of (list.response?.tools ?? []).entries()) {
        if (inputSchema === undefined) continue;
        const schema = await declaredSchema(inputSchema);
        const place = locate(list, 'response', ['tools', index, 'inputSchema']);
        yield 'flaw' in schema
          ? fail(place, `The schema of ${name} is not valid: ${schema.flaw}.`, { cause: name })
          : PASS;
      }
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
      const [error] = schema.validate(input) ? [] : (schema.validate.errors ?? []);
      const place = locate(call, 'request', error?.instancePath.split('/').slice(1));
      const message = `The input of ${tool.name}${error?.instancePath.replaceAll('/', '.')} ${error?.message}.`;
      yield error ? fail(place, message, { cause: tool.name }) : PASS;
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
