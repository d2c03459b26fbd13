import { at, isObject, type JsonPath, listAt, numberAt, objectAt } from '@seamline/protocols/json';
import { type Check, fail, OWN_RULE, orPass } from '../../core/check/check.ts';
import { inside } from '../../core/trace/message.ts';
import { onEach } from '../on-each.ts';
import { noWordFound } from './language.ts';
import { ONE_PAGE, patchTool } from './patches.ts';
import { named, offers } from './tools.ts';

const RANGES = [
  ['minimum', 'maximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
] as const;
const SECRET_PARAMETER = /^(password|passwd|cv[vc]2?|(credit_?)?card_?number|ssn|private_?key)$/i;
/** Keywords of JSON Schema, and vendors' own, whose value may be an object with a `type`. */
const HOLDS_OBJECT =
  /^(\$defs|definitions|(additional|pattern|unevaluated)Properties|propertyNames|dependen.+|not|if|then|else|default|const|example|x-.+)$/;

/** A schema and those of its parameters, however deep. */
export function* partsOf(schema: unknown, path: JsonPath = []): Iterable<[unknown, JsonPath]> {
  yield [schema, path];
  for (const [name, property] of Object.entries(objectAt(schema, 'properties')))
    yield* partsOf(property, [...path, 'properties', name]);
  if (isObject(at(schema, 'items'))) yield* partsOf(at(schema, 'items'), [...path, 'items']);
}

/** A member that describes a parameter, in JSON Schema or as an object of a library such as Zod (Standard Schema). */
function strayParameter(schema: unknown): string | undefined {
  return Object.keys(objectAt(schema)).find(
    (name) => !HOLDS_OBJECT.test(name) && (at(schema, name, 'type') || at(schema, name, '~standard')),
  );
}

function flawOf(schema: unknown, path: JsonPath): string | undefined {
  const [type, options, preset] = [at(schema, 'type'), at(schema, 'enum'), at(schema, 'default')];
  if (path.length === 0 && type !== undefined && ![type].flat().includes('object'))
    return `has the type ${type}, and a tool is called with an object`;
  if (at(schema, '_def') && at(schema, '~standard')) return 'is a Zod object, which has to be converted to JSON Schema';
  const stray = path.length === 0 && !at(schema, 'properties') && strayParameter(schema);
  if (stray) return `lists its parameter "${stray}" outside "properties"`;
  const composed = ['allOf', 'anyOf', 'oneOf', '$ref'].some((key) => at(schema, key));
  const unknown = listAt(schema, 'required').find((name) => at(schema, 'properties', String(name)) === undefined);
  if (unknown && !composed) return `requires "${unknown}", which is not among its properties`;
  if (type === 'array' && !at(schema, 'items') && !at(schema, 'prefixItems')) return 'is an array of unknown items';
  if (Array.isArray(options) && typeof preset === 'string' && !options.includes(preset))
    return 'has a default that is not among its options';
  const empty = RANGES.find(([least, most]) => Number(numberAt(schema, least)) > Number(numberAt(schema, most)));
  return empty && `has a ${empty[0]} above its ${empty[1]}`;
}

export const schemaUsable: Check = {
  id: 'webmcp/schema-usable',
  level: 'warning',
  rule: "An agent can build an input from a tool's schema: it is for an object, describes all that it requires, and can be met.",
  source: OWN_RULE,
  advice: 'Write {type: "object", properties, required}, and give each array its items.',
  *judge(trace) {
    for (const { tool, place } of offers(trace)) {
      const failures = [...partsOf(tool.inputSchema)].flatMap(([schema, path]) => {
        const flaw = flawOf(schema, path);
        const part = path.filter((key) => key !== 'properties').join('.');
        const message = `${part ? `The parameter ${part}` : 'The schema'} of ${named(tool)} ${flaw}.`;
        return flaw ? fail(inside(place, 'inputSchema', ...path), message, { cause: `${tool.name} ${part}` }) : [];
      });
      yield* orPass(failures);
    }
  },
  faults: [
    {
      id: 'tool-requires-unknown',
      summary: 'A tool requires a parameter that its schema does not describe.',
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: patchTool('get_product', "inputSchema: { ...tool.inputSchema, required: ['sku'] }"),
    },
  ],
};

export const noSecretAsked: Check = {
  id: 'webmcp/no-secret-asked',
  level: 'warning',
  rule: 'No parameter asks an agent for a password or the details of a card.',
  source: OWN_RULE,
  advice: "What an agent fills in has passed through its model. Let the person enter it in the page's own form.",
  judge: onEach(offers, ({ tool, place }, trace) => {
    const [, path] = [...partsOf(tool.inputSchema)].find(([, one]) => SECRET_PARAMETER.test(String(one.at(-1)))) ?? [];
    const message = `${named(tool)} takes ${String(path?.at(-1))} from the agent.`;
    return path ? fail(inside(place, 'inputSchema', ...path), message, { cause: tool.name }) : noWordFound(trace);
  }),
  faults: [
    {
      id: 'tool-asks-for-password',
      summary: "A tool takes the buyer's password as a parameter.",
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: patchTool(
        'get_order',
        "inputSchema: { type: 'object', properties: { password: { type: 'string' } } }",
      ),
    },
  ],
};
