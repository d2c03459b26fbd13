// The shop's own profile, and that of the platform which calls it.
import { failure, refusal, version } from './answers.mjs';
import { payment_handlers } from './checkout.mjs';
import { signingKey } from './signatures.mjs';

const entry = (spec, schema) => ({
  version,
  spec: `https://ucp.dev/${version}/specification/${spec}`,
  schema: `https://ucp.dev/${version}/${schema}`,
});

export function ownProfile(origin) {
  const rest = {
    ...entry('overview', 'services/shopping/rest.openapi.json'),
    transport: 'rest',
    endpoint: `${origin}/ucp`,
  };
  const capabilities = {
    'dev.ucp.shopping.checkout': [entry('checkout', 'schemas/shopping/checkout.json')],
    'dev.ucp.shopping.catalog.search': [entry('catalog/search', 'schemas/shopping/catalog_search.json')],
  };
  const ucp = { version, services: { 'dev.ucp.shopping': [rest] }, capabilities, payment_handlers };
  return [200, { ucp, signing_keys: [signingKey] }];
}

const profiles = new Map();

/** A profile is kept for five minutes. */
async function profileAt(url) {
  if (profiles.has(url)) return profiles.get(url);
  const answer = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  if (!answer?.ok) return;
  profiles.set(url, (await answer.json().catch(() => undefined)) ?? {});
  setTimeout(() => profiles.delete(url), 300_000);
  return profiles.get(url);
}

/** Reads the profile that `UCP-Agent` names. The result has the platform's `url` and `keys`, or a `problem`. */
export async function meetPlatform(header, capability) {
  // This shop serves only its own machine. A public one would take HTTPS alone, and no private address.
  const [, url] = /^profile="((?:https:\/\/|http:\/\/(?:127\.0\.0\.1|localhost):\d+\/)[^"]*)"/.exec(header) ?? [];
  if (!url) return { problem: failure(400, 'invalid_profile_url', 'Name your profile in UCP-Agent.') };
  const profile = await profileAt(url);
  if (!profile) return { problem: failure(424, 'profile_unreachable', 'We cannot fetch your profile.') };
  const { ucp, signing_keys: keys } = profile;
  if (!ucp?.version || !ucp.services || !ucp.payment_handlers)
    return { problem: failure(422, 'profile_malformed', 'That is no UCP profile.') };
  if (ucp.version !== version) return { problem: failure(422, 'version_unsupported', `We speak ${version}.`) };
  if (!ucp.capabilities?.[`dev.ucp.shopping.${capability}`]?.some((one) => one.version === version))
    return { problem: refusal('capabilities_incompatible', `Your profile does not offer ${capability}.`) };
  return { url, keys };
}
