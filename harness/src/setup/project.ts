import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type JsonPath, objectAt } from '@seamline/protocols/json';
import { type Catalogue, createCatalogue } from '../core/check/catalogue.ts';
import type { ListedCheck } from '../core/check/check.ts';
import { CONFIG_FORMAT } from '../core/config/format.ts';
import type { Fault } from '../core/faults/fault.ts';
import { claimId } from '../core/faults/format.ts';
import { noSuchFile, shownPath } from '../core/files/user-file.ts';
import { located, requireKnown, type YamlFile } from '../core/files/yaml-file.ts';
import { filesNamed, scenarioId } from '../run/scenario/find.ts';
import { CATALOGUE, PROTOCOLS } from './catalogue.ts';
import { type ConfigOptions, readConfigFile } from './config/load.ts';
import { configPath } from './config/path.ts';
import { checksIn } from './own/checks.ts';
import { readModule } from './own/module.ts';

const OWN_KEYS = CONFIG_FORMAT.pick({ checks: true, faults: true });

/**
 * The catalogue of the project in the working folder: our protocols, and the checks and faults that its config adds.
 * No other key is read, so a command that meets no target needs none of the config's variables.
 */
export async function loadCatalogue(options: ConfigOptions = {}): Promise<Catalogue> {
  const config = configPath(options);
  if (!config) return CATALOGUE;
  const file = readConfigFile(config, [...Object.keys(OWN_KEYS.shape), 'levels']);
  const written = file.parse(OWN_KEYS.loose());
  const checkIds = new Set(CATALOGUE.checks.map(({ id }) => id));
  const faultIds = new Set(CATALOGUE.faults.map(({ id }) => id));

  /** A fault may show in a scenario of the team's, which is named from the file that holds the fault. */
  function admitted(faults: readonly Fault[], holder: YamlFile, base: JsonPath): Fault[] {
    return faults.map((fault, index) => {
      const [path, name] = [[...base, 'faults', index], fault.scenario];
      claimId(faultIds, 'fault', fault.id, holder, path);
      if (name === undefined) return fault;
      const [first, second] = located(holder, [...path, 'scenario'], () => filesNamed(name, dirname(holder.path)));
      if (!first || second) throw holder.mistake([...path, 'scenario'], `${name} is a folder. Name one scenario.`);
      return { ...fault, scenario: scenarioId(first) };
    });
  }

  const checks: ListedCheck[] = [];
  const modules = written.checks.map((name) => resolve(dirname(config), name));
  for (const [index, place] of modules.entries()) {
    if (!existsSync(place)) throw file.mistake(['checks', index], noSuchFile(shownPath(place)));
    const module = await readModule(place);
    for (const { check, path } of checksIn(module)) {
      claimId(checkIds, 'check', check.id, module, path);
      checks.push({ ...check, faults: admitted(check.faults, module, path) });
    }
  }
  for (const id of Object.keys(objectAt(file.value, 'levels') ?? {}))
    requireKnown(file, ['levels', id], 'check', id, [...checkIds]);

  const faults = admitted(written.faults, file, []);
  if (checks.length + faults.length === 0) return CATALOGUE;
  const own = { id: 'own', title: 'House rules', checks, faults };
  return {
    ...createCatalogue([...PROTOCOLS, own]),
    titles: CATALOGUE.titles,
    extends: { base: CATALOGUE, config, modules },
  };
}
