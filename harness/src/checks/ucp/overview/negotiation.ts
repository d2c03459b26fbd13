import { at, stringAt } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { EXTENSION_MEMBERS, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { activeFor, capabilitiesIn, negotiate } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import { nameIn } from '@seamline/protocols/ucp/releases/release';
import { type Check, fail, holds, orPass, quoted, ucp, untested, type Verdict } from '../../../core/check/check.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { AUGUST, EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { capabilityListings, type Listing } from '../../readings/business/listings.ts';
import { type Answered, answeredCalls, ucpCalls } from '../../readings/ucp/calls.ts';
import { type Negotiation, negotiationOf } from '../../readings/ucp/negotiation.ts';

const UNKNOWN = untested("The trace does not hold both the business's and the platform's profile.");

/** Judges each answer against what its two profiles have in common. */
function* negotiated(
  trace: Trace,
  judge: (call: Answered, agreed: Negotiation) => Iterable<Verdict>,
): Iterable<Verdict> {
  for (const call of answeredCalls(trace).filter(({ profileUrl }) => profileUrl)) {
    const agreed = negotiationOf(trace, call);
    if (agreed) yield* judge(call, agreed);
    else yield UNKNOWN;
  }
}

export const platformNamed: Check = {
  id: 'ucp/platform-named',
  level: 'error',
  rule: 'Every request names the platform\'s profile in UCP-Agent, as profile="<URL>", or over MCP in meta.',
  source: ucp('overview > Platform Advertisement on Request'),
  advice:
    'Send UCP-Agent: profile="<URL>", with the double quotes, or over MCP meta["ucp-agent"].profile. An agent passes it on.',
  judge: onEach(ucpCalls, ({ exchange, profileUrl, transport }) => {
    const header = quoted(exchange.request.headers['ucp-agent']);
    const stated = exchange.request.headers['ucp-agent'];
    if (transport === 'mcp' && stated !== undefined && !profileUrlIn(stated))
      return fail(locate(exchange, 'request'), `UCP-Agent is ${header}, which names no profile.`);
    const where =
      transport === 'mcp'
        ? 'arguments.meta["ucp-agent"]'
        : header === 'nothing'
          ? 'The request has no UCP-Agent header, and so'
          : `UCP-Agent is ${header}, which`;
    return holds(
      profileUrl,
      locate(exchange, 'request'),
      `${where} names no profile. Expected the URL of the platform's profile.`,
    );
  }),
  faults: [
    {
      id: 'platform-header-lost',
      summary: 'The agent does not pass on UCP-Agent.',
      culprit: 'agent',
      rules: [{ on: { from: 'agent' }, request: [{ header: 'ucp-agent' }] }],
    },
  ],
};

export const versionNegotiated: Check = {
  id: 'ucp/version-negotiated',
  level: 'error',
  rule: "An answer names the negotiated release, which is the one in the platform's profile.",
  source: ucp('overview > Request-Time Validation'),
  advice: 'Answer in the release that the platform speaks, or refuse with version_unsupported.',
  judge: onEachSince(EVERY_RELEASE, capabilityListings, ({ document, agreed, profiles: { business, platform } }) => {
    const [stated, version, own] = [document.value, platform, business].map((one) => stringAt(one, 'ucp', 'version'));
    const place = inside(document, 'ucp', 'version');
    if (!agreed && !(own && own >= AUGUST) && !(version && version >= AUGUST)) return UNKNOWN;
    if (!stated) return undefined;
    if (!version) {
      const message = `The answer is in ${stated}, for which the business has no profile.`;
      return [holds(agreed || stated === own, place, message, { cause: stated }), !agreed && UNKNOWN];
    }
    // A business of January may serve an older platform in its own release.
    const fits = stated === version || (releaseOf(business)?.servesOlder && stated === own);
    return holds(fits, place, `The platform speaks ${version}, and the answer is in ${stated}.`, { cause: stated });
  }),
  faults: [
    {
      id: 'answer-in-other-release',
      summary: 'The checkout answers in a release that the platform did not ask for.',
      culprit: 'checkout',
      rules: [
        {
          on: { to: 'checkout', operation: 'create_checkout' },
          response: [{ set: '$.ucp.version', to: '2026-01-23' }],
        },
      ],
    },
  ],
};

const ROOTS: readonly string[] = [
  ...Object.values(OPERATIONS).map(({ capability }) => capability),
  NEW_CAPABILITY.locationSearch,
  NEW_CAPABILITY.locationLookup,
];

/** Why a capability may not be listed. Without both profiles, either of them still rules out what it lacks. */
function objectionTo(name: string, { root, operation, agreed, profiles }: Listing): string | undefined {
  const { business, platform } = profiles;
  const shared = agreed?.capabilities ?? (business ? negotiate(business, business) : undefined);
  if (shared ? !shared.has(name) : platform && !Object.hasOwn(capabilitiesIn(platform), name))
    return 'was not negotiated';
  // January asks for the whole intersection, and not for a selection from it.
  if (name === root || releaseOf(business)?.servesOlder) return undefined;
  // The spec's examples list search and lookup together.
  const related = ['.catalog.', '.location.'].some((family) => root.includes(family) && name.includes(family));
  if (related && ROOTS.includes(name)) return undefined;
  return (shared ? activeFor(root, shared).has(name) : !ROOTS.includes(name))
    ? undefined
    : `has no part in ${operation}`;
}

export const capabilitiesNegotiated: Check = {
  id: 'ucp/capabilities-negotiated',
  level: 'error',
  rule: "An answer lists only the operation's capability and its negotiated extensions.",
  source: ucp('overview > Response Capability Selection'),
  advice:
    "List in ucp.capabilities only what both your profile and the platform's have, and of that only the operation's own capability and its extensions.",
  judge: onEachSince(EVERY_RELEASE, capabilityListings, (listing) => {
    const { document, agreed, release } = listing;
    if (!agreed && release < AUGUST) return UNKNOWN;
    const surplus = Object.keys(capabilitiesIn(document.value)).flatMap((name) => {
      const [why, place] = [objectionTo(name, listing), inside(document, 'ucp', 'capabilities', name)];
      return why ? fail(place, `The answer lists ${name}, which ${why}.`, { cause: 'surplus' }) : [];
    });
    return [orPass(surplus), !agreed && UNKNOWN];
  }),
  faults: [
    {
      id: 'capability-not-negotiated',
      summary: 'The checkout lists a capability that the platform never offered.',
      culprit: 'checkout',
      rules: [
        {
          on: { to: 'checkout', operation: 'create_checkout' },
          response: [{ merge: '$.ucp.capabilities', with: { 'com.example.gift_wrap': [{ version: '2026-04-08' }] } }],
        },
      ],
    },
  ],
};

export const extensionsNegotiated: Check = {
  id: 'ucp/extensions-negotiated',
  level: 'warning',
  rule: "A checkout or cart holds an extension's members only if that extension was negotiated.",
  source: ucp('overview > Intersection Algorithm'),
  advice:
    'Leave the member out unless both profiles list its extension. A platform does not read it otherwise, so if the buyer has to see it, escalate to continue_url.',
  judge: (trace) =>
    negotiated(trace, ({ operation, resource }, { capabilities, release = BASE_RELEASE }) => {
      if (!['checkout', 'cart'].includes(OPERATIONS[operation].resource)) return [];
      const stray = [...EXTENSION_MEMBERS].filter(
        ([name, path]) =>
          !capabilities.has(name) &&
          !capabilities.has(nameIn(release, name)) &&
          at(resource.value, ...path) !== undefined,
      );
      return orPass(
        stray.map(([name, path]) =>
          fail(inside(resource, ...path), `The answer holds ${path.join('.')}, but ${name} was not negotiated.`, {
            cause: name,
          }),
        ),
      );
    }),
  faults: [
    {
      id: 'field-not-negotiated',
      summary: 'The checkout reports marketing consent, although buyer consent was not negotiated.',
      culprit: 'checkout',
      scenario: 'business/without-consent',
      rules: [
        {
          on: { to: 'checkout', operation: 'complete_checkout' },
          response: [{ merge: '$.buyer', with: { consent: { marketing: true } } }],
        },
      ],
    },
  ],
};
