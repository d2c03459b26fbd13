import { dirname } from 'node:path';
import { at, isObject, type JsonObject, type JsonPath } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import type { Catalogue } from '../../core/check/catalogue.ts';
import type { Fault } from '../../core/faults/fault.ts';
import { faultsIn } from '../../core/faults/format.ts';
import { located, parseYaml, readYamlFile, requireKnown, type YamlFile } from '../../core/files/yaml-file.ts';
import { select } from '../../core/json-path.ts';
import { nearest, unknownWord } from '../../core/spelling.ts';
import { pathOf, referencesIn } from '../../core/variables.ts';
import { NEED_WORDS, type Need, need, parseNeed } from '../../discovery/need.ts';
import { COMMON_KEYS, type StepContext, type StepKind } from '../steps/step.ts';
import { checkMatcher } from './expectations.ts';
import { filesNamed, scenarioId } from './find.ts';
import { SCENARIO_FORMAT, type ScenarioFile } from './format.ts';
import { needsOf } from './needs.ts';
import { STEP_KINDS } from './step-kinds.ts';

export interface Step {
  kind: StepKind;
  /** As written, variables and all. */
  written: JsonObject;
  title: string;
  save: Record<string, string>;
  /** What it shows by itself to need of a target. */
  needs: Need[];
  file: string;
  line: number;
}

/** One step of a probe, by its place, and the numbers of some of its cases. */
export interface Part {
  step: number;
  cases?: readonly number[];
}

export interface Scenario
  extends Pick<
    ScenarioFile,
    'description' | 'probe' | 'oneTransport' | 'shares' | 'tls' | 'transport' | 'shop' | 'assistant'
  > {
  id: string;
  file: string;
  name: string;
  /** What a target must offer or permit, beyond what the steps need. */
  needs: Need[];
  faults: Fault[];
  findings: NonNullable<ScenarioFile['findings']>;
  steps: Step[];
  /** Only this is played, and the way to it. */
  part?: Part;
  share?: StepContext['share'];
}

const BUILT_IN_VARIABLES = ['shop', 'urls', 'uuid'];

function checkQuery(file: YamlFile, path: JsonPath, query: string): void {
  if (!query.startsWith('$')) throw file.mistake(path, `A JSONPath starts with "$". Did you mean "$.${query}"?`);
  located(file, path, () => select(query, null));
}

function readNeeds(file: YamlFile, path: JsonPath, words: readonly string[] = []): Need[] {
  return words.map((word, index) => {
    const parsed = parseNeed(word);
    if (!parsed) throw file.mistake([...path, 'needs', index], unknownWord('need', word, NEED_WORDS));
    return parsed;
  });
}

function kindOf(file: YamlFile, path: JsonPath, keys: readonly string[]): StepKind {
  const [kind, second] = STEP_KINDS.filter(({ key }) => keys.includes(key));
  if (second)
    throw file.mistake(
      [...path, second.key],
      `One step cannot be both ${kind?.key} and ${second.key}. Start each with "- ".`,
    );
  if (kind) return kind;
  const known = STEP_KINDS.map(({ key }) => key);
  const meant = keys.find((key) => nearest(key, known)) ?? keys[0] ?? '';
  throw file.mistake([...path, meant], unknownWord('step', meant, known));
}

function readStep(file: YamlFile, path: JsonPath, variables: readonly string[]): Step {
  const written = at(file.value, ...path);
  if (!isObject(written)) throw file.mistake(path, 'A step is a mapping, such as "- page.call: add_to_cart".');
  const kind = kindOf(file, path, Object.keys(written));
  file.parse(kind.schema, path);
  const { save = {}, expect = {}, expectOfOurs = {}, needs: words } = COMMON_KEYS.parse(written);
  const needs = readNeeds(file, path, words);

  for (const [name, query] of Object.entries(save)) checkQuery(file, [...path, 'save', name], query);
  for (const [key, expectations] of Object.entries({ expect, expectOfOurs })) {
    for (const [query, expected] of Object.entries(expectations)) {
      checkQuery(file, [...path, key, query], query);
      located(file, [...path, key, query], () => checkMatcher(expected));
    }
  }
  for (const { reference, path: inner } of referencesIn(written)) {
    const [name = ''] = pathOf(reference);
    requireKnown(file, [...path, ...inner], 'variable', name, variables);
  }
  const title = `${kind.key} ${typeof written[kind.key] === 'string' ? written[kind.key] : JSON.stringify(written[kind.key])}`;
  return {
    kind,
    written,
    title,
    save,
    needs: [...needs, ...needsOf(kind, written)],
    file: file.path,
    line: file.lineOf(path),
  };
}

