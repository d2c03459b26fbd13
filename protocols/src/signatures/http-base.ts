import { createHash } from 'node:crypto';
import {
  type InnerList,
  type Item,
  isInnerList,
  parseDictionary,
  serializeInnerList,
  serializeItem,
} from 'structured-headers';
import type { HttpRequest, HttpResponse } from '../http.ts';
import { stringAt } from '../json.ts';

/** A request, or an answer. An answer's signature may also cover parts of its request. */
export type HttpMessage = HttpRequest | (HttpResponse & { request?: HttpRequest });

/** The base cannot be built. `unsupported` means that the fault is not the signer's. */
export class ComponentError extends Error {
  readonly unsupported: boolean;

  constructor(message: string, unsupported = false) {
    super(message);
    this.unsupported = unsupported;
  }
}

export function sha256(body: string | Uint8Array): Buffer {
  return createHash('sha256').update(body).digest();
}

/** What UCP has a signature cover [signatures > REST Request Signing, REST Response Signing]. */
export function requiredComponents(message: HttpMessage): string[] {
  const content = message.body
    ? ['content-digest', ...('content-type' in message.headers ? ['content-type'] : [])]
    : [];
  if ('status' in message) return ['@status', ...content];
  const query = message.url.includes('?') ? ['@query'] : [];
  const sent = ['ucp-agent', 'idempotency-key'].filter((name) => name in message.headers);
  return ['@method', '@authority', '@path', ...query, ...sent, ...content];
}

/** RFC 9421 §2.2. The authority is the one that the sender addressed, which is in `Host` once it has arrived. */
function requestComponents({ method, url, headers }: HttpRequest): Record<string, string> {
  const { protocol, host, pathname, search } = new URL(url);
  const authority = (headers.host && URL.parse(`${protocol}//${headers.host}`)?.host) || host;
  return {
    host: headers.host ?? host,
    '@method': method,
    '@scheme': protocol.slice(0, -1),
    '@authority': authority,
    '@path': pathname,
    '@query': search || '?',
    '@request-target': pathname + search,
    '@target-uri': `${protocol}//${authority}${pathname}${search}`,
  };
}

function componentsOf(message: HttpMessage): Record<string, string> {
  return {
    'content-length': String(Buffer.byteLength(message.body ?? '')),
    ...message.headers,
    ...('status' in message ? { '@status': String(message.status) } : requestComponents(message)),
  };
}

function memberOf(dictionary: string, key: string): string | undefined {
  const member = parseDictionary(dictionary).get(key);
  return member && (isInnerList(member) ? serializeInnerList(member) : serializeItem(member));
}

/** The exact text that is signed (RFC 9421 §2.5). `input` is the signature's member of `Signature-Input`. */
export function signatureBase(message: HttpMessage, input: InnerList): string {
  const own = componentsOf(message);

  function lineOf(component: Item): string {
    const [name, parameters] = component;
    const identifier = serializeItem(component);
    if ([...parameters.keys()].some((one) => one !== 'req' && one !== 'key')) {
      throw new ComponentError(`it covers ${identifier}, whose parameters are not supported`, true);
    }
    const request = 'status' in message && message.request;
    const whole = stringAt(parameters.has('req') ? request && componentsOf(request) : own, String(name));
    const key = parameters.get('key');
    const value = whole !== undefined && typeof key === 'string' ? memberOf(whole, key) : whole;
    if (value === undefined) throw new ComponentError(`it covers ${identifier}, which the message does not have`);
    return `${identifier}: ${value.trim()}`;
  }

  return [...input[0].map(lineOf), `"@signature-params": ${serializeInnerList(input)}`].join('\n');
}
