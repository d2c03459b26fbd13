// HTTP message signatures (RFC 9421), as far as UCP uses them with P-256 keys.
import { createHash, generateKeyPairSync, sign, verify } from 'node:crypto';
import { failure } from './answers.mjs';

const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
export const signingKey = { ...publicKey.export({ format: 'jwk' }), kid: 'bikes-1', alg: 'ES256' };

const dsaEncoding = 'ieee-p1363';
const digestOf = (body) => `sha-256=:${createHash('sha256').update(body).digest('base64')}:`;
const coveredBy = (params) => params.slice(1, params.indexOf(')')).replaceAll('"', '').split(' ');
const signedText = (params, values) =>
  [...coveredBy(params).map((name) => `"${name}": ${values[name]}`), `"@signature-params": ${params}`].join('\n');

export function signedHeaders(status, body) {
  const headers = { 'content-type': 'application/json', 'content-digest': digestOf(body) };
  const params = `("@status" "content-digest" "content-type");keyid="${signingKey.kid}"`;
  const signature = sign('sha256', signedText(params, { ...headers, '@status': status }), {
    key: privateKey,
    dsaEncoding,
  });
  return { ...headers, 'signature-input': `sig1=${params}`, signature: `sig1=:${signature.toString('base64')}:` };
}

/** The refusal of a request whose signature is wrong. An unsigned request is served. */
export function signatureProblem({ method, url, headers }, body, keys = []) {
  const params = headers['signature-input']?.replace(/^[^=]*=/, '');
  if (!params) return;
  if (!headers.signature) return failure(401, 'signature_missing', 'Signature-Input needs a Signature.');
  const key = keys.find(({ kid }) => params.includes(`keyid="${kid}"`));
  if (!key) return failure(401, 'key_not_found', 'Your profile has no such key.');
  if (key.crv !== 'P-256') return failure(400, 'algorithm_unsupported', 'Sign with P-256.');
  if (body && headers['content-digest'] !== digestOf(body))
    return failure(400, 'digest_mismatch', 'The body has changed.');
  const text = signedText(params, { ...headers, '@method': method, '@authority': headers.host, '@path': url });
  const signature = Buffer.from(headers.signature.split(':')[1] ?? '', 'base64');
  const covers = !body || coveredBy(params).includes('content-digest');
  if (!covers || !verify('sha256', text, { key, format: 'jwk', dsaEncoding }, signature))
    return failure(401, 'signature_invalid', 'The signature does not verify.');
}
