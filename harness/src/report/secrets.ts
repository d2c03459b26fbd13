import { unescape as decodePercent } from 'node:querystring';
import { at, isObject, parseJson, stringAt } from '@seamline/protocols/json';
import { FORM_TYPE } from '@seamline/protocols/oauth/names';
import { credentialsIn } from '@seamline/protocols/webmcp/credentials';
import { bodyOf } from '../trace/message.ts';
import type { Exchange } from '../trace/trace.ts';

/** Each secret with the names that it went under, in the order in which they appeared. */
export type Secrets = Map<string, Set<string>>;

const SECRET_HEADER = /authorization|(api|access|auth|subscription)-?key|token|secret|password/;
const SECRET_NAME =
  /^((access|refresh|id|auth|bearer|session|csrf|subject)_?token|token|(client_?)?secret|client_assertion|code_verifier|password|api_?key|private_?key|(checkout|payment)_mandate)$/i;
/** In a URL, these stand for a credential too: an authorization code, or the signature of a signed link. */
const SECRET_PARAMETER = /^(code|key|sig|hmac|auth|(x-\w+-)?(signature|credential|security-token))$/i;
/** A credential's other members say what kind it is. */
const DESCRIPTIVE = /(^|_)type$|^(name|brand|expiry.*|eci_value|id|handler_id|version)$/;
const PRIVATE_JWK_MEMBER = /^(d|p|q|dp|dq|qi|k)$/;
const WORTH_PARSING = /token|secret|password|credential|mandate|assertion|verifier|key|"kty"|[?&]\w+=/i;
const PEM = /-----BEGIN [A-Z ]*PRIVATE KEY-----([^-]+)-----END/g;

const named = new Set<string>();

/** Names secrets that the traffic would not show to be such. They are kept out of every output of this process. */
export function keepSecret(...values: string[]): void {
  for (const value of values) named.add(value);
}

export function namedSecrets(): string[] {
  return [...named];
}

function add(secrets: Secrets, name: string, value: unknown): void {
  const text = typeof value === 'number' ? String(value) : value;
  if (typeof text !== 'string' || text === '' || /^\[secret-\d+\]$/.test(text)) return;
  secrets.set(text, (secrets.get(text) ?? new Set<string>()).add(name));
}

function inParameters(secrets: Secrets, form: string, isSecret: (name: string) => boolean): void {
  for (const [name, value] of new URLSearchParams(form)) if (isSecret(name)) add(secrets, name, value);
}

/** In the URLs and the PEM blocks of any text. */
export function secretsInText(secrets: Secrets, text: string): void {
  if (text.includes('PRIVATE KEY'))
    for (const [, body = ''] of text.matchAll(PEM)) for (const line of body.split(/\s+|\\n/)) add(secrets, 'key', line);
  if (!text.includes('://')) return;
  for (const [, password = ''] of text.matchAll(/:\/\/[^\s/:@]*:([^\s/@]+)@/g))
    add(secrets, 'password', decodePercent(password));
  for (const [, query = ''] of text.matchAll(/[?#]([^\s"'<>?#]*)/g))
    inParameters(secrets, query, (name) => SECRET_NAME.test(name) || SECRET_PARAMETER.test(name));
}

function inJson(secrets: Secrets, root: unknown): void {
  const pending: [value: unknown, name: string, hidden: boolean][] = [[root, '', false]];
  for (const [value, name, hidden] of pending) {
    if (Array.isArray(value)) for (const item of value) pending.push([item, name, hidden]);
    else if (isObject(value)) {
      for (const [key, member] of Object.entries(value)) {
        const inCredential = (hidden || name === 'credential') && !DESCRIPTIVE.test(key);
        pending.push([member, key, inCredential || (at(value, 'kty') !== undefined && PRIVATE_JWK_MEMBER.test(key))]);
      }
    } else if (hidden || SECRET_NAME.test(name) || /^credentials?$/.test(name)) add(secrets, name, value);
    else if (typeof value === 'string') {
      // Tools and agents wrap JSON in text.
      if (value.startsWith('{')) pending.push([parseJson(value), '', false]);
      else secretsInText(secrets, value);
    }
  }
}

function inHeader(secrets: Secrets, name: string, value: string): void {
  if (name === 'location') secretsInText(secrets, value.replace(/^\//, '://'));
  if (name.endsWith('cookie')) {
    // Set-Cookie has attributes after each semicolon, where Cookie has further cookies.
    const pairs = name === 'cookie' ? /([^\s=;]+)=([^;]*)/g : /(?:^|, )([^\s=;,]+)=([^;,]*)/g;
    for (const [, cookie = '', content] of value.matchAll(pairs)) add(secrets, `cookie ${cookie}`, content);
  }
  if (!SECRET_HEADER.test(name)) return;
  const [, scheme = '', credential = value] = /^(Bearer|Basic|DPoP) +(.+)$/i.exec(value) ?? [];
  add(secrets, scheme || name, credential);
  if (scheme.toLowerCase() !== 'basic') return;
  const password = /:(.+)/s.exec(Buffer.from(credential, 'base64').toString())?.[1];
  add(secrets, 'password', password && decodePercent(password));
}

export function secretsIn(exchanges: readonly Exchange[]): Secrets {
  const secrets: Secrets = new Map();
  for (const value of named) add(secrets, 'secret', value);
  for (const exchange of exchanges) {
    if (exchange.kind === 'tool')
      for (const { kind, value } of credentialsIn(exchange.response?.output)) add(secrets, kind, value);
    secretsInText(secrets, exchange.request.url);
    for (const side of ['request', 'response'] as const) {
      if (exchange.kind === 'tool' || exchange.kind === 'message') inJson(secrets, bodyOf(exchange, side));
      if (exchange.kind !== 'http') continue;
      const { headers = {}, body = '' } = exchange[side] ?? {};
      for (const [name, value] of Object.entries(headers)) inHeader(secrets, name, value);
      if (stringAt(headers, 'content-type')?.startsWith(FORM_TYPE))
        inParameters(secrets, body, (name) => SECRET_NAME.test(name) || name === 'code');
      else if (WORTH_PARSING.test(body) || body.includes('\\u')) inBody(secrets, bodyOf(exchange, side), body);
    }
  }
  return secrets;
}

/** A body that does not parse, such as a stream of events or broken JSON, is searched for members that look secret. */
function inBody(secrets: Secrets, parsed: unknown, body: string): void {
  if (parsed !== undefined) {
    inJson(secrets, parsed);
    return;
  }
  secretsInText(secrets, body);
  for (const [, name = '', value] of body.matchAll(/"(\w+)"\s*:\s*"([^"]*)/g))
    if (SECRET_NAME.test(name) || /^(number|cvc|cryptogram)$/.test(name)) add(secrets, name, value);
}
