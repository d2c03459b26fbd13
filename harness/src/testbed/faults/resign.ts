import { signCard, trustedKeyUrls } from '@seamline/protocols/a2a/card-signature';
import { authorizationIn, authorized } from '@seamline/protocols/ap2/authorization';
import { isObject, parseJson, stringAt, walk } from '@seamline/protocols/json';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { partOf } from '@seamline/protocols/signatures/jws-parts';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import type { Editable } from '../../core/faults/edits.ts';
import { keyFor, type Signing } from '../../core/faults/signing.ts';
import type { Sender } from '../../core/parties.ts';
import { senderOf } from '../../core/trace/message.ts';
import type { HttpExchange } from '../../core/trace/trace.ts';
import type { Resign } from './injector.ts';

async function cardBody(
  { request }: HttpExchange,
  { body }: Editable,
  key: SigningKey,
  how?: Signing,
): Promise<string | undefined> {
  const card = parseJson(body);
  const [jku] = trustedKeyUrls(card, request.url);
  return jku && isObject(card) ? JSON.stringify(await signCard(card, key, jku, how)) : body;
}

/** Renews the AP2 signature of each checkout in a body that bears one made with this key. */
async function reauthorized(body: string, key: SigningKey): Promise<string> {
  const signed = new Map<string, object>();
  walk(parseJson(body), (value) => {
    const old = authorizationIn(value);
    if (old && isObject(value) && !signed.has(old) && stringAt(partOf(old, 0), 'kid') === key.kid)
      signed.set(old, value);
  });
  let renewed = body;
  for (const [old, one] of signed)
    renewed = renewed.replaceAll(old, authorizationIn(await authorized(one, key)) ?? old);
  return renewed;
}

function bearsSignatureOf({ headers = {} }: Editable, key: SigningKey): boolean {
  return 'signature' in headers && Boolean(headers['signature-input']?.includes(`keyid="${key.kid}"`));
}

/** Signs an edited message as its sender would have. One that our keys did not sign stays as edited. */
export function resigner(keys: Partial<Record<Sender, SigningKey>>): Resign {
  return async (exchange, side, edited) => {
    const message = { ...edited };
    const signing: Signing | undefined = message.signing;
    delete message.signing;
    // Our page and agent sign with the assistant's key when they front another's business.
    const lent = keys.assistant && bearsSignatureOf(message, keys.assistant);
    const own = keys[lent ? 'assistant' : senderOf({ exchange, side })];
    if (!own) return message;
    const key = keyFor(own, signing);
    if (exchange.operation === 'card') return { ...message, body: await cardBody(exchange, message, key, signing) };
    if (message.body?.includes('merchant_authorization')) message.body = await reauthorized(message.body, own);
    if (!signing && !bearsSignatureOf(message, own)) return message;
    const { headers = {}, body = '', status = 200 } = message;
    const http = side === 'request' ? { ...exchange.request, headers, body } : { status, headers, body };
    return { ...message, headers: signedHeaders(http, key, signing) };
  };
}
