import type { HttpRequest } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import {
  isBaseline,
  isSigned,
  SIGNATURE_CODES,
  type SignatureReading,
} from '@seamline/protocols/signatures/http-verify';
import { BOT_AUTH_TAG } from '@seamline/protocols/signatures/web-bot-auth';
import { explanationIn, TRANSPORT_STATUS } from '@seamline/protocols/ucp/errors';
import { BASE_RELEASE } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { onEach } from '../../on-each.ts';
import { agentUrlOf, type SignedMessage, signedRequests } from '../../readings/http/signatures.ts';
import { type AnyCall, everyCall } from '../../readings/ucp/every-call.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';
import { refusedForSignature } from '../../readings/ucp/signature-refusal.ts';
import { webhooks } from '../../readings/ucp/webhooks.ts';

const PROBE = 'conformance/ucp/bad-signatures';

/** The spec's other mechanisms, as far as a trace shows them [overview > Authentication Mechanisms]. */
export function hasOtherCredential({ headers }: HttpRequest): boolean {
  // A business may call the header for its key whatever it likes.
  return Object.keys(headers).some((name) => /auth|api.?key|access.?key|token|secret|cookie/.test(name));
}

export function mustBeRefused(message: SignedMessage | undefined, release?: Release): SignatureReading['failure'] {
  const { failure, parameters, label = '' } = message?.reading ?? {};
  // Before 2026-08-25 the spec's verifier takes whatever a signer chose to cover.
  if (failure?.step === 'coverage' && !release?.strictSignatures) return undefined;
  // To enforce `expires` is optional, and so is a key from Signature-Agent [signatures > WBA Interop].
  const elsewhere = message && parameters?.tag === BOT_AUTH_TAG && agentUrlOf(message, label);
  return failure?.step === 'expired' || (failure?.step === 'key' && elsewhere) ? undefined : failure;
}

/** A receiver may ignore a field that it cannot parse [RFC 8941, 4.2], and then sees no signature. */
function isUnreadable(trace: Trace, { exchange }: AnyCall): boolean {
  const { failure, label } = signedRequests(trace).get(exchange)?.reading ?? {};
  return failure?.step === 'syntax' && label === undefined;
}

function isServedUnsigned({ exchange: { request }, resource }: AnyCall): boolean {
  return resource !== undefined && !isSigned(request) && !hasOtherCredential(request);
}

/** Whether the spec leaves the code open: a header is unreadable, the digest is absent, or the key is of a curve that need not be supported. */
function isAlsoFair(code: string, trace: Trace, call: AnyCall): boolean {
  const { key, failure } = signedRequests(trace).get(call.exchange)?.reading ?? {};
  // A verifier that finds no keyid has no key either.
  if (isUnreadable(trace, call)) return code === SIGNATURE_CODES.missing || code === SIGNATURE_CODES.key;
  if (failure?.step === 'digest')
    return code === SIGNATURE_CODES.syntax && !call.exchange.request.headers['content-digest'];
  const optional = failure?.step === 'signature' && key?.crv !== 'P-256';
  return optional && (code === SIGNATURE_CODES.algorithm || code === SIGNATURE_CODES.key);
}

function* badlySigned(trace: Trace): Iterable<[AnyCall, NonNullable<SignatureReading['failure']>]> {
  for (const call of everyCall(trace)) {
    const release = releaseOfCall(trace, call);
    const failure = mustBeRefused(signedRequests(trace).get(call.exchange), release);
    // The January releases know nothing of these signatures.
    if (failure && release.version >= BASE_RELEASE.version) yield [call, failure];
  }
}

export const badSignatureRefused: Check = {
  id: 'ucp/bad-signature-refused',
  level: 'error',
  rule: 'A business refuses a request whose only credential is a bad signature, or from 2026-08-25 one that covers too little. Of one that shows no sign of verifying any, this only warns. One that serves unsigned requests may take unreadable headers for none.',
  source: ucp('signatures > REST Request Verification'),
  advice: "Find the key in the platform's profile, compare the digest, and verify the signature before acting.",
  *judge(trace) {
    const relies = everyCall(trace).some(refusedForSignature);
    const open = new Set(everyCall(trace).flatMap((call) => (isServedUnsigned(call) ? call.operation : [])));
    for (const [call, { step, reason }] of badlySigned(trace)) {
      const { exchange, operation, resource } = call;
      if (resource && hasOtherCredential(exchange.request)) continue;
      if (resource && open.has(operation) && isUnreadable(trace, call)) continue;
      const code = SIGNATURE_CODES[step];
      const message = `${operation} succeeded although its signature fails: ${reason}. Expected ${TRANSPORT_STATUS[code]} ${code}.`;
      const level = relies || operation === 'get_order' ? 'error' : 'warning';
      yield holds(!resource, locate(exchange, 'response'), message, { level });
    }
  },
  faults: [
    {
      id: 'verification-is-a-stub',
      summary: 'The checkout looks up the key and compares the digest, and never verifies the signature.',
      culprit: 'checkout',
      scenario: PROBE,
      rules: [{ on: { to: 'checkout', deliberate: true, nth: 3 }, request: [{ sign: {} }] }],
    },
  ],
};

