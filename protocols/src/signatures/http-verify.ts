import { type Dictionary, type InnerList, isInnerList } from 'structured-headers';
import { isObject, type JsonObject } from '../json.ts';
import { dictionary, recurringDictionary } from '../structured-fields.ts';
import { type Algorithm, isForVerifying, keyFlaw, keyTypeOf, nearMiss, verifies } from './algorithms.ts';
import { ComponentError, type HttpMessage, requiredComponents, sha256, signatureBase } from './http-base.ts';
import { thumbprintOf } from './keys.ts';
import { BOT_AUTH_TAG } from './web-bot-auth.ts';

/** Each step at which verification can fail, with UCP's code for it [signatures > Error Handling]. */
export const SIGNATURE_CODES = {
  missing: 'signature_missing',
  syntax: 'signature_invalid',
  key: 'key_not_found',
  algorithm: 'algorithm_unsupported',
  digest: 'digest_mismatch',
  unsupported: 'signature_invalid',
  encoding: 'signature_invalid',
  'other-key': 'signature_invalid',
  signature: 'signature_invalid',
  expired: 'signature_invalid',
  thumbprint: 'signature_invalid',
  coverage: 'signature_invalid',
} as const;

export type SignatureStep = keyof typeof SIGNATURE_CODES;

/** All that can be said of one signature on a message, as plain data. */
export interface SignatureReading {
  label?: string;
  components?: string[];
  parameters?: JsonObject;
  keyid?: string;
  key?: JsonObject;
  /** The exact text that the signature has to be over. */
  base?: string;
  /** Absent if it verifies. `reason` goes on from "The signature fails:". */
  failure?: { step: SignatureStep; reason: string };
}

/** The key's curve picks the algorithm [signatures > Signature Algorithms]. */
const BY_CURVE = new Map<string | undefined, Algorithm>([
  ['P-256', 'ES256'],
  ['P-384', 'ES384'],
  ['Ed25519', 'EdDSA'],
]);
const MOST_SIGNATURES = 8;

type Failure = SignatureReading['failure'];

function bytesIn(members: Dictionary | undefined, name: string): Buffer | undefined {
  const [value] = members?.get(name) ?? [];
  return value instanceof ArrayBuffer ? Buffer.from(value) : undefined;
}

export function digestFailure(message: HttpMessage): Failure {
  const { headers, body = '' } = message;
  const header = headers['content-digest'];
  if (header === undefined && !body) return undefined;
  const ofText = sha256(body).toString('base64');
  if (header === `sha-256=:${ofText}:` && !('digests' in message)) return undefined;
  const stated = bytesIn(dictionary(header), 'sha-256');
  if (!stated) return { step: 'digest', reason: 'the body has no Content-Digest of the form sha-256=:<base64>:' };
  // The digest is over the bytes after compression [RFC 9530, 2]. They stand for the text only while it is unchanged.
  const sent = 'digests' in message && message.digests?.decoded === ofText ? message.digests.sent : ofText;
  if (stated.toString('base64') === sent) return undefined;
  if (stated.toString('base64') === ofText)
    return { step: 'digest', reason: 'Content-Digest was made before the body was compressed, and not after' };
  return { step: 'digest', reason: 'the body is not the one that Content-Digest was made from' };
}

/** The spec's own examples leave `ucp-agent` uncovered, so that is let through. */
function coverageFailure(message: HttpMessage, [items]: InnerList, { strict }: Trust): Failure {
  const covered = items.flatMap(([name, parameters]) => (parameters.size === 0 ? [name] : []));
  const open = requiredComponents(message).filter((name) => name !== 'ucp-agent' && !covered.includes(name));
  if (
    strict &&
    'signature-agent' in message.headers &&
    !('status' in message) &&
    !items.some(([name]) => name === 'signature-agent')
  )
    open.push('signature-agent');
  return open.length > 0 ? { step: 'coverage', reason: `it does not cover ${open.join(', ')}` } : undefined;
}

/** A sequence of two integers that fills the signature. Of raw signatures, one in some billions looks so. */
function encodingFailure(bytes: Buffer): Failure {
  const der = bytes[0] === 0x30 && bytes[1] === bytes.length - 2 && bytes[2] === 2 && bytes[4 + (bytes[3] ?? 0)] === 2;
  return der ? { step: 'encoding', reason: 'it is DER-encoded, and has to be r and s side by side' } : undefined;
}

