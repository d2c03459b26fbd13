import { isSecureUrl, isSuccess } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { bodyOf, locate } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { callsFacing, profileFetches } from '../../readings/business/platforms.ts';
import { refuses } from '../../readings/business/refusal.ts';
import { capabilityOf } from '../../readings/ucp/every-call.ts';

const SERVE_ANYWAY = { copyOf: { operation: 'create_checkout', status: 201 } };

const badUrl: Check = {
  id: 'ucp/bad-profile-url-refused',
  level: 'error',
  rule: 'A request whose platform profile URL is missing, malformed or not HTTPS is refused. From 2026-08-25, so is one with a private or link-local IP address.',
  source: ucp('overview > Fetching'),
  advice: 'Parse UCP-Agent as an RFC 8941 dictionary, and answer 400 invalid_profile_url unless it names an HTTPS URL.',
  judge: onEach(callsFacing('url'), (call) =>
    isSecureUrl(call.profileUrl ?? '')
      ? refuses(call, 'from a platform whose profile is at a special-use address', {
          invalid_profile_url: [400],
          profile_unreachable: [424],
        })
      : refuses(call, "that gives no HTTPS URL for the platform's profile", { invalid_profile_url: [400] }),
  ),
  faults: [
    faultIn('ucp/platform-url', 'nameless-platform-served', 'The business serves a platform that names no profile.', {
      on: { status: 400 },
      answer: SERVE_ANYWAY,
    }),
  ],
};

const unreachable: Check = {
  id: 'ucp/unreachable-profile-refused',
  level: 'error',
  rule: "A request is refused if the platform's profile cannot be fetched.",
  source: ucp('overview > Fetching'),
  advice: 'Answer 424 profile_unreachable. Do not fall back to a default set of capabilities.',
  judge: onEach(callsFacing('unreachable'), (call) =>
    refuses(call, 'from a platform whose profile cannot be fetched', {
      profile_unreachable: [424],
      invalid_profile_url: [400],
    }),
  ),
  faults: [
    faultIn(
      'ucp/platform-profile',
      'missing-profile-ignored',
      'The business serves a platform whose profile answers 404.',
      { on: { status: 424, nth: 1 }, answer: SERVE_ANYWAY },
    ),
  ],
};

const redirected: Check = {
  id: 'ucp/profile-redirect-refused',
  level: 'error',
  rule: "The business follows no redirect from a platform's profile URL, and refuses the request.",
  source: ucp('overview > Fetching'),
  advice: 'Most HTTP clients follow redirects unless told not to. Treat a 3xx as profile_unreachable.',
  judge: onEach(callsFacing('redirect'), (call) =>
    refuses(call, 'from a platform whose profile URL redirects', {
      profile_unreachable: [424],
      invalid_profile_url: [400],
      profile_malformed: [422],
    }),
  ),
  faults: [
    faultIn(
      'ucp/platform-profile',
      'profile-redirect-followed',
      "The business follows a redirect to the platform's profile.",
      { on: { status: 424, nth: 2 }, answer: SERVE_ANYWAY },
    ),
  ],
};

const malformed: Check = {
  id: 'ucp/malformed-profile-refused',
  level: 'error',
  rule: "A request is refused if the platform's profile is not JSON, or is no profile. From 2026-08-25, also if it breaks its schema.",
  source: ucp('overview > Business Requirements'),
  advice: 'Validate the profile after fetching it, and answer 422 profile_malformed.',
  judge: onEach(callsFacing('malformed'), (call) =>
    refuses(call, 'from a platform whose profile is malformed', { profile_malformed: [422] }),
  ),
  faults: [
    faultIn(
      'ucp/platform-profile',
      'malformed-profile-ignored',
      'The business serves a platform whose profile is no profile.',
      { on: { answerHas: "$[?@=='profile_malformed']" }, answer: SERVE_ANYWAY },
    ),
  ],
};

const unsupported: Check = {
  id: 'ucp/unsupported-version-refused',
  level: 'error',
  rule: 'A platform that speaks a later release than the business is refused with version_unsupported. From 2026-08-25, so is one of an older release that the business does not list.',
  source: ucp('overview > Request-Time Validation'),
  advice: "Compare ucp.version in the platform's profile with your own and with supported_versions, on every request.",
  judge: onEachSince(
    EVERY_RELEASE,
    callsFacing('version'),
    (call) =>
      (stringAt(call.agreed?.business, 'ucp', 'version') ?? '') >= UCP_VERSION &&
      refuses(call, `from a platform that speaks release ${call.agreed?.version}`, {
        version_unsupported: [422, 200],
      }),
  ),
  faults: [
    faultIn(
      'ucp/negotiation',
      'future-release-served',
      'The business serves a platform of a release that it does not know.',
      { on: { answerHas: "$[?@=='version_unsupported']" }, answer: SERVE_ANYWAY },
    ),
  ],
};

const incompatible: Check = {
  id: 'ucp/unshared-capability-refused',
  level: 'error',
  rule: 'An operation whose capability the two sides do not share is answered with capabilities_incompatible.',
  source: ucp('overview > Request-Time Validation'),
  advice:
    'Answer 200 with ucp.status "error" and the code capabilities_incompatible. A capability is shared only at a version that both profiles list.',
  judge: onEach(callsFacing(), (call) => {
    const capability = capabilityOf(call);
    // The spec's own examples of this answer carry the code version_unsupported.
    const ways = { capabilities_incompatible: [200], version_unsupported: [200, 422] };
    return (
      call.agreed?.capabilities.has(capability) === false &&
      refuses(call, `from a platform that does not share ${capability} with it`, ways)
    );
  }),
  faults: [
    faultIn(
      'ucp/negotiation',
      'unshared-capability-served',
      'The business opens a checkout for a platform that does not list checkout.',
      { on: { answerHas: "$.messages[?@.code=='capabilities_incompatible']" }, answer: SERVE_ANYWAY },
    ),
  ],
};

const MINUTE_MS = 60_000;

const cached: Check = {
  id: 'ucp/platform-profile-cached',
  level: 'warning',
  rule: "The business keeps a platform's profile for a minute. It may fetch once more, for a key that it does not know.",
  source: ucp('overview > Fetching'),
  advice: 'Cache profiles by URL for 60 s or more. A fetch for each request adds its delay to every call.',
  judge: onEach(
    (trace) => [...profileFetches(trace).values()].map((fetches) => ({ fetches, release: UCP_VERSION })),
    ({ fetches }) => {
      const own = fetches.filter(({ from, response }) => from === 'checkout' && isSuccess(response?.status));
      const sound = own.filter((fetch) => (stringAt(bodyOf(fetch, 'response'), 'ucp', 'version') ?? '') >= UCP_VERSION);
      return sound.map((fetch, index) => {
        const hasty = fetch.at - (sound[index - 2]?.at ?? Number.NEGATIVE_INFINITY) < MINUTE_MS;
        return holds(
          !hasty,
          locate(fetch, 'response'),
          "The business fetched the platform's profile three times in a minute.",
          { culprit: 'checkout' },
        );
      });
    },
  ),
  faults: [
    faultIn(
      'ucp/invalid-requests',
      'platform-profile-refetched',
      "The business fetches the platform's profile again for each request.",
      { on: { to: 'assistant', operation: 'platform_profile' }, response: [{ status: 500 }] },
    ),
  ],
};

export const DISCOVERY_CHECKS: readonly Check[] = [
  badUrl,
  unreachable,
  redirected,
  malformed,
  unsupported,
  incompatible,
  cached,
];
