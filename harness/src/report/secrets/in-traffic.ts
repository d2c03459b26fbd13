import { unescape as decodePercent } from 'node:querystring';
import { at, isObject, parseJson } from '@seamline/protocols/json';
import { FORM_TYPE } from '@seamline/protocols/oauth/names';
import { credentialsIn } from '@seamline/protocols/webmcp/credentials';
import { bodyOf, type Side } from '../../core/trace/message.ts';
import type { Exchange, HttpExchange } from '../../core/trace/trace.ts';
import { HARMLESS_HEADER } from './harmless-names.ts';
import { secretsInUrls } from './in-urls.ts';
import { credential, type Secret, secretUnder } from './secret.ts';

/** A body is what a report is about, so its members are shown unless they are known to hold a credential. */
const SECRET_MEMBER =
  /^((access|refresh|id|auth|bearer|session|csrf|subject)[_-]?token|token|(client[_-]?)?secret|(client_)?assertion|code_verifier|password|api[_-]?key|private_?key|(checkout|payment)_mandate|cv[cv]2?|security_?code|cryptogram|pan|card_?number)$/i;
/** A credential's other members say what kind it is. */
const DESCRIPTIVE = /(^|_)type$|^(name|brand|expiry.*|eci_value|id|handler_id|version)$/;
const PRIVATE_JWK_MEMBER = /^(d|p|q|dp|dq|qi|k)$/;
const WORTH_PARSING =
  /token|secret|password|credential|mandate|assertion|verifier|key|"kty"|"cv[cv]|"pan"|card_?number|security_?code|cryptogram|[?&#][\w.-]+=|@|\\u/i;
const PEM = /-----BEGIN [A-Z ]*PRIVATE KEY-----([^-]+)-----END/g;

/** In the URLs and the PEM blocks of any text. */
export function secretsInText(text: string): Secret[] {
  const blocks = text.includes('PRIVATE KEY') ? [...text.matchAll(PEM)] : [];
  const lines = blocks.flatMap(([, body = '']) => body.split(/\s+|\\n/));
  return [...lines.map((line) => credential(line, 'key')), ...secretsInUrls(text)];
}

export function* secretsInJson(root: unknown): Iterable<Secret> {
  const pending: [value: unknown, name: string, hidden: boolean][] = [[root, '', false]];
  for (const [value, name, hidden] of pending) {
    if (Array.isArray(value)) for (const item of value) pending.push([item, name, hidden]);
    else if (isObject(value)) {
      for (const [key, member] of Object.entries(value)) {
        const inCredential = (hidden || name === 'credential') && !DESCRIPTIVE.test(key);
        pending.push([member, key, inCredential || (at(value, 'kty') !== undefined && PRIVATE_JWK_MEMBER.test(key))]);
      }
    } else if (hidden || SECRET_MEMBER.test(name) || /^credentials?$/.test(name)) {
      if (typeof value === 'string' || typeof value === 'number') yield credential(String(value), name);
    } else if (typeof value === 'string') {
      // Tools and agents wrap JSON in text.
      const wrapped = value.startsWith('{') ? parseJson(value) : undefined;
      if (wrapped) pending.push([wrapped, '', false]);
      else yield* secretsInText(value);
    }
  }
}

/** A text that does not parse, such as broken JSON or a message that quotes some, is searched for members by name. */
export function* secretsInFragments(text: string): Iterable<Secret> {
  yield* secretsInText(text);
  for (const [, name = '', value = ''] of text.matchAll(/"(\w+)\\?"\s*:\s*\\?"([^"\\]*)/g))
    if (SECRET_MEMBER.test(name) || name === 'number' || (text.includes('"kty') && PRIVATE_JWK_MEMBER.test(name)))
      yield credential(value, name);
}

/** The parts of a header's value that stay hidden. A scheme and the names of cookies are shown. */
export function secretsInHeader(name: string, value: string): Secret[] {
  if (name === 'cookie' || name === 'set-cookie') {
    // Set-Cookie has attributes after each semicolon, where Cookie has further cookies.
    const pairs = name === 'cookie' ? /(?:^|;)\s*([^=;]+)=([^;]*)/g : /(?:^|, |\n)([^\s=;,]+)=((?:[^;,\n]|,(?! ))*)/g;
    const cookies = [...value.matchAll(pairs)].flatMap(([, cookie, content = '']) =>
      [content, decodePercent(content.replace(/^"|"$/g, ''))].map((form) => secretUnder(`${cookie}=`, form)),
    );
    if (cookies.length > 0) return cookies;
  }
  const scheme = name.endsWith('authorization') ? /^([A-Za-z-]{1,12}) +(.+)$/ : /^(Bearer|Basic) +(.+)$/i;
  const [, word = '', token] = scheme.exec(value) ?? [];
  if (!token) return [secretUnder(name, value), ...secretsInUrls(value)];
  if (word.toLowerCase() !== 'basic') return [credential(token, `${word} `)];
  // Some APIs take their key as the user name, with no password.
  const [, user = '', password] = /^([^:]*):(.*)$/s.exec(Buffer.from(token, 'base64').toString()) ?? [];
  return [credential(token, `${word} `), credential(decodePercent(password || user), 'password')];
}

function* inMessage(exchange: HttpExchange, side: Side): Iterable<Secret> {
  const { headers = {}, body = '' } = exchange[side] ?? {};
  for (const [name, value] of Object.entries(headers))
    yield* HARMLESS_HEADER.test(name) ? secretsInUrls(value) : secretsInHeader(name, value);
  if (headers['content-type']?.startsWith(FORM_TYPE)) {
    for (const [name, value] of new URLSearchParams(body))
      if (SECRET_MEMBER.test(name) || name === 'code') yield credential(value, `${name}=`);
  } else if (WORTH_PARSING.test(body)) {
    const parsed = bodyOf(exchange, side);
    yield* parsed === undefined ? secretsInFragments(body) : secretsInJson(parsed);
  }
}

export function* secretsInTraffic(exchanges: readonly Exchange[]): Iterable<Secret> {
  for (const exchange of exchanges) {
    if (exchange.kind === 'tool')
      for (const { value, path } of credentialsIn(exchange.response?.output))
        yield credential(value, String(path.at(-1) ?? ''));
    yield* secretsInUrls(exchange.request.url);
    for (const side of ['request', 'response'] as const) {
      if (exchange.kind === 'http') yield* inMessage(exchange, side);
      else if (exchange.kind !== 'tools') yield* secretsInJson(bodyOf(exchange, side));
    }
  }
}