function baseOf(message: HttpMessage, input: InnerList): Pick<SignatureReading, 'base' | 'failure'> {
  try {
    return { base: signatureBase(message, input) };
  } catch (error) {
    if (!(error instanceof ComponentError))
      return { failure: { step: 'syntax', reason: 'a covered field is malformed' } };
    return { failure: { step: error.unsupported ? 'unsupported' : 'syntax', reason: error.message } };
  }
}

function readOne(message: HttpMessage, input: InnerList, signature: Buffer, trust: Trust): SignatureReading {
  const parameters = Object.fromEntries(input[1]);
  const keyid = typeof parameters.keyid === 'string' ? parameters.keyid : undefined;
  const listed = trust.keys?.filter(isObject).filter(({ kid }) => keyid !== undefined && kid === keyid) ?? [];
  const named = trust.strict ? listed.filter(isForVerifying) : listed;
  const [key] = named;
  const { base, failure: unbuilt } = baseOf(message, input);

  /** Key, digest, signature: the order of [signatures > REST Request Verification]. */
  function firstFailure(): Failure {
    if (keyid === undefined) return { step: 'syntax', reason: 'Signature-Input has no keyid' };
    if (!trust.keys)
      return digestFailure(message) ?? unbuilt ?? encodingFailure(signature) ?? coverageFailure(message, input, trust);
    const purpose = listed.length > 0 ? ' that is published for verifying signatures' : '';
    if (!key) return { step: 'key', reason: `the signer's profile has no key ${JSON.stringify(keyid)}${purpose}` };
    const alg = BY_CURVE.get(keyTypeOf(key));
    const flaw = alg ? keyFlaw(key, alg) : `is ${keyTypeOf(key)}, which UCP does not sign with`;
    if (!alg || flaw) return { step: 'algorithm', reason: `the key ${JSON.stringify(keyid)} ${flaw}` };
    if (trust.strict && parameters.tag === BOT_AUTH_TAG && keyid !== thumbprintOf(key))
      return { step: 'thumbprint', reason: `its keyid ${JSON.stringify(keyid)} is not the key's RFC 7638 thumbprint` };
    const early = digestFailure(message) ?? unbuilt;
    if (early || base === undefined) return early;
    const signed = { alg, text: base, signature };
    if (!named.some((one) => verifies(signed, one))) {
      return (
        nearMiss(signed, named, trust.keys) ?? { step: 'signature', reason: 'the message is not what its key signed' }
      );
    }
    const expired = typeof parameters.expires === 'number' && parameters.expires * 1000 < trust.now;
    return expired ? { step: 'expired', reason: 'it has expired' } : coverageFailure(message, input, trust);
  }

  return { components: input[0].map(([name]) => String(name)), parameters, keyid, key, base, failure: firstFailure() };
}

export interface Trust {
  /** The keys in the signer's profile. With `null` they are unknown, and a reading finds only what fails with any key. */
  keys: readonly unknown[] | null;
  /** Milliseconds since 1970. */
  now: number;
  /** The signer's release knows Web Bot Auth, whose rules then hold [overview > Identity Resolution Algorithm]. */
  strict?: boolean;
}

export function isSigned({ headers }: Pick<HttpMessage, 'headers'>): boolean {
  return 'signature' in headers || 'signature-input' in headers;
}

/** Whether every verifier has to accept it. One may insist on `ucp-agent` being covered, and need not know other curves or tags. */
export function isBaseline({ failure, key, components, parameters }: SignatureReading): boolean {
  const forUcp = (parameters?.tag ?? BOT_AUTH_TAG) === BOT_AUTH_TAG;
  return !failure && forUcp && key?.crv === 'P-256' && Boolean(components?.includes('ucp-agent'));
}

/** Reads the signature that counts: one that verifies, or else one by a known key, or else the first. */
export function readSignature(message: HttpMessage, trust: Trust): SignatureReading {
  const { signature, 'signature-input': input } = message.headers;
  if (signature === undefined || input === undefined) {
    const absent = signature === undefined ? 'Signature' : 'Signature-Input';
    return { failure: { step: 'missing', reason: `there is no ${absent} header` } };
  }
  const signatures = dictionary(signature);
  const readings = [...(recurringDictionary(input) ?? [])].slice(0, MOST_SIGNATURES).flatMap(([label, member]) => {
    const bytes = bytesIn(signatures, label);
    return bytes && isInnerList(member) ? [{ label, ...readOne(message, member, bytes, trust) }] : [];
  });
  const malformed = 'Signature and Signature-Input are not RFC 8941 dictionaries with a label in common';
  return (
    readings.find(isBaseline) ??
    readings.find(({ failure }) => !failure) ??
    readings.find(({ key }) => key) ??
    readings[0] ?? { failure: { step: 'syntax', reason: malformed } }
  );
}
