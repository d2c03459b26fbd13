import { type JsonPath, listAt, parseJson, stringAt, walk } from '@seamline/protocols/json';
import type { Config } from '../../core/config/format.ts';
import { readStorageState } from '../../core/config/storage-state.ts';
import { NEGOTIATION_HEADER } from '../../report/secrets/harmless-names.ts';
import { secretsInHeader, secretsInJson } from '../../report/secrets/in-traffic.ts';
import { replaceInUrls, secretsInUrls } from '../../report/secrets/in-urls.ts';
import { redactStored } from '../../report/secrets/redact.ts';
import { credential, type Secret, secretUnder } from '../../report/secrets/secret.ts';

/** The settings that a report has to show, wherever their values come from. */
const SHOWN_SETTING = new RegExp(
  `^(${[
    'shop.(item|quantity|otherItem|outOfStockItem|query|broadQuery|eligibilityClaim|prices|restricted.*|gated.scopes.*)',
    'shop.(requires.*|limits.*|scarce.*|escalatedItem)',
    'shop.payment.[^.]+.(id|handler_id|type)|shop.address.address_(country|region)',
    'allow.*|assistant.(key|release)|client.id|tools.[^.]+.tool|levels.*|ports.*|workers|timeout',
    'baseline|pinnedKeys|ca|storageState|checks.*|webServer.([0-9]+.)?(cwd|name|port|timeout)|merchant.catalog',
  ].join('|')})$`,
);
const URL_SETTING = /^(targets|taps)\.|(url|uri|page\.open)$|^shop\.gated\.path$/i;

/**
 * What is secret of a variable's value. `before` is the setting's text up to it. All of it is, except in a setting that
 * reports show, and in a URL up to its host.
 */
export function secretsOfVariable(name: string, value: string, path: JsonPath, before: string): Secret[] {
  const [setting, key] = [path.join('.'), String(path.findLast((one) => typeof one === 'string'))];
  const isShown =
    SHOWN_SETTING.test(setting) ||
    (path[0] === 'headers' && NEGOTIATION_HEADER.test(key)) ||
    (URL_SETTING.test(setting) && /^([a-z]+:\/\/)?[^/?#]*$/i.test(before));
  // A query's values are judged by their names, once the URL is whole.
  const isInQuery = URL_SETTING.test(setting) && /[?&][^=&]+=$/.test(before);
  const isCalledSecret = /token|secret|passw|(api|private)_?key/i.test(name);
  return (isShown || isInQuery) && !isCalledSecret ? [] : [credential(value, key), credential(value)];
}

/** A user who writes a value into a header or a query does so to get in, unless it is short enough to be a setting. */
function given(secret: Secret): Secret {
  return secret.value.length >= 8 ? { ...secret, kind: 'credential' } : secret;
}

export function secretsOfUrl(url: string): Secret[] {
  return secretsInUrls(url).map(given);
}

function secretsOfState(path: string): Secret[] {
  const state = readStorageState(path);
  const origins = listAt(state, 'origins');
  const entries = [...listAt(state, 'cookies'), ...origins.flatMap((origin) => listAt(origin, 'localStorage'))];
  const secrets: Secret[] = [];
  const documents = origins.flatMap((origin) => listAt(origin, 'indexedDB'));
  for (const entry of entries) {
    const [name, value = ''] = [stringAt(entry, 'name'), stringAt(entry, 'value')];
    // A short entry is a setting, such as a currency, and no session.
    secrets.push(value.length >= 16 ? credential(value, `${name}=`) : secretUnder(`${name}=`, value));
    documents.push(parseJson(value));
  }
  walk(documents, (value) => {
    if (typeof value === 'string') secrets.push(secretUnder('', value));
  });
  return [...secrets, ...secretsInJson(documents)];
}

/** What a config holds that no output may, whether or not it is ever sent. */
export function secretsOf(config: Config): Secret[] {
  const { secrets, headers, storageState, tools: _, faults: __, ...settings } = config;
  const fields = Object.values(headers).flatMap((one) => Object.entries(one));
  return [
    ...secrets.map((value) => credential(value)),
    ...fields.flatMap(([name, value]) =>
      NEGOTIATION_HEADER.test(name) ? secretsOfUrl(value) : secretsInHeader(name, value).map(given),
    ),
    // A template is filled in when a step runs.
    ...[...secretsInJson(settings)].filter(({ value }) => !value.includes('${')).map(given),
    ...(storageState ? secretsOfState(storageState) : []),
  ];
}

/** A config's text with a variable in place of each secret of a URL, and what the user has to set them to. */
export function withVariables(config: string): { text: string; advice: string[] } {
  const advice = new Set<string>();
  const text = replaceInUrls(config, (secret) => {
    const name = secret.name.replace(/=$/, '') || 'query';
    const variable = `URL_${name.toUpperCase().replace(/\W/g, '_')}`;
    advice.add(`Set the environment variable ${variable} to the value of "${name}" in your URL.`);
    return `\${${variable}}`;
  });
  return { text: redactStored(text), advice: [...advice] };
}
