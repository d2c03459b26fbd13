import { readFileSync } from 'node:fs';
import { type JsonPath, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import type { Config } from './format.ts';

const SECRET_PLACES: readonly PropertyKey[] = ['headers', 'credential'];

/** A URL or an item's id may come from the environment too, and a report has to show those. */
export function isSecretVariable(name: string, path: JsonPath): boolean {
  return /token|secret|password|key/i.test(name) || path.some((key) => SECRET_PLACES.includes(key));
}

/** What a config holds that no output may, whether or not it is ever sent. */
export function secretsOf({ secrets, buyers, client, storageState }: Config): string[] {
  const cookies = listAt(storageState && parseJson(readFileSync(storageState, 'utf8')), 'cookies');
  return [
    ...secrets,
    ...buyers.map((buyer) => ('token' in buyer ? buyer.token : buyer.password)),
    ...(client?.secret ? [client.secret] : []),
    // A short cookie is a setting, and no session.
    ...cookies.map((cookie) => stringAt(cookie, 'value') ?? '').filter(({ length }) => length >= 16),
  ];
}
