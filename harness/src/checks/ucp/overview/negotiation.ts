import { at, stringAt } from '@seamline/protocols/json';
import { EXTENSION_MEMBERS } from '@seamline/protocols/ucp/names';
import { activeFor, capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import { nameIn } from '@seamline/protocols/ucp/releases/release';
import { type Check, fail, holds, orPass, quoted, ucp, untested, type Verdict } from '../../../core/check/check.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { onEach } from '../../on-each.ts';
import { type Answered, answeredCalls, ucpCalls } from '../../readings/ucp/calls.ts';
import { type Negotiation, negotiationOf } from '../../readings/ucp/negotiation.ts';

/** Judges each answer against what its two profiles have in common. */
function* negotiated(
  trace: Trace,
  judge: (call: Answered, agreed: Negotiation) => Iterable<Verdict>,
): Iterable<Verdict> {
  for (const call of answeredCalls(trace).filter(({ profileUrl }) => profileUrl)) {
    const agreed = negotiationOf(trace, call);
    if (agreed) yield* judge(call, agreed);
    else yield untested("The trace does not hold both the business's and the platform's profile.");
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
  judge: (trace) =>
    negotiated(trace, function* ({ resource }, { version, business }) {
      const stated = stringAt(resource.value, 'ucp', 'version');
      const message = `The platform speaks ${version}, and the answer is in ${stated}.`;
      // A business of January may serve an older platform in its own release.
      const own = releaseOf(business)?.servesOlder && stated === stringAt(business, 'ucp', 'version');
      if (stated && version)
        yield holds(stated === version || own, inside(resource, 'ucp', 'version'), message, { cause: stated });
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

export const capabilitiesNegotiated: Check = {
  id: 'ucp/capabilities-negotiated',
  level: 'error',
  rule: "An answer lists only the operation's capability and its negotiated extensions.",
  source: ucp('overview > Response Capability Selection'),
  advice:
    "List in ucp.capabilities only what both your profile and the platform's have, and of that only the operation's own capability and its extensions.",
  judge: (trace) =>
    negotiated(trace, ({ operation, resource }, { capabilities, business }) => {
      // January asks for the whole intersection, and not for a selection from it.
      const whole = releaseOf(business)?.servesOlder;
      const { capability, resource: kind } = OPERATIONS[operation];
      const active = whole ? capabilities : activeFor(capability, capabilities);
      // The spec's examples list search and lookup together on a catalog answer.
      const sibling = (name: string): boolean =>
        kind === 'catalog' && name.includes('.catalog.') && capabilities.has(name);
      const surplus = Object.keys(capabilitiesIn(resource.value)).filter((name) => !active.has(name) && !sibling(name));
      return orPass(
        surplus.map((name) => {
          const why = capabilities.has(name) ? `has no part in ${operation}` : 'was not negotiated';
          return fail(inside(resource, 'ucp', 'capabilities', name), `The answer lists ${name}, which ${why}.`, {
            cause: 'surplus',
          });
        }),
      );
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
