import { CONFIG_FORMAT } from '../src/core/config/format.ts';
import { EDIT, FAULT_FORMAT } from '../src/core/faults/format.ts';
import { NAMED_NEEDS, NEEDS } from '../src/discovery/need.ts';
import { CASE_FORMAT, EXPECTED_CALL } from '../src/features/eval/case.ts';
import { SCENARIO_FORMAT } from '../src/run/scenario/format.ts';
import { STEP_KINDS } from '../src/run/scenario/step-kinds.ts';
import { COMMON_KEYS, type StepKind } from '../src/run/steps/step.ts';
import { keyRows, keyTable, membersOf, schemaOf, takes } from './keys.ts';
import { code, document, sentence, table } from './markdown.ts';

const SOURCE = 'the descriptions in the Zod shapes';

export function configPage(): string {
  const keys = membersOf(schemaOf(CONFIG_FORMAT)).map(([name, schema]) => {
    if (!schema.description) throw new Error(`The config's "${name}" has no description. Give its shape one.`);
    return { name, schema, inner: ['before', 'faults'].includes(name) ? [] : keyRows(schema, `${name}.`) };
  });
  return document(
    SOURCE,
    '# Config',
    'Seamline reads `seamline.yaml` in the working folder, or the file of `--config`. Every key is optional, and a flag wins over the file. `${NAME}` reads an environment variable, which has to be set. Paths start at the file. For completion in an editor, begin with this line, as `init` does:',
    '```\n# yaml-language-server: $schema=node_modules/seamline/harness/dist/config.schema.json\n```',
    keyTable(
      keys.map(({ name, schema, inner }) => [
        code(name),
        inner.length > 0
          ? `[see below](#${name.toLowerCase()})`
          : name === 'faults'
            ? 'list of [faults](steps.md#a-fault)'
            : takes(schema),
        sentence(schema.description),
      ]),
    ),
    ...keys.flatMap(({ name, inner }) => (inner.length > 0 ? [`## ${name}`, keyTable(inner)] : [])),
  );
}

function stepSection({ key, schema }: StepKind): string[] {
  const own = membersOf(schemaOf(schema)).filter(([name]) => !(name in COMMON_KEYS.shape));
  return [
    `### ${key}`,
    keyTable(
      own.flatMap(([name, one]) => [[code(name), takes(one), sentence(one.description)], ...keyRows(one, `${name}.`)]),
    ),
  ];
}

export function stepsPage(): string {
  return document(
    SOURCE,
    '# Scenarios, steps, faults and cases',
    '[Write a scenario](../guides/scenarios.md) has examples, variables and matchers.',
    '## A scenario',
    keyTable(keyRows(schemaOf(SCENARIO_FORMAT), '', ['faults'])),
    '## Steps',
    STEP_KINDS.map(({ key }) => `[${code(key)}](#${key.replaceAll('.', '')})`).join(', '),
    'Every step also takes these keys:',
    keyTable(keyRows(schemaOf(COMMON_KEYS))),
    ...STEP_KINDS.flatMap(stepSection),
    '## Needs',
    'On your parties, a scenario is played only if its needs are met. Most follow from its steps, and `needs` lists the rest.',
    table(
      ['Need', 'Is met if'],
      Object.entries({ ...NEEDS, ...NAMED_NEEDS }).map(([word, meaning]) => [code(word), sentence(meaning)]),
    ),
    '## A fault',
    'A fault has an `id`, and `rules` that each pick exchanges and give one or more effects.',
    keyTable(keyRows(schemaOf(FAULT_FORMAT), '', ['answer'])),
    "An edit's path is a JSONPath. An edited message is signed again with its sender's key, if Seamline has that.",
    table(
      ['Edit', 'Does'],
      EDIT.options.map(schemaOf).map((edit) => [takes(edit), sentence(edit.description)]),
    ),
    '## A case',
    'A case is a task for [your assistant](../guides/assistant.md#your-own-cases).',
    keyTable([
      ...keyRows(schemaOf(CASE_FORMAT), '', ['faults', 'shop']),
      ...keyRows(schemaOf(EXPECTED_CALL), 'calls.'),
    ]),
  );
}
