import { gatesIn, scopeOf } from '@seamline/protocols/oauth/scopes';
import { businessProfiles, currentAt } from '../../../trace/documents.ts';
import { type Token, tokenOf } from '../../../trace/tokens.ts';
import { arrived, type Trace, view } from '../../../trace/trace.ts';
import { type UcpCall, ucpCalls } from '../../../trace/ucp-calls.ts';

export interface GatedCall extends UcpCall {
  scope: string;
  token?: Token;
}

/** The calls that a business answered, for operations that its profile keeps for signed-in buyers. */
export const gatedCalls = view((trace: Trace): GatedCall[] =>
  ucpCalls(trace).flatMap((call) => {
    const { exchange, operation } = call;
    if (exchange.to !== 'checkout' || !exchange.response || !arrived(exchange)) return [];
    const scope = scopeOf(operation);
    const gated = gatesIn(currentAt(businessProfiles(trace), exchange.end)?.value).includes(scope);
    return gated ? [{ ...call, scope, token: tokenOf(trace, exchange) }] : [];
  }),
);

/** Two clocks may differ by this much. */
const LEEWAY_MS = 300_000;

export interface Flaw {
  kind: 'unsigned' | 'expired' | 'revoked' | 'audience' | 'platform';
  /** Completes "a token that …". */
  words: string;
}

const originOf = (url: string | undefined): string | undefined => URL.parse(url ?? '')?.origin;

/** Names that mean nothing by themselves, as the trace shows them in use: this shop's audience, and each client's platform. */
const usage = view(
  (trace: Trace): { audiences: Set<unknown>; platforms: Map<string, string | undefined>; clients: Set<unknown> } => {
    const known = { audiences: new Set(), platforms: new Map(), clients: new Set() };
    for (const { exchange, profileUrl } of ucpCalls(trace)) {
      const token = tokenOf(trace, exchange);
      if (!token) continue;
      for (const audience of token.audience) known.audiences.add(originOf(audience));
      known.clients.add(token.client);
      const client = token.client ?? token.value;
      if (!known.platforms.has(client)) known.platforms.set(client, originOf(profileUrl));
    }
    return known;
  },
);

/** What the trace proves to be wrong with the token of a call to a business. */
export function flawOf(trace: Trace, { exchange, profileUrl }: UcpCall, token: Token): Flaw | undefined {
  const { audiences, platforms, clients } = usage(trace);
  const { audience, client, expiresAt = Number.POSITIVE_INFINITY, revokedAt = Number.POSITIVE_INFINITY } = token;
  if (token.unsigned) return { kind: 'unsigned', words: 'has no signature (alg none)' };
  if (revokedAt < exchange.start) return { kind: 'revoked', words: 'had been revoked' };
  if (expiresAt + LEEWAY_MS < exchange.at) return { kind: 'expired', words: 'had expired' };

  const here = originOf(exchange.request.url);
  const named = audience.map(originOf);
  const elsewhere = audiences.has(here) && !named.includes(here) && !named.includes(undefined) && named.length > 0;
  const askedElsewhere = audience.join() === token.resource && !named.includes(here);
  if (elsewhere || askedElsewhere) return { kind: 'audience', words: `is meant for ${audience.join(', ')}` };

  // A bearer token that stands for no buyer may be an API key, which all of one merchant's callers can share.
  if (!token.personal || profileUrl === undefined || client === profileUrl) return undefined;
  const usedBy = platforms.get(client ?? token.value);
  const foreign = (usedBy !== undefined && usedBy !== originOf(profileUrl)) || (client && clients.has(profileUrl));
  return foreign
    ? { kind: 'platform', words: `was not issued to the caller, ${profileUrl}, but to ${client ?? usedBy}` }
    : undefined;
}
