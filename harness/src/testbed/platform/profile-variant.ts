import { generateKeyPairSync } from 'node:crypto';
import type { HttpResponse } from '@seamline/protocols/http';
import { isObject, objectAt, parseJson } from '@seamline/protocols/json';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { PROFILE_HEADERS, platformProfilePath, publicKeysOf } from '@seamline/protocols/ucp/profile';
import { capabilityList } from '@seamline/protocols/ucp/releases/2026-01-11';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { askForWebhooks, webhookUrlOf } from '@seamline/protocols/ucp/webhook';
import * as z from 'zod';
import { PLAIN_KID } from '../../core/faults/signing.ts';

/** How a platform profile that a probe presents differs from the assistant's own. */
export const PROFILE_VARIANT = z.strictObject({
  flaw: z
    .enum(['missing', 'not-json', 'invalid', 'redirect'])
    .optional()
    .describe('Its URL answers 404, HTML, JSON that is no profile, or a redirect to the sound profile'),
  version: z.string().optional().describe('The release that it names'),
  services: z.literal(false).optional().describe('It lists no service'),
  without: z.array(z.string()).optional().describe('Capabilities to leave out'),
  capabilities: z.record(z.string(), z.unknown()).optional().describe('Entries to add to its registry, or to replace'),
  keys: z
    .enum(['rotating', 'other-curve', 'ed25519', 'other-platform', 'unknown-type', 'plain-kid'])
    .optional()
    .describe(
      'It lists a newer key before the one that signs, gives that one a curve which UCP does not have, lists an Ed25519 key in its place, has the key of a second platform, which then signs, adds a key of an unknown type, or lists its key again under a kid that is no thumbprint',
    ),
  ucp: z.record(z.string(), z.unknown()).optional().describe('Members to add to its ucp'),
  webhookQuery: z.string().optional().describe('A query for its webhook URL'),
});

export type ProfileVariant = z.output<typeof PROFILE_VARIANT>;

export const VARIANT_PATH = '/variants/:variant/:file';

/** The URL spells the variant out, so that a business that caches profiles never mistakes one for another. */
export function variantUrl(origin: string, variant: ProfileVariant, release: Release): string {
  const encoded = Buffer.from(JSON.stringify(variant)).toString('base64url');
  return origin + VARIANT_PATH.replace(':variant', encoded).replace('/:file', platformProfilePath(release));
}

export function isVariantUrl(url: string): boolean {
  return URL.parse(url)?.pathname.includes('/variants/') ?? false;
}

let generated: SigningKey | undefined;

/** A key beside the assistant's own. */
export function otherKey(): SigningKey {
  generated ??= generateSigningKey();
  return generated;
}

let edwards: object | undefined;

/** An Ed25519 signature is as long as our ES256 one, so a business has to verify ours to find it false. */
function ed25519Key(): object {
  edwards ??= generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' });
  return edwards;
}

function variantIn(encoded: string): ProfileVariant | undefined {
  return PROFILE_VARIANT.safeParse(parseJson(Buffer.from(encoded, 'base64url').toString())).data;
}

/** The key that signs for the profile at a URL, if that is the second platform's. */
export function secondPlatformKey(url: string | undefined): SigningKey | undefined {
  const [, encoded] = /\/variants\/([\w-]+)\//.exec(url ?? '') ?? [];
  return encoded && variantIn(encoded)?.keys === 'other-platform' ? otherKey() : undefined;
}

/** The members of a profile that hold keys, as the variant has them. */
function keysIn(profile: object, { keys: how }: ProfileVariant): object {
  if (!how) return {};
  const own = publicKeysOf(profile).filter(isObject);
  const keys = {
    rotating: [otherKey().jwk, ...own],
    'unknown-type': [{ kid: 'future', kty: 'AKP', alg: 'ML-DSA-44', pub: 'AAAA' }, ...own],
    'plain-kid': [...own, { ...own[0], kid: PLAIN_KID }],
    'other-platform': [otherKey().jwk],
    'other-curve': own.map((key) => ({ ...key, crv: 'secp256k1', alg: undefined })),
    ed25519: own.map(({ kid }) => ({ ...ed25519Key(), kid })),
  }[how];
  return Object.fromEntries(['keys', 'signing_keys'].filter((name) => name in profile).map((name) => [name, keys]));
}

export function variantAnswer(encoded: string, profile: object, ownPath: string): HttpResponse {
  const variant = variantIn(encoded) ?? { flaw: 'missing' };
  const served = (body: string): HttpResponse => ({ status: 200, headers: PROFILE_HEADERS, body });
  if (variant.flaw === 'missing') return { status: 404, headers: {}, body: '' };
  if (variant.flaw === 'redirect') return { status: 302, headers: { location: ownPath }, body: '' };
  if (variant.flaw === 'not-json') return served('<html>No profile</html>');
  if (variant.flaw === 'invalid') return served('{"ucp":"no profile"}');

  const ucp = objectAt(profile, 'ucp');
  const kept = Object.entries(capabilitiesIn(profile)).filter(([name]) => !variant.without?.includes(name));
  const registry = { ...Object.fromEntries(kept), ...variant.capabilities };
  const capabilities = Array.isArray(ucp.capabilities) ? capabilityList(registry) : registry;
  const version = variant.version ?? ucp.version;
  const changed = structuredClone({
    ...profile,
    ...keysIn(profile, variant),
    ucp: { ...ucp, ...variant.ucp, version, capabilities, ...(variant.services === false && { services: {} }) },
  });
  if (variant.webhookQuery) askForWebhooks(changed, `${webhookUrlOf(profile)}?${variant.webhookQuery}`);
  return served(JSON.stringify(changed));
}