export const signatureErrorCodes: Check = {
  id: 'ucp/signature-error-codes',
  level: 'warning',
  rule: 'A request that is refused for its signature gets the status and code of the step that failed.',
  source: ucp('signatures > Error Handling'),
  advice: 'Answer 401 key_not_found, 400 digest_mismatch or 401 signature_invalid, checking in that order.',
  *judge(trace) {
    for (const [call, { step, reason }] of badlySigned(trace)) {
      const { exchange, error } = call;
      const status = exchange.response?.status;
      const code = refusedForSignature(call);
      // Any other refusal may have a cause of its own, such as a missing API key.
      if (!error || !code || signedRequests(trace).get(exchange)?.keyless) continue;
      const expected = `${TRANSPORT_STATUS[SIGNATURE_CODES[step]]} ${SIGNATURE_CODES[step]}`;
      const actual = `${status} ${code}`;
      const message = `The signature fails because ${reason}, which is ${expected}. The answer is ${actual}.`;
      yield holds(actual === expected || isAlsoFair(code, trace, call), error, message, { expected, actual });
    }
  },
  faults: [
    {
      id: 'one-code-for-all-signatures',
      summary: 'The checkout answers an unknown key with signature_invalid.',
      culprit: 'checkout',
      scenario: PROBE,
      rules: [
        {
          on: { to: 'checkout', deliberate: true },
          response: [{ replace: /key_not_found/, with: 'signature_invalid' }],
        },
      ],
    },
  ],
};

/** The calls, and the webhooks of the business with the platform's refusal, if there was one. */
function receptions(trace: Trace): Pick<AnyCall, 'exchange' | 'operation' | 'error' | 'outcome'>[] {
  const events = webhooks(trace).flatMap(({ exchange, fromBusiness }) => {
    const refused = [400, 401, 403, 422].includes(exchange.response?.status ?? 0);
    const error = refused ? locate(exchange, 'response') : undefined;
    return fromBusiness ? { exchange, operation: exchange.operation, error } : [];
  });
  return [...everyCall(trace), ...events];
}

export const goodSignatureAccepted: Check = {
  id: 'ucp/good-signature-accepted',
  level: 'error',
  rule: 'A request or a webhook with a sound ES256 signature is not refused for its signature.',
  source: ucp('signatures > Signature Algorithms'),
  advice: 'Verify over the raw body and the authority that the sender addressed, which a proxy may have rewritten.',
  judge: onEach(receptions, (call, trace) => {
    const { certain, reading } = signedRequests(trace).get(call.exchange) ?? {};
    if (!certain || !reading || !isBaseline(reading)) return undefined;
    const answer = locate(call.exchange, 'response');
    const { headers, body } = call.exchange.response ?? {};
    const plain = headers?.['content-type']?.startsWith('text/plain') && body;
    // The spec gives the refusal of a webhook no body.
    const codes = [stringAt(answer.value, 'code'), stringAt(answer.value, 'messages', 0, 'code')];
    const words =
      call.operation === 'order_webhook' &&
      call.error &&
      [explanationIn(answer.value), ...codes, plain].find((one) => /signature|profile_malformed/i.test(one || ''));
    const refusal = refusedForSignature(call) ?? words;
    const message = `The signature on ${call.operation} verifies, and was refused with ${quoted(refusal)}.`;
    return refusal ? fail(answer, message) : PASS;
  }),
  faults: [
    {
      id: 'digest-of-reparsed-body',
      summary: 'The checkout compares the digest with a body that it has rewritten.',
      culprit: 'checkout',
      scenario: 'signatures/signed-purchase',
      rules: [{ on: { operation: 'create_checkout' }, request: [{ replace: /":/g, with: '": ' }], resign: false }],
    },
  ],
};
