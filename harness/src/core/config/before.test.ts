import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { loadConfig } from '../../setup/config/load.ts';

const load = (text) => loadConfig({ config: join(folderWith({ 'seamline.yaml': text }), 'seamline.yaml') });

test.each([
  ['- page.clik: OK', /seamline.yaml:3.*page\.click/s],
  ['- page.fill: Name\n    wit: A', /seamline.yaml:4.*"with"/s],
  ['- Accept', /seamline.yaml:3.*A step is a mapping/s],
])('the set-up step %j is reported with its line', (step, message) => {
  expect(() => load(`before:\n  - page.open: /\n  ${step}\n`)).toThrow(message);
});

test('an answer of a dialog is named by a text or a list', () => {
  expect(load('dialog: { approve: Ja, decline: [Nein, Später] }').dialog).toEqual({
    approve: ['Ja'],
    decline: ['Nein', 'Später'],
  });
});
