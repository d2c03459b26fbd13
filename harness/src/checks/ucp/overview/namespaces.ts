import { objectAt, stringAt } from '@seamline/protocols/json';
import { authorityFlaw } from '@seamline/protocols/ucp/authority';
import { CAPABILITY, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { releaseDated } from '@seamline/protocols/ucp/releases/index';
import { nameIn, type Release } from '@seamline/protocols/ucp/releases/release';
import { type Check, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEach } from '../../on-each.ts';
import { capabilityListings } from '../../readings/business/listings.ts';
import { parts, textAt, texts } from '../../readings/business/parts.ts';
import {
  allEntriesOf,
  type Entry,
  entriesOf,
  everyProfile,
  type Profile,
  profiles,
} from '../../readings/business/profiles.ts';

/** The domains that may own a name: for `uk.co.shop.gifts.wrap`, each of co.uk, shop.co.uk and so on. */
function authoritiesOf(name: string): string[] {
  const labels = name.replaceAll('_', '-').split('.');
  return labels.slice(1).map((_, index) =>
    labels
      .slice(0, index + 2)
      .reverse()
      .join('.'),
  );
}

/** Up to 2026-04-08 both links of a business's capability lie on its domain. */
function bothLinksBound(profile: Profile): Verdict[] {
  return entriesOf(profile, 'capabilities').flatMap((entry) => {
    const authorities = authoritiesOf(entry.name);
    return [...parts(entry, 'spec'), ...parts(entry, 'schema')].map((link) => {
      const url = URL.parse(textAt(link.value));
      const host = url?.protocol === 'https:' ? url.hostname : '';
      const below = authorities.some((authority) => host.endsWith(`.${authority}`));
      const message = `${quoted(entry.name)} points to ${quoted(link.value)}, outside https://${authorities[0]}.`;
      return holds(authorities.includes(host), link, message, { level: below ? 'warning' : 'error' });
    });
  });
}

function linksBound(entry: Entry): Verdict[] {
  return [
    ...parts(entry, 'schema').map((link) => {
      const flaw = authorityFlaw(entry.name, textAt(link.value));
      return holds(!flaw, link, `The schema of ${quoted(entry.name)} is ${quoted(link.value)}, which ${flaw}.`);
    }),
    ...parts(entry, 'spec').map((link) => {
      const message = `The spec of ${quoted(entry.name)} is ${quoted(link.value)}, which is not an HTTPS URL.`;
      return holds(URL.parse(textAt(link.value))?.protocol === 'https:', link, message);
    }),
  ];
}

/** A handler's name may be a bare domain [overview > Naming Convention]. */
function namesBelowDomain(profile: Profile): Verdict[] {
  return [...entriesOf(profile, 'services'), ...entriesOf(profile, 'capabilities')].map((entry) =>
    holds(entry.name.split('.').length !== 2, entry, `${quoted(entry.name)} is a domain, and names nothing below it.`),
  );
}

/** The entries of answers and webhooks whose links no profile has, each once. */
function entriesInAnswers(trace: Trace): Entry[] {
  const keyOf = ({ name, value }: Entry): string => `${name} ${textAt(value, 'schema')} ${textAt(value, 'spec')}`;
  const seen = new Set(profiles(trace).flatMap(allEntriesOf).map(keyOf));
  return capabilityListings(trace)
    .flatMap(({ document, release }) => (release >= AUGUST ? allEntriesOf(document) : []))
    .filter((entry) => !seen.has(keyOf(entry)) && seen.add(keyOf(entry)));
}

const boundInProfiles = onEach(everyProfile, (profile) =>
  profile.release >= AUGUST
    ? [allEntriesOf(profile).map(linksBound), namesBelowDomain(profile)]
    : profile.exchange.operation !== 'platform_profile' && bothLinksBound(profile),
);

const bound: Check = {
  id: 'ucp/namespace-bound',
  level: 'error',
  rule: "A capability's spec and schema lie on the domain that its name spells backwards. From 2026-08-25 a spec need only be HTTPS, and the rule holds for the schemas of services and handlers too, in a profile or an answer.",
  source: ucp('overview > Spec URL Binding'),
  advice:
    'Platforms drop a capability that fails this. Point dev.ucp.* at https://ucp.dev, and name your own after your domain.',
  judge: (trace) => [...boundInProfiles(trace), ...entriesInAnswers(trace).flatMap(linksBound)],
  faults: [
    faultIn(
      'ucp/discovery',
      'schema-on-other-origin',
      'The business hosts the schema of a dev.ucp capability itself.',
      {
        on: { operation: 'profile' },
        response: [{ set: `$.ucp.capabilities['${CAPABILITY.cart}'][0].schema`, to: 'https://shop.example/cart.json' }],
      },
    ),
    faultIn(
      'ucp/actions',
      'extension-of-other-domain',
      'The business names an extension after a domain that does not serve its schema.',
      {
        on: { operation: 'profile' },
        response: [{ rename: "$.ucp.capabilities['example.seamline.age_check']", to: 'com.example.age_check' }],
      },
    ),
  ],
};

/** A release is amended in place, and these came to 2026-04-08 after it was first published. */
const BACKPORTED: readonly string[] = ['dev.ucp.common.loyalty', 'dev.ucp.shopping.permalink'];
/** And this one to 2026-08-25. */
const ASK = 'dev.ucp.common.ask';
const SANCTIONED: readonly string[] = [...Object.values(CAPABILITY), 'dev.ucp.common.identity_linking', ...BACKPORTED];

export function isSanctioned(name: string, release: Release): boolean {
  return (
    SANCTIONED.some((one) => nameIn(release, one) === name) ||
    Object.hasOwn(release.novelties, name) ||
    (release.version === AUGUST && name === ASK)
  );
}

const reserved: Check = {
  id: 'ucp/namespace-reserved',
  level: 'warning',
  rule: 'A capability under dev.ucp is one that the release defines. UCP may add others, so this only warns.',
  source: ucp('overview > Governance Model'),
  advice:
    "Correct the name, or take the entry out: only UCP's own capabilities may begin with dev.ucp. Name one of your own after your domain, as in com.example.gift_wrap.",
  judge: onEach(everyProfile, (profile) =>
    entriesOf(profile, 'capabilities').map((entry) => {
      if (profile.exchange.operation === 'platform_profile' && profile.release < AUGUST) return undefined;
      const release = entry.name.startsWith('dev.ucp.') && releaseDated(stringAt(entry.value, 'version'));
      if (!release || release.version < UCP_VERSION) return undefined;
      return holds(isSanctioned(entry.name, release), entry, `UCP ${release.version} has no ${quoted(entry.name)}.`);
    }),
  ),
  faults: [
    faultIn('ucp/discovery', 'vendor-in-ucp-namespace', 'The business lists a capability of its own under dev.ucp.', {
      on: { operation: 'profile', answerHas: "$[?@.version=='2026-04-08']" },
      response: [{ merge: '$.ucp.capabilities', with: { 'dev.ucp.shopping.gift_wrap': [{ version: UCP_VERSION }] } }],
    }),
  ],
};

const EXTENSIONS: readonly string[] = [CAPABILITY.fulfillment, CAPABILITY.discount, CAPABILITY.consent, CAPABILITY.ap2];

const parented: Check = {
  id: 'ucp/extension-has-parent',
  level: 'warning',
  rule: 'An extension in the profile names a parent that the profile offers too.',
  source: ucp('overview > Extensions'),
  advice:
    'Set extends to a capability that the profile offers, or take the extension out. Without a parent it is always pruned.',
  judge: onEach(profiles, (profile) =>
    entriesOf(profile, 'capabilities').map((entry) => {
      const parents = texts(entry, 'extends');
      const offered = parents.some((parent) => Object.hasOwn(objectAt(profile.value, 'ucp', 'capabilities'), parent));
      const extension = parents.length > 0 || EXTENSIONS.includes(entry.name);
      return extension && holds(offered, entry, `${quoted(entry.name)} extends nothing that the profile offers.`);
    }),
  ),
  faults: [
    faultIn(
      'ucp/discovery',
      'extension-without-parent',
      "The business's profile does not say what fulfillment extends.",
      {
        on: { operation: 'profile' },
        response: [{ remove: `$.ucp.capabilities['${CAPABILITY.fulfillment}'][*].extends` }],
      },
    ),
  ],
};

export const NAMESPACE_CHECKS: readonly Check[] = [bound, reserved, parented];
