import { signCard, trustedKeyUrls } from '@seamline/protocols/a2a/card-signature';
import { isObject, parseJson } from '@seamline/protocols/json';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import type { Resign } from '../faults/injector.ts';
import { senderOf } from '../trace/message.ts';
import type { Party } from '../trace/trace.ts';

/** Signs an edited message as its sender would have. A party whose key we do not hold stays as edited. */
export function resigner(keys: Partial<Record<Party, SigningKey>>): Resign {
  return async (exchange, side, message) => {
    const key = keys[senderOf({ exchange, side })];
    const card = key && exchange.operation === 'card' ? parseJson(message.body) : undefined;
    const [jku] = trustedKeyUrls(card, exchange.request.url);
    return key && jku && isObject(card)
      ? { ...message, body: JSON.stringify(await signCard(card, key, jku)) }
      : message;
  };
}
