import { stringAt } from '@seamline/protocols/json';
import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import { BASE_RELEASE } from '@seamline/protocols/ucp/releases/index';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { UNSIGNED } from '../../faults/stock-edits.ts';
import { onEach } from '../../on-each.ts';
import { signedMessages } from '../../readings/http/signatures.ts';
import { type Answered, checkoutCalls } from '../../readings/ucp/calls.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';
import { hasOtherCredential } from './verifier.ts';

const GRACE_MS = 7 * 86_400_000;

/** The A2A binding and the January releases have no RFC 9421. */
function completions(trace: Trace): Answered[] {
  return checkoutCalls(trace).filter(
    (call) =>
      call.operation === 'complete_checkout' &&
      call.transport !== 'a2a' &&
      releaseOfCall(trace, call).version >= BASE_RELEASE.version,
  );
}

export const completionAuthenticated: Check = {
  id: 'ucp/completion-authenticated',
  level: 'warning',
  rule: 'A request that completes a checkout is signed, or bears another credential.',
  source: ucp('signatures > When Signatures Apply'),
  advice:
    'Sign it with a key from the profile, or send an API key or a token. A client certificate counts too, and no trace shows it.',
  judge: onEach(completions, ({ exchange }) => {
    const known = isSigned(exchange.request) || hasOtherCredential(exchange.request);
    return holds(known, locate(exchange, 'request'), 'complete_checkout has no signature, API key or token.');
  }),
  faults: [
    {
      id: 'completion-anonymous',
      summary: 'The assistant completes a checkout without signing.',
      culprit: 'assistant',
      scenario: 'signatures/signed-purchase',
      rules: [{ on: { operation: 'complete_checkout' }, request: UNSIGNED }],
    },
  ],
};

export const completionSigned: Check = {
  id: 'ucp/completion-signed',
  level: 'warning',
  rule: 'The answer that completes a checkout is signed.',
  source: ucp('signatures > When Signatures Apply'),
  advice: 'Sign @status, content-digest and content-type with a key from the profile.',
  judge: onEach(completions, ({ exchange, resource }) => {
    if (!exchange.response || stringAt(resource.value, 'status') !== 'completed') return undefined;
    return holds(
      isSigned(exchange.response),
      locate(exchange, 'response'),
      'The answer that confirms the order is not signed.',
    );
  }),
  faults: [
    {
      id: 'completion-unsigned',
      summary: 'The checkout confirms an order without signing.',
      culprit: 'checkout',
      scenario: 'signatures/signed-purchase',
      rules: [{ on: { operation: 'complete_checkout' }, response: UNSIGNED }],
    },
  ],
};

export const oldKeyKept: Check = {
  id: 'ucp/old-key-kept',
  level: 'warning',
  rule: 'A key stays in its profile for seven days after it was last used, unless it is compromised.',
  source: ucp('signatures > Key Rotation'),
  advice: 'Add the new key beside the old one, and remove the old one a week later.',
  *judge(trace) {
    const verified = signedMessages(trace).filter(({ reading }) => reading && !reading.failure);
    for (const [kid, { exchange, copies }] of new Map(verified.map((one) => [one.reading?.keyid, one]))) {
      for (const copy of copies) {
        if (copy.exchange.start < exchange.end || copy.exchange.at - exchange.at >= GRACE_MS) continue;
        const kept = publicKeysOf(copy.value).some((key) => stringAt(key, 'kid') === kid);
        yield holds(
          kept,
          copy,
          `The key ${quoted(kid)} is gone, and what it signed in the last week no longer verifies.`,
        );
      }
    }
  },
  faults: [
    {
      id: 'old-key-dropped',
      summary: 'The assistant removes its old key as soon as it has a new one.',
      culprit: 'assistant',
      scenario: 'signatures/rotation',
      rules: [{ on: { operation: 'platform_profile' }, response: [{ remove: "$['keys','signing_keys'][1]" }] }],
    },
  ],
};
