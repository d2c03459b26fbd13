import * as z from 'zod';
import { CONFIG_FORMAT } from '../core/config/format.ts';
import { CASE_FORMAT, EXPECTED_CALL } from '../features/eval/case.ts';
import { REPORT_FORMAT } from '../report/model/format.ts';
import { SCENARIO_FORMAT } from '../run/scenario/format.ts';
import { STEP_KINDS } from '../run/scenario/step-kinds.ts';

type Schema = z.core.JSONSchema.BaseSchema;

const VARIABLE: Schema = { type: 'string', pattern: '\\$\\{\\w+\\}' };

function jsonSchema(title: string, shape: z.ZodType, adapt?: (schema: Schema) => void): Schema {
  const override = adapt && (({ jsonSchema: one }: { jsonSchema: Schema }): void => adapt(one));
  return { title, ...z.toJSONSchema(shape, { target: 'draft-7', io: 'input', unrepresentable: 'any', override }) };
}

/** What the loader does to a config before its shape is held against it: it fills in variables, and drops empty keys. */
function asWritten(schema: Schema): void {
  if (schema.type === 'object' || schema.type === 'array') Object.assign(schema, { type: [schema.type, 'null'] });
  if (schema.type !== 'integer' && !schema.enum) return;
  const { description, default: usual, ...plain } = schema;
  for (const key of Object.keys(plain)) delete schema[key];
  schema.anyOf = [plain, VARIABLE];
}

const EXPECTED: z.ZodType = z
  .lazy(() =>
    z.union([
      EXPECTED_CALL,
      z.strictObject({ ordered: z.array(EXPECTED) }),
      z.strictObject({ unordered: z.array(EXPECTED) }),
    ]),
  )
  .meta({ id: 'expected' });

/** The JSON Schemas of the files that users write and read, by their names. The build saves them. */
export function jsonSchemas(): Record<'config' | 'scenario' | 'case' | 'report', Schema> {
  const steps = z.array(z.union(STEP_KINDS.map(({ schema }) => schema))).optional();
  return {
    config: jsonSchema('Seamline config', CONFIG_FORMAT, asWritten),
    scenario: jsonSchema('Seamline scenario', SCENARIO_FORMAT.extend({ steps })),
    case: jsonSchema('Seamline case', CASE_FORMAT.extend({ calls: z.array(EXPECTED).optional() })),
    report: jsonSchema('Seamline report', REPORT_FORMAT),
  };
}
