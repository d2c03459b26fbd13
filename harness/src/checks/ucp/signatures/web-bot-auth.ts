import { isObject } from '@seamline/protocols/json';
import { thumbprintOf } from '@seamline/protocols/signatures/keys';
import { BOT_AUTH_TAG } from '@seamline/protocols/signatures/web-bot-auth';
import { dictionary } from '@seamline/protocols/structured-fields';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { type InnerList, isInnerList } from 'structured-headers';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { agentUrlOf, type SignedMessage, signedMessages } from '../../readings/http/signatures.ts';
import { everyCall } from '../../readings/ucp/every-call.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';
import { webhooks } from '../../readings/ucp/webhooks.ts';

const DAY_S = 86_400;

function signedRequests(trace: Trace): (SignedMessage & { release: string })[] {
  const signed = signedMessages(trace).filter(
    ({ side, exchange }) =>
      side === 'request' && /web-bot-auth|signature-agent/.test(exchange.request.headers['signature-input'] ?? ''),
  );
  if (signed.length === 0) return [];
  const releases = new Map([
    ...everyCall(trace).map((call) => [call.exchange, releaseOfCall(trace, call).version] as const),
    ...webhooks(trace).map(({ exchange, value }) => [exchange, releaseOf(value)?.version ?? ''] as const),
  ]);
  return signed.map((message) => ({ ...message, release: releases.get(message.exchange) ?? '' }));
}

/** Without the key, only the form of a thumbprint shows. */
function isThumbprint(keyid: unknown, { copies }: SignedMessage): boolean {
  const keys = copies.flatMap(({ value }) => publicKeysOf(value)).filter(isObject);
  const key = keys.findLast(({ kid, kty }) => kid === keyid && (kty === 'EC' || kty === 'OKP'));
  return key ? keyid === thumbprintOf(key) : /^[\w-]{43}$/.test(String(keyid));
}

function judgeOne(
  message: SignedMessage,
  label: string,
  [components, parameters]: InnerList,
  alone: boolean,
): Verdict[] {
  const has = (condition: unknown, flaw: string, level?: 'warning'): Verdict =>
    holds(condition, message, `The Web Bot Auth signature ${quoted(label)} ${flaw}.`, { cause: level, level });
  const keyed = components.some(([name, own]) => name === 'signature-agent' && own.get('key') === label);
  const tag = parameters.get('tag');
  // One of several signatures may be for another purpose.
  if (tag !== BOT_AUTH_TAG)
    return keyed && (tag === undefined || alone) ? [has(false, `has no tag="${BOT_AUTH_TAG}"`)] : [];
  const [created, expires] = [parameters.get('created'), parameters.get('expires')];
  const timed = typeof created === 'number' && typeof expires === 'number';
  return [
    has(agentUrlOf(message, label), 'has no member of that name in Signature-Agent with an HTTPS URL'),
    has(keyed, 'does not cover "signature-agent" with its label as the key'),
    has(isThumbprint(parameters.get('keyid'), message), "has a keyid that is not its key's RFC 7638 thumbprint"),
    has(timed, 'lacks created or expires'),
    has(!timed || expires - created <= DAY_S, 'lasts longer than 24 hours', 'warning'),
    has(parameters.has('nonce'), 'has no nonce', 'warning'),
  ];
}

export const botAuthComplete: Check = {
  id: 'ucp/web-bot-auth-complete',
  level: 'error',
  rule: "From 2026-08-25, a signature for Web Bot Auth has its tag, created and expires, the key's thumbprint for keyid, and covers its own member of Signature-Agent. Without a nonce, or for more than a day, it warns.",
  source: ucp('signatures > WBA Interop'),
  advice: 'Send Signature-Agent: sig1="<your profile>";type=jwks_uri, and cover it as "signature-agent";key="sig1".',
  judge: onEachSince(AUGUST, signedRequests, (message) => {
    const { failure } = message.reading ?? {};
    const inputs = [...(dictionary(message.exchange.request.headers['signature-input']) ?? [])];
    return [
      failure?.step === 'thumbprint' && fail(message, `The Web Bot Auth signature fails: ${failure.reason}.`),
      inputs.map(([label, input]) => isInnerList(input) && judgeOne(message, label, input, inputs.length === 1)),
    ];
  }),
  faults: [
    {
      id: 'bot-auth-without-times',
      summary: 'The assistant tags its signature for Web Bot Auth, and gives it no lifetime.',
      culprit: 'assistant',
      scenario: 'conformance/ucp/web-bot-auth',
      rules: [
        {
          on: { operation: 'create_checkout', nth: 1 },
          request: [{ header: 'signature-agent' }, { sign: { parameters: { tag: BOT_AUTH_TAG, nonce: 'once' } } }],
        },
      ],
    },
  ],
};