/** A step that was not written in a file. It may use the given variables. */
export function stepFrom(written: object, variables: JsonObject): Step {
  return readStep(parseYaml('step', JSON.stringify(written)), [], Object.keys(variables));
}

function readJourney(file: YamlFile, name: string, catalogue: Catalogue, users: readonly string[]): Scenario {
  const [path, second] = located(file, ['journey'], () => filesNamed(name, dirname(file.path)));
  if (!path || second) throw file.mistake(['journey'], `${name} is a folder, and a journey is one scenario.`);
  if (users.includes(path)) throw file.mistake(['journey'], `The journey ${name} leads back to this file.`);
  return loadScenario(path, catalogue, users);
}

/** Reads a scenario, and throws a `UsageError` with file and line for the first mistake in it. */
export function loadScenario(path: string, catalogue: Catalogue, users: readonly string[] = []): Scenario {
  return scenarioIn(readYamlFile(path), catalogue, users);
}

export function scenarioIn(file: YamlFile, catalogue: Catalogue, users: readonly string[] = []): Scenario {
  const { path } = file;
  if (!isObject(file.value)) throw file.mistake([], 'A scenario is a mapping with "name" and "steps".');
  const {
    journey: journeyName,
    faults: _faults,
    findings = [],
    steps: written = [],
    ...own
  } = file.parse(SCENARIO_FORMAT);
  const journey = journeyName === undefined ? undefined : readJourney(file, journeyName, catalogue, [...users, path]);

  const steps = [...(journey?.steps ?? [])];
  const variables = new Set([...BUILT_IN_VARIABLES, ...steps.flatMap(({ save }) => Object.keys(save))]);
  for (const index of written.keys()) {
    const step = readStep(file, ['steps', index], [...variables]);
    steps.push(step);
    for (const name of Object.keys(step.save)) variables.add(name);
  }
  if (steps.length === 0) throw file.mistake(['steps'], 'A scenario needs "steps" or a "journey".');

  const checks = catalogue.checks.map(({ id }): string => id);
  for (const [index, { check }] of findings.entries())
    requireKnown(file, ['findings', index, 'check'], 'check', check, checks);
  // Extras, and a probe's gates, only give our business what another may have by itself.
  const { extras: _, gates, ...settings } = own.shop ?? {};
  const setsUpShop = Object.keys(settings).length > 0 || (gates && !own.probe);
  const needs = [...readNeeds(file, [], own.needs), ...(journey?.needs ?? [])];
  if (own.assistant?.release) needs.unshift(need('release', own.assistant.release));
  if (own.assistant) needs.push('callback');
  if (own.assistant?.ap2) needs.push(need('capability', CAPABILITY.ap2));
  if (setsUpShop) needs.push('own-checkout');
  if (own.transport) needs.push(own.transport);
  const id = scenarioId(path);
  return {
    id,
    file: path,
    name: own.name ?? id,
    description: own.description,
    probe: own.probe,
    tls: own.tls ?? journey?.tls,
    oneTransport: own.oneTransport,
    shares: own.shares,
    transport: own.transport ?? journey?.transport,
    shop: { ...journey?.shop, ...own.shop },
    assistant: { ...journey?.assistant, ...own.assistant },
    needs,
    faults: [...(journey?.faults ?? []), ...faultsIn(file, catalogue)],
    findings: [...(journey?.findings ?? []), ...findings],
    steps,
  };
}
