import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../core/paths.ts';
import { jsonSchemas } from './schemas.ts';

const schemas = jsonSchemas();
const ajv = new Ajv({ strict: false, logger: false });
const problems = (name, value) => (ajv.validate(schemas[name], value) ? '' : ajv.errorsText().slice(0, 500));

function textsIn(folder, ending) {
  const names = readdirSync(packagePath(folder), { recursive: true }).filter((name) => name.endsWith(ending));
  return names.map((name) => [name, readFileSync(join(packagePath(folder), name), 'utf8')]);
}

test.each([
  ['scenario', 'scenarios'],
  ['case', 'cases'],
])('each bundled %s fits its schema', (name, folder) => {
  for (const [file, text] of textsIn(folder, '.yaml'))
    expect(problems(name, parse(text, { merge: true })), file).toBe('');
});

test("each example in the docs that has a config's, a scenario's or a case's keys fits a schema", () => {
  const examples = textsIn('docs', '.md').flatMap(([file, text]) =>
    [...text.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, example]) => [file, parse(example)]),
  );
  let held = 0;
  for (const [file, example] of examples) {
    const keys = Object.keys(example);
    const names = ['config', 'scenario', 'case'].filter((name) => keys.every((key) => key in schemas[name].properties));
    if (names.length === 0) continue;
    // An excerpt of a case may leave out its task.
    const found = names.map((name) => problems(name, name === 'case' ? { task: 'Buy.', ...example } : example));
    expect(found, file).toContain('');
    held++;
  }
  expect(held).toBeGreaterThan(15);
});

test('a stored report fits, and what is wrong does not', () => {
  const report = JSON.parse(readFileSync(packagePath('harness/test/fixtures/format-1/report.json'), 'utf8'));
  expect(problems('report', report)).toBe('');
  report.runs[0].findings[0].level = 'fatal';
  expect(problems('report', report)).toContain('findings/0/level');
  expect(problems('config', { allow: null, ports: { page: '${PORT}' } })).toBe('');
  for (const wrong of [{ webserver: {} }, { webServer: { url: 'localhost' } }, { ports: { page: 'any' } }])
    expect(problems('config', wrong)).not.toBe('');
  expect(problems('case', { task: 'Buy.', calls: [{ unordered: [{ cal: 'x' }] }] })).not.toBe('');
});
