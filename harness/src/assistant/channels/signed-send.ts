import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { keyFor, type Signing } from '../../core/faults/signing.ts';
import { Stop } from '../../core/stop.ts';
import type { Credentials, Parties, Timing, Traffic } from '../../testbed/parts.ts';
import { secondPlatformKey } from '../../testbed/platform/profile-variant.ts';
import { isCompletion } from '../../testbed/target/permissions.ts';
import { type SendOptions, type SignatureFlaw, withHeaders } from './channel.ts';

const SIGNING: Partial<Record<SignatureFlaw, Signing>> = {
  forged: { by: 'stranger' },
  'unknown-key': { by: 'stranger', kid: 'unknown' },
  'body-uncovered': { omit: ['content-digest'] },
  der: { encoding: 'der' },
  'web-bot-auth-plain-kid': { kid: 'plain' },
  'agent-uncovered': { omit: ['signature-agent'] },
};

/** The assistant's key speaks for the profiles that list it, and for no other that a step may name. */
function isOwnProfile({ urls, target }: Parties, url: string | undefined): boolean {
  const hosted = target?.config.assistant;
  return (
    url !== undefined && (url.startsWith(`${urls.assistant}/`) || (Boolean(hosted?.key) && url === hosted?.profileUrl))
  );
}

function signed(testbed: Parties & Credentials & Timing, request: HttpRequest, options: SendOptions): HttpRequest {
  const { signature: flaw = testbed.target?.unsigned ? 'none' : 'sound' } = options;
  if (flaw === 'none' || !isOwnProfile(testbed, profileUrlIn(request.headers['ucp-agent']))) return request;
  const profileUrl = profileUrlIn(request.headers['ucp-agent']) ?? '';
  const botAuth = /bot-auth|agent/.test(flaw) ? { profileUrl, now: testbed.clock() } : undefined;
  const how = { ...SIGNING[flaw], botAuth };
  const key = secondPlatformKey(profileUrl) ?? testbed.keys.assistant;
  const headers = withHeaders(signedHeaders(request, keyFor(key, how), how), options);
  // The space changes the bytes and not the meaning, so only the digest can be the reason for a refusal.
  return { ...request, headers, body: flaw === 'body-changed' ? request.body && `${request.body} ` : request.body };
}

async function verified(
  testbed: Parties & Credentials,
  request: HttpRequest,
  response: HttpResponse,
): Promise<HttpResponse> {
  if (!isSigned(response)) return response;
  const { failure } = await testbed.platform.businesses.verify(testbed.businessProfileUrl, { ...response, request });
  // Covering too little is no worse than not signing. On a user's business the finding is enough: stopping at every
  // answer would leave all else untested.
  if (!failure || ['unsupported', 'coverage'].includes(failure.step) || testbed.target?.checkout) return response;
  throw new Stop(`The assistant will not use an answer whose signature fails: ${failure.reason}.`);
}

/** Signs a request and sends it to the business. An answer that is signed is verified. */
export async function sendSigned(
  testbed: Parties & Traffic & Credentials & Timing,
  unsigned: HttpRequest,
  options: SendOptions,
): Promise<HttpResponse> {
  const request = signed(testbed, unsigned, options);
  // A completion should be signed, and it is not the assistant's doing if the business will have no signature.
  const deliberate = options.deliberate || (testbed.target?.unsigned && isCompletion(request));
  const response = await testbed.send({ from: 'assistant', to: 'checkout', deliberate, audit: options.audit }, request);
  return verified(testbed, request, response);
}
