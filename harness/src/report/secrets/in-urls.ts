import { unescape as decodePercent } from 'node:querystring';
import { HARMLESS_PARAMETER } from './harmless-names.ts';
import { credential, type Secret, secretUnder } from './secret.ts';

/** A query or fragment in any text, JSON's escapes included. A signature base has the query by itself. */
const QUERY =
  /[?#](?<=(?:[/.:][^\s"'<>?#]{0,2000}[^\s"'<>?#[(]|\/|^[\w-]{0,200}|"@query": ).)(?:[^\s"'<>\\]|\\+(?:u00(?:26|3[dD])|\/))+/g;
const PARAMETER = /((?:[?#]|&amp;|&|\\+u0026)([\w.%[\]~:$-]+)(?:=|\\+u003[dD]))((?:(?!\\+u0026)[^&#])+)/g;
const USER_INFO = /(?<=:(?:\\?\/){2})([^\s/\\:@"'<>?#]*)(?::([^\s/\\"<>?#]*))?@/g;
/** A template's variable, or what was replaced earlier. */
const NO_VALUE = /^(\$?\{.*|\[secret(-\d+)?\]|…)$/;

function decoded(value: string): string {
  return decodePercent(
    value
      .replace(/\\+\//g, '/')
      .replace(/\\+u003d/gi, '=')
      .replaceAll('+', ' '),
  );
}

/** Replaces the user info of each URL in a text, and each query value whose name is not known to be harmless. */
export function replaceInUrls(text: string, replace: (secret: Secret, written: string) => string): string {
  const hidden = (secret: Secret, written: string): string =>
    written === '' || NO_VALUE.test(written) ? written : replace(secret, written);
  const inParameter = (whole: string, lead: string, name: string, written: string): string => {
    const value = decoded(written);
    // A harmless parameter, such as redirect_uri, may hold a URL that has secrets of its own.
    if (HARMLESS_PARAMETER.test(name) && (value.length > 2000 || secretsInUrls(value).length === 0)) return whole;
    return lead + hidden(secretUnder(`${name}=`, value), written);
  };
  const inQuery = (query: string): string => {
    // What ends the sentence is no part of the URL.
    const url = query.replace(/[.,:;)]{1,3}$/, '');
    if (/^\?[\w.~%-]{16,}$/.test(url))
      return `?${hidden(secretUnder('', url.slice(1)), url.slice(1))}${query.slice(url.length)}`;
    return url.replace(PARAMETER, inParameter) + query.slice(url.length);
  };
  const inUserInfo = (_: string, user: string, password?: string): string =>
    password
      ? `${hidden(secretUnder('', decodePercent(user)), user)}:${hidden(credential(decodePercent(password), 'password'), password)}@`
      : `${hidden(credential(decodePercent(user)), user)}${password === undefined ? '' : ':'}@`;
  const withoutUsers = text.includes('@') ? text.replace(USER_INFO, inUserInfo) : text;
  return /[?#]/.test(text) ? withoutUsers.replace(QUERY, inQuery) : withoutUsers;
}

export function secretsInUrls(text: string): Secret[] {
  const secrets: Secret[] = [];
  replaceInUrls(text, (secret, written) => {
    secrets.push(secret);
    // A plus sign is a space to some servers and itself to others.
    if (written.includes('+')) secrets.push({ ...secret, value: decodePercent(written) });
    if (written.length <= 2000 && written !== secret.value) secrets.push(...secretsInUrls(secret.value));
    return written;
  });
  return secrets;
}
