import { type InnerList, type Item, serializeInnerList } from 'structured-headers';
import type { HttpHeaders } from '../http.ts';
import { type Encoding, signText } from './algorithms.ts';
import { type HttpMessage, requiredComponents, sha256, signatureBase } from './http-base.ts';
import type { SigningKey } from './keys.ts';
import { type BotAuth, botAuthParameters, signatureAgent } from './web-bot-auth.ts';

/** UCP does not ask for these to be covered. Left out, they let anyone pass an old event off as a new one. */
const EVENT_HEADERS = ['webhook-id', 'webhook-timestamp'];

const LABEL = 'sig1';

export interface SignOptions {
  /** Components to leave uncovered. */
  omit?: readonly string[];
  encoding?: Encoding;
  /** Parameters beside `keyid`. */
  parameters?: Record<string, string>;
  /** Signs for the verifiers of Web Bot Auth too. */
  botAuth?: BotAuth;
}

/** The headers of a message, with `Content-Digest` and an RFC 9421 signature as UCP wants it. */
export function signedHeaders(message: HttpMessage, key: SigningKey, options: SignOptions = {}): HttpHeaders {
  const { 'content-digest': _, ...headers } = message.headers;
  if (message.body) headers['content-digest'] = `sha-256=:${sha256(message.body).toString('base64')}:`;
  const { botAuth } = options;
  if (botAuth) headers['signature-agent'] = signatureAgent(LABEL, botAuth);
  const agent: Item[] = botAuth ? [['signature-agent', new Map([['key', LABEL]])]] : [];
  const covered = [...requiredComponents(message), ...EVENT_HEADERS.filter((name) => name in headers)];
  const input: InnerList = [
    [...covered.map((name): Item => [name, new Map()]), ...agent].filter(
      ([name]) => !options.omit?.includes(String(name)),
    ),
    new Map([
      ['keyid', key.kid],
      ...Object.entries({ ...(botAuth && botAuthParameters(botAuth)), ...options.parameters }),
    ]),
  ];
  const signature = signText(signatureBase({ ...message, headers }, input), key, options.encoding);
  return {
    ...headers,
    'signature-input': `${LABEL}=${serializeInnerList(input)}`,
    signature: `${LABEL}=:${signature.toString('base64')}:`,
  };
}
