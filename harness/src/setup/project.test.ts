import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/cli.ts';
import { judge } from '../core/check/judge.ts';
import { NO_TRAFFIC } from '../core/trace/trace.ts';
import { loadCatalogue } from './project.ts';

function load(source, name = 'rule.js', config = '') {
  const files = { 'package.json': '{"type":"commonjs"}', 'seamline.yaml': `checks: [./${name}]\n${config}` };
  const helper = 'export function boom() {\n  throw new Error("No luck.");\n}';
  return loadCatalogue({
    config: join(folderWith({ ...files, [name]: source, 'helper.js': helper }), 'seamline.yaml'),
  });
}

test.each([
  ['rule.js', "\ufeffexport default {\r\n  id: 'shop/a', *judge() {} };"],
  ['rule.cjs', "module.exports = [{ id: 'shop/a', *judge() {} }];"],
  ['rule.ts', "const id: string = await 'shop/a';\nexport default { id, judge: (): never[] => [] };"],
])('%s adds its check, which levels can name, and no other variable of the config is needed', async (name, source) => {
  const { checks } = await load(source, name, 'levels: { shop/a: warning }\nsecrets: ["${NOT_SET_ANYWHERE}"]');
  expect(checks.filter(({ own }) => own)).toMatchObject([{ id: 'shop/a', level: 'error', faults: [] }]);
});

test.each([
  ["export default {\n  id: 'shop/a'\n  *judge() {},\n};", /rule\.js:3: This is not valid code\. Unexpected token/],
  ['\nnull.x;\nexport default [];', /rule\.js:2: Cannot read properties of null/],
  ["import { boom } from './helper.js';\nboom();", /helper\.js:2: No luck\.$/],
  ["\nimport 'not-installed';", /rule\.js:2: Cannot find module 'not-installed'$/],
  ["export const a = { id: 'shop/a', *judge() {} };", /rule\.js:1: The default export has to be a check/],
  ["export default {\n  id: 'shop/a',\n  *jugde() {},\n};", /rule\.js:3: Unknown key "jugde". Did you mean "judge"/],
  [
    "const a = { id: 'shop/a', level: 'error', *judge() {} };\nconst b = {\n  id: 'shop/b',\n  level: 'warn',\n  *judge() {},\n};\nexport default [a, b];",
    /rule\.js:4: Unknown value "warn". Did you mean "warning"/,
  ],
  [
    "export default {\n  *judge() {},\n  id: 'ucp/totals-add-up',\n};",
    /rule\.js:3: There is a check "ucp\/totals-add-up"/,
  ],
])('a mistake in a module is reported with its line: %#', async (source, message) => {
  await expect(load(source)).rejects.toThrow(message);
});

test.each([
  ['*judge(trace) {\n    trace.none.x;\n  }', /rule\.js:4: Cannot read properties of undefined/],
  ['*judge() {\n    yield true;\n  }', /rule\.js:3: "judge" gave true\. Yield PASS/],
  ["*judge() {\n    yield { kind: 'fail', message: 'No.' };\n  }", /rule\.js:3: .* without a sound "place"/],
  ['judge() {}', /rule\.js:3: "judge" returned no verdicts/],
])('a check that breaks while it judges has crashed, at its line: %#', async (method, message) => {
  const { checks } = await load(`export default {\n  id: 'shop/a',\n  ${method},\n};`);
  const own = checks.filter((check) => check.own);
  expect((await judge(NO_TRAFFIC, own)).checks).toEqual([
    { id: 'shop/a', status: 'untested', crashed: true, reason: expect.stringMatching(message) },
  ]);
});
