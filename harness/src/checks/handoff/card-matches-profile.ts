import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { type UcpExtension, ucpExtensionsIn } from '@seamline/protocols/ucp/a2a-binding';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { type Check, fail, holds, ucp, type Verdict } from '../../core/check/check.ts';
import { inside } from '../../core/trace/message.ts';
import { httpExchanges, type Trace } from '../../core/trace/trace.ts';
import { agentCards, businessProfileAt, type Fetched } from '../readings/http/documents.ts';

function serves(profile: unknown, release: string | undefined): boolean {
  const version = stringAt(profile, 'ucp', 'version');
  const served = [version, ...Object.keys(objectAt(profile, 'ucp', 'supported_versions'))];
  // The binding of 2026-01-23 still prints the URI of 2026-01-11.
  return served.includes(release) || (version === '2026-01-23' && release === '2026-01-11');
}

function* compare(
  trace: Trace,
  card: Fetched,
  { path, version: release }: UcpExtension,
  profile: unknown,
): Iterable<Verdict> {
  const extension = inside(card, ...path);
  const version = stringAt(profile, 'ucp', 'version');
  yield holds(
    serves(profile, release),
    inside(extension, 'uri'),
    `The card declares UCP ${release}, and the profile ${version}.`,
  );

  const matching = businessProfileAt(trace, card.exchange.start, release)?.value;
  if (release !== stringAt(matching, 'ucp', 'version') || Array.isArray(at(matching, 'ucp', 'capabilities'))) return;
  for (const name of Object.keys(objectAt(extension.value, 'params', 'capabilities'))) {
    const place = inside(extension, 'params', 'capabilities', name);
    const offered = listAt(matching, 'ucp', 'capabilities', name).map((entry) => at(entry, 'version'));
    const shared = listAt(place.value).some((entry) => offered.includes(at(entry, 'version')));
    yield holds(
      shared,
      place,
      `The card offers ${name}, which the profile ${offered.length ? 'has at another version' : 'does not list'}.`,
    );
  }
}

/** A card may be kept for those with credentials, and a busy server says nothing about the link. */
function* deadLinks(trace: Trace): Iterable<Verdict> {
  for (const exchange of httpExchanges(trace)) {
    const { operation, request, response, start, deliberate } = exchange;
    if (operation !== 'card' || deliberate || !response || ![404, 405, 410, 500].includes(response.status)) continue;
    const profile = businessProfileAt(trace, start);
    if (!profile || endpointOf(profile.value, 'a2a') !== request.url) continue;
    const message = `The profile names ${request.url} as its agent's card, and a GET of that URL answers HTTP ${response.status}. It must serve the Agent Card.`;
    yield fail(inside(profile, 'ucp', 'services'), message);
  }
}

export const cardMatchesProfile: Check = {
  id: 'handoff/card-matches-profile',
  level: 'error',
  rule: "The card that a profile points to declares UCP, in the profile's release, and no capability beyond it.",
  source: ucp('checkout-a2a > A2A Interactions'),
  advice:
    "Serve the card at the URL that the profile's a2a service names, with the UCP extension and the profile's capabilities. Generate both from one list, and deploy them together.",
  *judge(trace) {
    yield* deadLinks(trace);
    for (const card of agentCards(trace)) {
      const profile = businessProfileAt(trace, card.exchange.start)?.value;
      if (endpointOf(profile, 'a2a') !== card.exchange.request.url) continue;
      const declared = ucpExtensionsIn(card.value);
      if (declared.length === 0)
        yield fail(inside(card, 'capabilities'), 'The profile offers this agent, but its card does not declare UCP.');
      // An agent may know more releases than the business behind it, as long as they have one in common.
      const served = declared.filter(({ version }) => serves(profile, version));
      for (const extension of served.length > 0 ? served : declared) yield* compare(trace, card, extension, profile);
    }
  },
  faults: [
    {
      id: 'card-not-found',
      summary: "The profile names an agent's card that is not there.",
      culprit: 'checkout',
      scenario: 'conformance/a2a/discovery',
      rules: [{ on: { operation: 'card' }, answer: { status: 404 } }],
    },
    {
      id: 'card-overpromises',
      summary: "The agent's card offers a capability that the business does not have.",
      culprit: 'agent',
      rules: [
        {
          on: { operation: 'card' },
          response: [
            { merge: '$..params.capabilities', with: { 'com.example.gift_wrap': [{ version: '2026-04-08' }] } },
          ],
        },
      ],
    },
    {
      id: 'card-without-ucp',
      summary: "The agent's card does not declare the UCP extension.",
      culprit: 'agent',
      rules: [{ on: { operation: 'card' }, response: [{ remove: '$.capabilities.extensions' }] }],
    },
  ],
};
