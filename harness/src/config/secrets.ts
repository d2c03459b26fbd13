import { type JsonPath, listAt, stringAt } from '@seamline/protocols/json';
import type { Config } from './format.ts';
import { readStorageState } from './storage-state.ts';

const SECRET_PLACES: readonly PropertyKey[] = ['headers', 'credential'];

/** A URL or an item's id may come from the environment too, and a report has to show those. */
export function isSecretVariable(name: string, path: JsonPath): boolean {
  return /token|secret|password|key/i.test(name) || path.some((key) => SECRET_PLACES.includes(key));
}

/** What a config holds that no output may, whether or not it is ever sent. */
export function secretsOf({ secrets, buyers, client, storageState }: Config): string[] {
  const cookies = listAt(storageState && readStorageState(storageState), 'cookies');
  return [
    ...secrets,
    ...buyers.map((buyer) => ('token' in buyer ? buyer.token : buyer.password)),
    ...(client?.secret ? [client.secret] : []),
    // A short cookie is a setting, and no session.
    ...cookies.map((cookie) => stringAt(cookie, 'value') ?? '').filter(({ length }) => length >= 16),
  ];
}
