import { at, objectAt } from '@seamline/protocols/json';
import { bearerIn } from '@seamline/protocols/oauth/wire';
import { ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import type { Trace } from '../../core/trace/trace.ts';
import { type A2aCall, cardFor } from '../readings/a2a/calls.ts';
import { creatorOf } from '../readings/a2a/tasks.ts';

/** What a probe sends as a token that nobody has issued. */
export const MADE_UP_TOKEN = 'made-up-token';

/** Whether a card has a scheme whose credential goes in Authorization. */
export function takesTokens(card: unknown): boolean {
  return Object.values(objectAt(card, 'securitySchemes')).some(
    (scheme) =>
      !(
        at(scheme, 'apiKeySecurityScheme') ??
        at(scheme, 'mtlsSecurityScheme') ??
        /^(apiKey|mutualTLS)$/.test(String(at(scheme, 'type')))
      ),
  );
}

/** Whether a call surely comes from someone other than the signed-in buyer who started a task. */
export function isStranger(trace: Trace, call: A2aCall, taskId: string | undefined): boolean {
  const buyerOf = (one: A2aCall | undefined): string | undefined =>
    trace.holders?.get(bearerIn(one?.exchange.request.headers.authorization) ?? '');
  const owner = buyerOf(creatorOf(trace, taskId));
  const card = cardFor(trace, call);
  // An agent that takes no tokens cannot tell buyers apart by them.
  if (owner === undefined || !(takesTokens(card) || ucpExtensionIn(card))) return false;
  return call.exchange.request.headers.authorization ? (buyerOf(call) ?? owner) !== owner : true;
}
