import { CARD_PATH } from '@seamline/protocols/a2a/names';
import { ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { refusalOf, Withheld } from '../target/permissions.ts';
import type { Target } from '../target/target.ts';
import { withCredentials } from '../target/transport.ts';
import type { Exchange, Party } from '../trace/trace.ts';
import type { Departure } from './tap.ts';

/** Stands at the way out of the testbed: it withholds what the user has not permitted, and adds their credentials. */
export function border(target: Target, isOurs: (origin: string) => boolean): Departure {
  return (opening, anonymous) => {
    const { request, from } = opening;
    const origin = URL.parse(request.url)?.origin ?? '';
    if (isOurs(origin)) return opening;
    const refusal = refusalOf(opening, target);
    if (refusal) throw new Withheld(refusal);
    if (!('headers' in request) || (anonymous && from === 'assistant')) return opening;
    // The keys that our page and agent hold open only our own checkout.
    const { 'x-api-key': _ours, ...others } = request.headers;
    // A business that needs the hosted profile could not fetch theirs either.
    const { profileUrl } = target.config.assistant;
    if (profileUrl && from === 'page' && others['ucp-agent']) others['ucp-agent'] = ucpAgentHeader(profileUrl);
    const headers = from === 'assistant' ? request.headers : others;
    return { ...opening, request: withCredentials({ ...request, headers }, target) };
  };
}

/** The places of the parties that are not ours, and of the assistant as they see it. */
export function foreignUrls({ page, agent, checkout, config }: Target): Partial<Record<Party, string>> {
  const { publicUrl } = config.assistant;
  return {
    ...(page && { page: page.url }),
    ...(agent && { agent: new URL(agent.url).origin }),
    ...(checkout && { checkout: new URL(checkout.url).origin }),
    ...(publicUrl && { assistant: publicUrl.replace(/\/$/, '') }),
  };
}

/** Where the card is, if the business's profile does not lead to it. */
export function unlistedCard({ agent, checkout, mocks, config }: Target, ourAgentUrl: string): string | undefined {
  if (!agent) return checkout && mocks ? ourAgentUrl + CARD_PATH : undefined;
  const listed = checkout ? endpointOf(checkout.document, 'a2a') === agent.url : mocks && config.ports.checkout;
  return listed ? undefined : agent.url;
}

/** Who is calling our checkout from outside: the foreign party that the assistant is waiting for, if there is one. */
export function outsideCaller(target: Target | undefined, exchanges: readonly Exchange[]): Party {
  if (!target?.page && !target?.agent) return 'assistant';
  const waiting = exchanges.findLast(({ end, to }) => end === Infinity && (to === 'page' || to === 'agent'));
  return waiting?.to ?? (target.page ? 'page' : 'agent');
}
