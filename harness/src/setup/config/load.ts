import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { at, isObject, type JsonPath, stringAt } from '@seamline/protocols/json';
import { checkBefore } from '../../core/config/before.ts';
import { CONFIG_FORMAT, type Config, RELEASE_DATES } from '../../core/config/format.ts';
import { readAuthorities } from '../../core/config/keys.ts';
import { isLocalName, typedUrl, URL_ADVICE } from '../../core/config/url.ts';
import { UsageError } from '../../core/errors.ts';
import { noSuchFile, shownPath } from '../../core/files/user-file.ts';
import { readYamlFile, type YamlFile } from '../../core/files/yaml-file.ts';
import { SWAPPABLE, type Swappable } from '../../core/parties.ts';
import { keepSecret } from '../../report/secrets/secret.ts';
import { configPath } from './path.ts';
import { secretsOf, secretsOfUrl, secretsOfVariable } from './secrets.ts';

/** What the command line says about the config. A flag wins over the file. */
export interface ConfigOptions extends Partial<Record<Swappable, string>> {
  config?: string;
  allowOrders?: boolean;
  jwks?: string;
  release?: string;
  /** The URL that the command was given. */
  url?: string;
}

/** `${with.item}` and the like belong to the mappings, and are filled in when a step runs. */
const VARIABLE = /\$\{(?!with\})([A-Za-z_]\w*)\}/g;

export function variablesIn(text: string): string[] {
  return [...new Set([...text.matchAll(VARIABLE)].map(([, name = '']) => name))];
}

export function requireUrl(text: string): string {
  keepSecret(secretsOfUrl(text));
  const url = typedUrl(text);
  if (url) return url;
  throw new UsageError(
    `${JSON.stringify(text.replace(/(?<=^|\/\/)(?!.*\/\/.*@).*@/, '…@'))} is no HTTP URL. ${URL_ADVICE}`,
  );
}

/** Fills in the environment after parsing, so that no value can change the file's structure. */
function expand(file: YamlFile, value: unknown, path: JsonPath): unknown {
  if (Array.isArray(value)) return value.map((item, index) => expand(file, item, [...path, index]));
  if (isObject(value)) {
    // A key whose entries are all commented out holds null. In a fault, null is a value to send.
    const entries = Object.entries(value).filter(([, item]) => item !== null || path[0] === 'faults');
    return Object.fromEntries(entries.map(([key, item]) => [key, expand(file, item, [...path, key])]));
  }
  if (typeof value !== 'string') return value;
  return value.replace(VARIABLE, (_, name: string, offset: number) => {
    const found = process.env[name];
    if (!found) throw file.mistake(path, `The environment variable ${name} is not set.`);
    keepSecret(secretsOfVariable(name, found.trim(), path, value.slice(0, offset)));
    return found;
  });
}

/** The config as written, or `only` some of its keys, with the environment filled in. */
export function readConfigFile(path: string, only?: readonly string[]): YamlFile {
  const file = readYamlFile(path);
  const whole = file.value ?? {};
  const wanted = only && isObject(whole) ? Object.fromEntries(only.map((key) => [key, whole[key] ?? null])) : whole;
  file.value = expand(file, wanted, []);
  return file;
}

function readConfig(path: string): Config {
  const file = readConfigFile(path);
  checkBefore(file);
  const config = file.parse(CONFIG_FORMAT);
  for (const [index, entry] of config.before.entries())
    entry.source = `${shownPath(path)}:${file.lineOf(['before', index])}`;

  function beside(name: string | undefined, ...keys: string[]): string | undefined {
    const found = name && resolve(dirname(path), name);
    if (found && !existsSync(found)) throw file.mistake(keys, noSuchFile(name));
    return found;
  }
  const { publicUrl } = config.assistant;
  if (publicUrl && !config.ports.assistant)
    throw file.mistake(['assistant', 'publicUrl'], 'Set ports.assistant to the port that this tunnel leads to.');
  const catalog = config.merchant?.catalog;
  const ca = beside(config.ca, 'ca');
  if (ca) readAuthorities(ca);
  // A party's headers are bound to the origin that the file names for it, so that no flag can send them elsewhere.
  const headers: Config['headers'] = {};
  for (const [key, fields] of Object.entries(config.headers)) {
    const url = stringAt(config.targets, key) ?? (key.includes('://') ? typedUrl(key) : undefined);
    if (!url)
      throw file.mistake(
        ['headers', key],
        'Headers go under a party of "targets", or an origin such as https://api.example.',
      );
    const { origin } = new URL(url);
    const named = Object.entries(fields).map(([name, value]) => [name.toLowerCase(), value.trim()]);
    headers[origin] = { ...headers[origin], ...Object.fromEntries(named) };
  }
  const webServer = config.webServer.map((server, index) => {
    const cwd = resolve(dirname(path), server.cwd);
    const entry = Array.isArray(at(file.value, 'webServer')) ? ['webServer', index] : ['webServer'];
    if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return { ...server, cwd, ca };
    throw file.mistake([...entry, 'cwd'], `There is no folder ${server.cwd}.`);
  });
  return {
    ...config,
    webServer,
    headers,
    assistant: { ...config.assistant, key: beside(config.assistant.key, 'assistant', 'key') },
    baseline: config.baseline && resolve(dirname(path), config.baseline),
    pinnedKeys: beside(config.pinnedKeys, 'pinnedKeys'),
    ca,
    merchant: config.merchant && {
      ...config.merchant,
      catalog: typeof catalog === 'string' ? beside(catalog, 'merchant', 'catalog') : catalog,
    },
    storageState: beside(config.storageState, 'storageState'),
  };
}

/** Whether the command line points at other hosts alone, which the config's servers have nothing to do with. */
function pointsElsewhere({ targets, webServer }: Config, options: ConfigOptions): boolean {
  const hostOf = (url: string): string => new URL(requireUrl(url)).hostname;
  const own = [...Object.values(targets), ...webServer.flatMap(({ url }) => url ?? [])].map(hostOf);
  const places = options.url ? [options.url] : SWAPPABLE.flatMap((party) => options[party] ?? targets[party] ?? []);
  return places.length > 0 && places.map(hostOf).every((host) => !isLocalName(host) && !own.includes(host));
}

/** The project's config, or the defaults. */
export function loadConfig(options: ConfigOptions = {}): Config {
  const path = configPath(options);
  const config = path ? readConfig(path) : CONFIG_FORMAT.parse({});
  keepSecret(secretsOf(config));
  if (pointsElsewhere(config, options)) config.webServer = [];
  for (const party of SWAPPABLE) if (options[party]) config.targets[party] = requireUrl(options[party]);
  if (options.jwks && /^https?:\/\//.test(options.jwks))
    throw new UsageError('--jwks takes a file. Save the key set from that URL, and name the file.');
  if (options.jwks !== undefined) config.pinnedKeys = resolve(options.jwks);
  const { release = config.assistant.release } = options;
  if (release !== undefined && !RELEASE_DATES.includes(release))
    throw new UsageError(`Seamline knows no UCP release "${release}". It knows: ${RELEASE_DATES.join(', ')}.`);
  config.assistant.release = release;
  if (options.allowOrders) config.allow.orders = true;
  return config;
}
