import { stringAt } from '@seamline/protocols/json';
import { type ServiceOffer, serviceOffers } from '@seamline/protocols/ucp/profile';
import { type Check, holds, OWN_RULE, type Verdict } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { httpExchanges, type Trace } from '../../../core/trace/trace.ts';
import { businessProfiles, type Fetched } from '../../readings/http/documents.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';
import { negotiationOf } from '../../readings/ucp/negotiation.ts';

/** A profile's service entries at a version, and those at another. Undefined unless it has both. */
function mixedOffers(profile: unknown, version: string | undefined): [ServiceOffer[], ServiceOffer[]] | undefined {
  const offers = serviceOffers(profile).filter(({ endpoint }) => endpoint);
  const matching = offers.filter((offer) => offer.version === version);
  const others = offers.filter((offer) => offer.version !== version);
  return matching.length > 0 && others.length > 0 ? [matching, others] : undefined;
}

function* wentOn(trace: Trace, { exchange, value }: Fetched): Iterable<Verdict> {
  const version = stringAt(value, 'ucp', 'version');
  const [[match] = [], [other] = []] = mixedOffers(value, version) ?? [];
  if (!match || !other || exchange.from !== 'assistant' || exchange.looking) return;
  const next = httpExchanges(trace).some(({ from, operation }) => from === 'assistant' && operation !== 'profile');
  const message = `The assistant read the profile and called nobody. One entry is for ${other.version}, but ${match.transport} was on offer for ${version}.`;
  yield holds(next, locate(exchange, 'request'), message);
}

export const matchingEntryUsed: Check = {
  id: 'ucp/matching-entry-used',
  level: 'warning',
  rule: 'Where a service has entries at several versions, a platform goes on with the one at its own.',
  source: OWN_RULE,
  advice: 'A service is a list. Filter it by version and transport, and give up only if nothing is left.',
  *judge(trace) {
    for (const profile of businessProfiles(trace)) yield* wentOn(trace, profile);
    for (const call of ucpCalls(trace).filter(({ transport }) => transport !== 'a2a')) {
      const { business, version } = negotiationOf(trace, call) ?? {};
      const [matching, others] = mixedOffers(business, version) ?? [];
      const match = matching?.find(({ transport }) => transport === call.transport);
      if (!match) continue;
      const reach = ({ endpoint = '' }: ServiceOffer): number =>
        call.exchange.request.url.startsWith(endpoint) ? endpoint.replace(/\/$/, '').length : 0;
      const wrong = others?.find((offer) => reach(offer) > Math.max(...(matching ?? []).map(reach)));
      const message = `The platform speaks ${version} and called the endpoint for ${wrong?.version}, while ${match.endpoint} was on offer.`;
      yield holds(!wrong, locate(call.exchange, 'request'), message);
    }
  },
  faults: [
    {
      id: 'assistant-takes-first-entry',
      summary: 'The assistant looks at the first entry of the service alone, and gives up at its version.',
      culprit: 'assistant',
      scenario: 'releases/mixed-entries',
      skips: ['read-every-entry'],
    },
  ],
};
