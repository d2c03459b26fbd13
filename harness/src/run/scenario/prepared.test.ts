import { expect, test } from 'vitest';
import { readYamlFile } from '../../core/files/yaml-file.ts';
import { scenarioFiles } from './find.ts';
import { readScenarioFile } from './prepared.ts';

test('what the build prepared of each bundled scenario is what its YAML says, line numbers included', () => {
  const reading = (file) => [
    file.value,
    (file.value.steps ?? []).map((_, index) => file.lineOf(['steps', index])),
    file.mistake(['steps', 1, 'with'], 'Wrong.').message,
  ];
  for (const path of scenarioFiles([])) expect(reading(readScenarioFile(path))).toEqual(reading(readYamlFile(path)));
});
