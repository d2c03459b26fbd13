import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { CLI, folderWith, seamline } from './cli.ts';

const MINE = `name: Thé for two
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: the-menthe }, quantity: 2 }] }
    save: { checkout: $ }
  - checkout.call: get_checkout
    id: \${checkout.id}
    expect: { "$.line_items[0].item.title": Thé à la menthe }
`;

test('a fault gives one root finding, with its consequences folded under it', async () => {
  const out = folderWith();
  const args = ['run', 'money/yen-order', '--fault', 'amounts-times-100', '--seed', '41', '--out', out];
  const { code, stdout } = await seamline([...args, '--reporter', 'list,json,junit'], packagePath('.'));
  expect(code).toBe(1);
  const finding = stdout
    .slice(0, stdout.indexOf('\n\n') + 1)
    .replaceAll('\\', '/')
    .replace(/(127\.0\.0\.1):\d+/, '$1:PORT');
  await expect(finding).toMatchFileSnapshot('golden/yen-times-100.txt');
  const { runs } = JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'));
  expect(runs[0].findings).toMatchObject([{ check: 'handoff/total-preserved', level: 'error', culprit: 'agent' }]);
  expect(readFileSync(join(out, 'junit.xml'), 'utf8')).toContain('<testsuites tests="1" failures="1" errors="0"');
});

test('an approval of a total that the agent got wrong is a consequence of that total', async () => {
  const { stdout } = await seamline(['run', 'journeys/agent-alone', '--fault', 'amounts-times-100', '--json']);
  const roots = JSON.parse(stdout).runs[0].findings;
  expect(roots.map(({ check }) => check)).toEqual(['handoff/total-preserved']);
  expect(roots[0].consequences.map(({ check }) => check)).toContain('handoff/approved-amount-kept');
});

test('a fault that never takes effect is no pass', async () => {
  const { code, stderr } = await seamline(['run', 'journeys/rest-alone', '--fault', 'card-edited']);
  expect([code, stderr]).toEqual([
    3,
    'The fault card-edited never took effect here. Try: seamline run purchase --fault card-edited\n',
  ]);
});

test('a warning fails a run only with --fail-on', async () => {
  const args = ['run', 'journeys/agent-alone', '--fault', 'card-unsigned'];
  expect([(await seamline(args)).code, (await seamline([...args, '--fail-on', 'warning'])).code]).toEqual([0, 1]);
});

test('repeats that go wrong in the same words are shown once', async () => {
  const { stdout } = await seamline(['run', 'journeys/agent-alone', '--fault', 'card-unsigned', '--repeat', '3']);
  expect(stdout).toContain('A purchase through the agent alone (the same in 3 runs)\n! a2a/card-signed');
  expect(stdout.match(/Rerun:/g)).toHaveLength(1);
});

test('a refusal that comes under HTTP 200 is listed as a refusal', async () => {
  const steps = 'steps: [{ checkout.call: get_checkout, id: none, expect: { $.ucp.status: error } }]';
  const { stdout } = await seamline(['run', 'a.yaml'], folderWith({ 'a.yaml': steps }));
  expect(stdout).toMatch(/get_checkout +refused, not_found\n/);
});

test('a scenario without page steps needs no browser', async () => {
  const { code, stdout } = await seamline(['run', '.', '--json'], folderWith({ 'mine.yaml': MINE }), {
    SEAMLINE_BROWSER: `${CLI}.missing`,
  });
  expect(JSON.parse(stdout)).toMatchObject({
    formatVersion: 1,
    ok: true,
    environment: { browser: null, webmcp: null },
  });
  expect(code).toBe(0);
});

test('a scenario saved with a BOM and CRLF runs like a clean one', async () => {
  const { stdout } = await seamline(
    ['run', 'mine', '--json'],
    folderWith({ 'mine.yaml': `\ufeff${MINE.replaceAll('\n', '\r\n')}` }),
  );
  expect(JSON.parse(stdout).runs).toMatchObject([{ name: 'Thé for two', ok: true }]);
});

test('a scenario fails if a finding that it states is missing', async () => {
  const file = `${MINE}findings: [{ check: ucp/totals-add-up }]\n`;
  const { code, stdout } = await seamline(['run', 'mine.yaml'], folderWith({ 'mine.yaml': file }));
  expect(stdout).toContain('Expected a finding of ucp/totals-add-up, and there is none.');
  expect(code).toBe(1);
});

