import { sep } from 'node:path';
import { isObject } from '@seamline/protocols/json';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { faultsIn } from '../../core/faults/format.ts';
import { readYamlFile, requireKnown, type YamlFile } from '../../core/files/yaml-file.ts';
import { packagePath } from '../../core/paths.ts';
import { filesNamed, nameIn } from '../../run/scenario/find.ts';
import { CASE_FORMAT, type Case, EXPECTED_CALL } from './case.ts';
import { readExpected, requireOperators } from './read-expected.ts';
import { readEvals } from './webmcp-evals.ts';

const SHELF = { folder: packagePath('cases'), noun: 'case' };

function readCase(file: YamlFile, source: string, catalogue: Catalogue): Case {
  if (!isObject(file.value))
    throw file.mistake([], 'A case is a mapping with "task", and a webmcp-evals file is a list.');
  const { name = source, calls, ...written } = file.parse(CASE_FORMAT);
  const { task, checks, forbidden, outcome } = written;
  const known = catalogue.checks.map(({ id }): string => id);
  for (const [index, id] of checks.entries()) requireKnown(file, ['checks', index], 'check', id, known);
  for (const path of [['calls'], ['forbidden'], ['outcome', 'says']]) requireOperators(file, path);
  if (!calls && forbidden.length + checks.length + Object.keys(outcome).length === 0)
    throw file.mistake([], 'The case expects nothing. Give it "outcome", "calls", "forbidden" or "checks".');
  return {
    ...written,
    source,
    id: source,
    bundled: file.path.startsWith(SHELF.folder + sep),
    name,
    messages: [{ role: 'user', type: 'message', content: task }],
    faults: faultsIn(file, catalogue),
    calls: calls && readExpected(file, ['calls'], (path) => file.parse(EXPECTED_CALL, path)),
  };
}

function casesIn(path: string, catalogue: Catalogue): Case[] {
  const source = nameIn(SHELF.folder, path);
  // JSON is YAML too, and this way a mistake in it has a line.
  const file = readYamlFile(path);
  return Array.isArray(file.value) ? readEvals(file, source) : [readCase(file, source, catalogue)];
}

/** The cases that these files, folders or bundled names stand for, by default all that are bundled. */
export function loadCases(names: readonly string[], catalogue: Catalogue): Case[] {
  const files = (names.length > 0 ? names : [SHELF.folder]).flatMap((name) => filesNamed(name, process.cwd(), SHELF));
  return [...new Set(files)].flatMap((file) => casesIn(file, catalogue));
}
