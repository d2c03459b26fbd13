import { digestFailure, isSigned, type SignatureStep } from '@seamline/protocols/signatures/http-verify';
import { BOT_AUTH_TAG } from '@seamline/protocols/signatures/web-bot-auth';
import { type Check, fail, holds, PASS, ucp, untested, type Verdict } from '../../../core/check/check.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { AUGUST } from '../../on-each.ts';
import { businessProfiles } from '../../readings/http/documents.ts';
import { type SignedMessage, signedMessages } from '../../readings/http/signatures.ts';
import { everyCall } from '../../readings/ucp/every-call.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';
import { webhooks } from '../../readings/ucp/webhooks.ts';

/** A call need not be signed for UCP, and a verifier skips any other tag [overview > Identity Resolution Algorithm]. */
function isForOthers({ side, exchange, reading }: SignedMessage): boolean {
  const call = side === 'request' && exchange.operation !== 'order_webhook';
  return call && !reading?.key && (reading?.parameters?.tag ?? BOT_AUTH_TAG) !== BOT_AUTH_TAG;
}

/** Each step is one check's. A message that fails at another check's step gives no verdict here. */
function* passes(trace: Trace, ...steps: SignatureStep[]): Iterable<Verdict> {
  // The keys of a webhook that names another sender than the business in the trace are not in that one's profile.
  const others = businessProfiles(trace).length > 0 ? webhooks(trace).filter((one) => !one.fromBusiness) : [];
  const strangers = new Set(others.map(({ exchange }) => exchange));
  for (const message of signedMessages(trace)) {
    const { reading, exchange, side } = message;
    if (side === 'request' && (exchange.deliberate || strangers.has(exchange))) continue;
    if (!reading) yield untested("The trace lacks the signer's present keys, or the very bytes that were signed.");
    else if (!reading.failure) yield PASS;
    else if (isForOthers(message)) yield untested('The signature has a tag for another purpose than UCP.');
    else if (steps.includes(reading.failure.step)) {
      const name = side === 'request' ? exchange.operation : `the answer to ${exchange.operation}`;
      yield fail(message, `The signature on ${name} fails: ${reading.failure.reason}.`);
    }
  }
}

const REST = 'signatures/signed-purchase';
const CREATE = { from: 'assistant', operation: 'create_checkout' } as const;

export const signingKeyPublished: Check = {
  id: 'ucp/signing-key-published',
  level: 'error',
  rule: "A signature's keyid names a usable key in its signer's profile.",
  source: ucp('signatures > Key Discovery'),
  advice: 'Publish a new key before signing with it, and send its kid as keyid.',
  judge: (trace) => passes(trace, 'key', 'algorithm'),
  faults: [
    {
      id: 'key-used-before-published',
      summary: 'The assistant signs with its new key before its profile lists it.',
      culprit: 'assistant',
      scenario: 'signatures/rotation',
      rules: [{ on: { operation: 'platform_profile', nth: 2 }, response: [{ remove: "$['keys','signing_keys'][0]" }] }],
    },
  ],
};

/** A digest needs no key, so one is judged also where the message is unsigned or its signer's profile is not in the trace. */
function* digestsWithoutKey(trace: Trace): Iterable<Verdict> {
  const read = signedMessages(trace).filter(({ reading, keyless }) =>
    keyless ? reading?.failure?.step === 'digest' : reading,
  );
  const judged = new Set(read.map(({ exchange, side }) => exchange[side]));
  for (const call of [...everyCall(trace), ...webhooks(trace)]) {
    const { exchange } = call;
    const { request, response, operation, deliberate } = exchange;
    for (const side of deliberate ? (['response'] as const) : (['request', 'response'] as const)) {
      const message = side === 'request' ? request : response;
      if (!message?.body || judged.has(exchange[side]) || message.headers['content-encoding']) continue;
      const header = message.headers['content-digest'];
      const due =
        header?.includes('sha-256') || (header && 'transport' in call && releaseOfCall(trace, call).version >= AUGUST);
      if (!isSigned(message) && !due) continue;
      const failure = digestFailure(message);
      const name = side === 'request' ? operation : `the answer to ${operation}`;
      yield holds(!failure, { exchange, side, path: [] }, `The digest of ${name} fails: ${failure?.reason}.`);
    }
  }
}

