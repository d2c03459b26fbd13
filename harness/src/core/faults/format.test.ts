import { expect, test } from 'vitest';
import { CATALOGUE } from '../../setup/catalogue.ts';
import { parseYaml } from '../files/yaml-file.ts';
import { FAULT_FORMAT, faultsFrom, faultsIn } from './format.ts';

test('each of our own faults has the form that a team writes, and can be posted to a thread', () => {
  for (const { check: _, own: __, ...fault } of CATALOGUE.faults) {
    const { data, error } = FAULT_FORMAT.safeParse(fault);
    expect(error?.issues, fault.id).toBeUndefined();
    expect(structuredClone(data)).toEqual(fault);
  }
});

const read = (text) => faultsIn(parseYaml('a.yaml', `faults:\n  - reset\n${text}`), CATALOGUE);
const withRule = (rule) =>
  `  - id: mine\n    culprit: checkout\n    rules:\n      - on: { to: checkout }\n        ${rule}`;

test('an edit keeps its kind first, and a pattern in text replaces every match', () => {
  const [, fault] = read(withRule('response: [{ to: null, set: $.id }, { with: b, replace: a }, { header: ETag }]'));
  expect(fault.rules[0].response.map(Object.values)).toEqual([['$.id', null], [/a/g, 'b'], ['etag']]);
});

test.each([
  [withRule('response: [{ sett: $.id, to: 1 }]'), 'a.yaml:7: Unknown key "sett". Did you mean "set"?'],
  [withRule('response: [{ renam: $.id, to: b }]'), 'a.yaml:7: Unknown key "renam". Did you mean "rename"?'],
  [withRule('response: [{ set: $.id }]'), 'a.yaml:7: "to" is missing.'],
  [withRule('response: [{ scale: $.id, by: much }]'), 'a.yaml:7: "by" should be a number.'],
  [withRule('response: [{ remove: totals }]'), 'a.yaml:7: "remove": This is no JSONPath'],
  [withRule('response: [{ replace: "(", with: b }]'), 'a.yaml:7: "replace": This is no regular expression'],
  [withRule('network: rest'), 'a.yaml:7: Unknown value "rest". Did you mean "reset"?'],
  [withRule('resign: false'), 'a.yaml:6: "rules": A rule needs an effect'],
  ['  - id: mine\n    rules: [{ on: {}, answer: { status: 500 } }]', 'a.yaml:3: "culprit" is missing.'],
  ['  - { id: delay, skips: [ask-buyer], culprit: assistant }', 'a.yaml:3: There is a fault "delay" already.'],
  ['  - rest', 'a.yaml:3: Unknown fault "rest". Did you mean "reset"?'],
])('a mistake in a fault is reported with its line: %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a mistake in a fault given in code is reported with its place', () => {
  expect(() => faultsFrom([{ id: 'a', rules: [{ on: { to: 'shop' }, network: 'reset' }] }], CATALOGUE)).toThrow(
    'faults[0].rules[0].on.to: Unknown value "shop".',
  );
});
