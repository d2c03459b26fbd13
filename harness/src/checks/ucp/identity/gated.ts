import { isSuccess } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { gatesIn, scopeOf } from '@seamline/protocols/oauth/scopes';
import { isOperation } from '@seamline/protocols/ucp/operations';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { locate } from '../../../core/trace/message.ts';
import { arrived, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { businessProfiles, currentAt } from '../../readings/http/documents.ts';
import { isForged } from '../../readings/identity/forgery.ts';
import { businessIssuers, issuerCalled, oauthCalls } from '../../readings/identity/oauth.ts';
import { isProvider } from '../../readings/identity/providers.ts';
import { type Token, tokenOf, tokens } from '../../readings/identity/tokens.ts';
import { callsInOrder, capabilityOf, everyCall } from '../../readings/ucp/every-call.ts';

export interface GatedCall extends Pick<UcpCall, 'exchange' | 'transport' | 'profileUrl' | 'resource' | 'error'> {
  operation: string;
  /** It needs them all. */
  scopes: readonly string[];
  token?: Token;
}

/** The requests that UCP does not define, and that the user has said are gated. */
function ownCalls(trace: Trace): GatedCall[] {
  return httpExchanges(trace).flatMap((exchange) => {
    const { gate: scopes, operation, response } = exchange;
    if (!scopes || isOperation(operation)) return [];
    const answer = { [isSuccess(response?.status) ? 'resource' : 'error']: locate(exchange, 'response') };
    return { exchange, transport: 'rest', operation, scopes, ...answer };
  });
}

/** The calls that a business answered, for operations that it keeps for signed-in buyers. */
export const gatedCalls = view((trace: Trace): GatedCall[] => {
  const defined = everyCall(trace).flatMap((call) => {
    const scope = isOperation(call.operation) ? scopeOf(call.operation) : `${capabilityOf(call)}:read`;
    const gated = gatesIn(currentAt(businessProfiles(trace), call.exchange.end)?.value).includes(scope);
    return gated ? [{ ...call, scopes: [scope] }] : [];
  });
  return [...defined, ...ownCalls(trace)]
    .filter(({ exchange }) => exchange.to === 'checkout' && exchange.response && arrived(exchange))
    .map((call) => ({ ...call, token: tokenOf(trace, call.exchange) }));
});

/** The scopes of a call that are not among these. */
export function scopesBeyond({ scopes }: GatedCall, held: readonly string[]): string[] {
  return scopes.filter((scope) => !held.includes(scope));
}

/** Two clocks may differ by this much. */
const LEEWAY_MS = 300_000;

export interface Flaw {
  kind: 'unsigned' | 'issuer' | 'forged' | 'expired' | 'revoked' | 'audience' | 'platform';
  /** Completes "a token that …". */
  words: string;
}

const originOf = (url: string | undefined): string | undefined => URL.parse(url ?? '')?.origin;

/** Names that mean nothing by themselves, as the trace shows them in use: this shop's audience, and each client's platform. */
const usage = view(
  (trace: Trace): { audiences: Set<unknown>; platforms: Map<string, string | undefined>; clients: Set<unknown> } => {
    const known = { audiences: new Set(), platforms: new Map(), clients: new Set() };
    for (const { exchange, profileUrl } of callsInOrder(trace)) {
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

/** What the business's own server is seen to put into its tokens, and the identifiers in its resource metadata. */
const ownClaims = view((trace: Trace): Record<'issuers' | 'audiences' | 'resources', Set<unknown>> => {
  const own = [...tokens(trace).values()].filter(
    ({ issue }) => issue && !isProvider(trace, issuerCalled(trace, issue)),
  );
  const aimed = new Set<unknown>(
    oauthCalls(trace, 'authorize').map(({ exchange }) => URL.parse(exchange.request.url)?.searchParams.get('resource')),
  );
  const chosen = own.flatMap(({ audience, resource }) => audience.filter((one) => one !== resource && !aimed.has(one)));
  const resources = oauthCalls(trace, 'resource_metadata').flatMap(({ answer }) => stringAt(answer, 'resource') ?? []);
  return {
    issuers: new Set([...businessIssuers(trace), ...own.map(({ issuer }) => issuer)]),
    audiences: new Set([...businessIssuers(trace), ...chosen, ...resources].map(originOf)),
    resources: new Set(resources),
  };
});

function hasOtherIssuer(trace: Trace, { issuer }: Token): boolean {
  if (issuer === undefined || ownClaims(trace).issuers.has(issuer)) return false;
  return businessIssuers(trace).length > 0 || isProvider(trace, issuer);
}

/** What the trace proves to be wrong with the token of a call to a business. */
export function flawOf(
  trace: Trace,
  { exchange, profileUrl }: Pick<UcpCall, 'exchange' | 'profileUrl'>,
  token: Token,
): Flaw | undefined {
  const { audiences, platforms, clients } = usage(trace);
  const { audience, client, expiresAt = Number.POSITIVE_INFINITY, revokedAt = Number.POSITIVE_INFINITY } = token;
  if (token.unsigned) return { kind: 'unsigned', words: 'has no signature (alg none)' };
  if (hasOtherIssuer(trace, token)) return { kind: 'issuer', words: `comes from another issuer, ${token.issuer}` };
  if (isForged(trace, token.value, exchange.start)) return { kind: 'forged', words: 'has a false signature' };
  if (revokedAt < exchange.start) return { kind: 'revoked', words: 'had been revoked' };
  if (expiresAt + LEEWAY_MS < exchange.at) return { kind: 'expired', words: 'had expired' };

  const here = originOf(exchange.request.url);
  const named = audience.map(originOf);
  const own = ownClaims(trace);
  const stated = token.personal && own.resources.size > 0 && !named.some((origin) => own.audiences.has(origin));
  // A shop may go by the domain of its profile, and have its endpoint on another.
  const domain = originOf(currentAt(businessProfiles(trace), exchange.end)?.exchange.request.url);
  const namesShop = named.includes(here) || (domain !== undefined && named.includes(domain));
  const elsewhere = (audiences.has(here) || stated) && !namesShop && !named.includes(undefined) && named.length > 0;
  const askedElsewhere = audience.join() === token.resource && !namesShop;
  if (elsewhere || askedElsewhere) return { kind: 'audience', words: `is meant for ${audience.join(', ')}` };

  // A bearer token that stands for no buyer may be an API key, which all of one merchant's callers can share.
  if (!token.personal || profileUrl === undefined || client === profileUrl) return undefined;
  const usedBy = platforms.get(client ?? token.value);
  const foreign = (usedBy !== undefined && usedBy !== originOf(profileUrl)) || (client && clients.has(profileUrl));
  return foreign
    ? { kind: 'platform', words: `was not issued to the caller, ${profileUrl}, but to ${client ?? usedBy}` }
    : undefined;
}