export const digestMatches: Check = {
  id: 'ucp/digest-matches',
  level: 'error',
  rule: 'The Content-Digest of a message is the SHA-256 of its body as sent.',
  source: ucp('signatures > Headers'),
  advice: 'Hash the very bytes that go out, and let nothing on the way parse and rewrite them.',
  judge: (trace) => [...passes(trace, 'digest'), ...digestsWithoutKey(trace)],
  faults: [
    {
      id: 'request-changed-under-signature',
      summary: "The quantity in the assistant's request changes after it was signed.",
      culprit: 'assistant',
      scenario: REST,
      rules: [{ on: CREATE, request: [{ raise: '$.line_items[0].quantity', by: 1 }], resign: false }],
    },
    {
      id: 'answer-changed-under-signature',
      summary: "The order's link in the checkout's answer changes after it was signed.",
      culprit: 'checkout',
      scenario: REST,
      rules: [
        {
          on: { operation: 'complete_checkout' },
          response: [{ set: '$.order.permalink_url', to: 'https://elsewhere.example/order' }],
          resign: false,
        },
      ],
    },
  ],
};

export const signatureVerifies: Check = {
  id: 'ucp/signature-verifies',
  level: 'error',
  rule: 'The signature on a request, an answer or a webhook verifies with the key that it names.',
  source: ucp('signatures > REST Request Verification'),
  advice:
    'Sign the message as it goes out, with the key that keyid names. Build the signature base as RFC 9421 says, and write ECDSA signatures as r and s side by side, not as DER.',
  judge: (trace) => passes(trace, 'missing', 'syntax', 'encoding', 'other-key', 'signature', 'expired'),
  faults: [
    {
      id: 'signature-in-der',
      summary: 'The assistant writes its signatures in DER.',
      culprit: 'assistant',
      scenario: REST,
      rules: [{ on: CREATE, request: [{ sign: { encoding: 'der' } }] }],
    },
    {
      id: 'kid-reused',
      summary: 'The assistant signs with its new key under the kid of the old one.',
      culprit: 'assistant',
      scenario: 'signatures/rotation',
      rules: [{ on: { from: 'assistant', operation: 'update_checkout' }, request: [{ sign: { kid: 'former' } }] }],
    },
    {
      id: 'webhook-forged',
      summary: "A webhook names the business's key, and was signed with another.",
      culprit: 'checkout',
      scenario: REST,
      rules: [{ on: { operation: 'order_webhook' }, request: [{ sign: { by: 'stranger' } }] }],
    },
  ],
};

export const signatureCoverage: Check = {
  id: 'ucp/signature-coverage',
  level: 'error',
  rule: 'A signature covers the method, authority, path, query, idempotency key and body, or the status and body. The spec demands UCP-Agent too and its examples leave that out, so that only warns.',
  source: ucp('signatures > REST Request Signing'),
  advice:
    'Add what is missing to the components in Signature-Input. What is left out can be changed by anyone on the way.',
  *judge(trace) {
    yield* passes(trace, 'coverage');
    for (const message of signedMessages(trace)) {
      const { side, exchange, keyless, reading = keyless } = message;
      if (side === 'response' || !reading || reading.failure || !exchange.request.headers['ucp-agent']) continue;
      const words = `The signature on ${exchange.operation} does not cover ucp-agent.`;
      yield holds(reading.components?.includes('ucp-agent'), message, words, { level: 'warning' });
    }
  },
  faults: [
    {
      id: 'body-not-covered',
      summary: "The assistant's signature leaves out the digest of the body.",
      culprit: 'assistant',
      scenario: REST,
      rules: [{ on: CREATE, request: [{ sign: { omit: ['content-digest'] } }] }],
    },
    {
      id: 'sender-not-covered',
      summary: "The signature on the checkout's webhook leaves out UCP-Agent.",
      culprit: 'checkout',
      scenario: REST,
      rules: [{ on: { operation: 'order_webhook' }, request: [{ sign: { omit: ['ucp-agent'] } }] }],
    },
  ],
};

export const signatureNamesNoAlgorithm: Check = {
  id: 'ucp/signature-names-no-algorithm',
  level: 'warning',
  rule: "Signature-Input has no alg parameter, since the key's curve picks the algorithm.",
  source: ucp('signatures > Signature Algorithms'),
  advice: 'Leave alg out of Signature-Input. Many RFC 9421 libraries add it unless told not to.',
  *judge(trace) {
    for (const message of signedMessages(trace)) {
      const parameters = (message.reading ?? message.keyless)?.parameters;
      // That form of 2026-08-25 follows rules of its own.
      if (parameters && parameters.tag !== 'web-bot-auth')
        yield holds(parameters.alg === undefined, message, 'Signature-Input has an alg parameter.');
    }
  },
  faults: [
    {
      id: 'algorithm-named',
      summary: 'The checkout names the algorithm in the signature on its answer.',
      culprit: 'checkout',
      scenario: REST,
      rules: [
        { on: { operation: 'complete_checkout' }, response: [{ sign: { parameters: { alg: 'ecdsa-p256-sha256' } } }] },
      ],
    },
  ],
};