test.each([
  ['its own fault never takes effect', `faults: [card-edited]\n${MINE}`, 1, 'The fault card-edited never took effect'],
  [
    'a step fails after a warning that it foresees',
    'journey: signatures/signed-purchase\nfaults: [completion-unsigned]\nfindings: [{ check: ucp/completion-signed }]\nsteps: [{ checkout.call: get_order, status: 418 }]',
    1,
    'Expected HTTP 418, and got 200.',
  ],
  ['the buyer declines as told', `${MINE}  - { checkout.call: complete_checkout, confirm: decline }`, 0, '1 passed'],
])('a scenario in which %s gets the right verdict', async (_, text, exit, words) => {
  const { code, stdout } = await seamline(['run', 'mine.yaml'], folderWith({ 'mine.yaml': text }));
  expect([code, stdout]).toEqual([exit, expect.stringContaining(words)]);
});

describe('a mistake in a scenario gives file, line and spelling', () => {
  test.each([
    [
      'a step',
      '- checkout.call: get',
      '- checkout.cal: get',
      'mine.yaml:6: Unknown step "checkout.cal". Did you mean "checkout.call"?',
    ],
    ['a key of a step', 'expect:', 'expcet:', 'mine.yaml:8: Unknown key "expcet". Did you mean "expect"?'],
    ['a key of the file', 'steps:', 'stpes:', 'mine.yaml:2: Unknown key "stpes". Did you mean "steps"?'],
    [
      'an operation',
      'get_checkout',
      'get_chekout',
      'mine.yaml:6: Unknown value "get_chekout". Did you mean "get_checkout"?',
    ],
    [
      'a fault',
      'steps:',
      'faults: [card-edit]\nsteps:',
      'mine.yaml:2: Unknown fault "card-edit". Did you mean "card-edited"?',
    ],
    [
      'a variable',
      '{checkout.id}',
      '{chekout.id}',
      'mine.yaml:7: Unknown variable "chekout". Did you mean "checkout"?',
    ],
    [
      'a member',
      '{checkout.id}',
      '{checkout.idd}',
      'mine.yaml:6: In ${checkout.idd}: Unknown member "idd". Did you mean "id"?',
    ],
    [
      'a JSONPath',
      '$.line_items[0].item.title',
      'status',
      'mine.yaml:8: A JSONPath starts with "$". Did you mean "$.status"?',
    ],
    [
      'a buyer',
      '    expect:',
      '    as: buyer1\n    expect:',
      'mine.yaml:6: Unknown buyer "buyer1". Did you mean "buyer-1"? The config lists them under buyers.',
    ],
    [
      'a matcher',
      'Thé à la menthe',
      '{ $contain: menthe }',
      'mine.yaml:8: Unknown matcher "$contain". Did you mean "$contains"?',
    ],
    [
      "a matcher's operand",
      'Thé à la menthe',
      '{ $type: integer }',
      'mine.yaml:8: $type takes one of string, number, boolean, array, object, null.',
    ],
    [
      'a list under $any',
      'Thé à la menthe',
      '{ $any: [7, 8] }',
      'mine.yaml:8: $any takes true, and no list of values.',
    ],
    [
      'a variable without quotes',
      '{ checkout: $ }',
      '{ checkout: ${id} }',
      'mine.yaml:5: This is not valid YAML. Inside { } or [ ], put quotes around a variable.',
    ],
    [
      'a JSONPath without quotes',
      '{ checkout: $ }',
      '{ checkout: $.links[0] }',
      'mine.yaml:5: This is not valid YAML. Inside { } or [ ], put quotes around a JSONPath with brackets.',
    ],
    [
      'an alias',
      '{ checkout: $ }',
      '&all { checkout: *all }',
      'mine.yaml:5: *all stands inside the value that it repeats.',
    ],
    ['a tab', '    save', '\tsave', 'mine.yaml:5: This is not valid YAML. Tabs are not allowed as indentation.'],
  ])('in %s', async (_, right, wrong, message) => {
    const { code, stderr } = await seamline(
      ['run', 'mine.yaml'],
      folderWith({ 'mine.yaml': MINE.replace(right, wrong) }),
    );
    expect([code, stderr]).toEqual([2, `${message}\n`]);
  });
});

test('list and explain describe the catalogue', async () => {
  const ids = async (what) => JSON.parse((await seamline(['list', what, '--json'])).stdout).map(({ id }) => id);
  expect(await ids('checks')).toContain('handoff/total-preserved');
  expect(await ids('faults')).toContain('amounts-times-100');
  expect((await ids('scenarios'))[0]).toBe('purchase');
  expect((await seamline(['explain', 'card-edited'])).stdout).toContain('seamline run purchase --fault card-edited');
  expect(await seamline(['explain', 'ucp/totals-addup'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"ucp/totals-add-up"?'),
  });
});
