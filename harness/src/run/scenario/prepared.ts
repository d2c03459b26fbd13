import { readFileSync } from 'node:fs';
import { type JsonPath, listAt } from '@seamline/protocols/json';
import { parseYaml, readYamlFile, readYamlText, type YamlFile, yamlFileOf } from '../../core/files/yaml-file.ts';
import { packagePath } from '../../core/paths.ts';
import { isBundled, scenarioFiles } from './find.ts';

/** By the text of each bundled scenario, so that one which was edited since the build is simply not among them. */
type Prepared = Record<string, { value: unknown; stepLines: number[] }>;

export const PREPARED_PATH = packagePath('harness/dist/scenarios.json');

let prepared: Prepared | undefined;

/** Parsing some hundred YAML files takes longer than all else before the first run, so the build does it. */
export function prepareScenarios(): Prepared {
  return Object.fromEntries(
    scenarioFiles([]).map((path) => {
      const { value, lineOf } = readYamlFile(path);
      const stepLines = listAt(value, 'steps').map((_, index) => lineOf(['steps', index]));
      return [readYamlText(path), { value, stepLines }];
    }),
  );
}

export function readScenarioFile(path: string): YamlFile {
  if (!isBundled(path)) return readYamlFile(path);
  prepared ??= JSON.parse(readFileSync(PREPARED_PATH, 'utf8'));
  const text = readYamlText(path);
  const known = prepared?.[text];
  if (!known) return parseYaml(path, text);
  const stepLine = ([list, index, deeper]: JsonPath): number | undefined =>
    list === 'steps' && deeper === undefined ? known.stepLines[Number(index)] : undefined;
  return yamlFileOf(path, known.value, (keys) => stepLine(keys) ?? parseYaml(path, text).lineOf(keys));
}
