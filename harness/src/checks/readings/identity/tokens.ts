import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { scopeList } from '@seamline/protocols/oauth/scopes';
import { bearerIn, isUnsignedJwt, jwtParts } from '@seamline/protocols/oauth/wire';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { type FormCall, oauthCalls } from './oauth.ts';

/** What the trace shows of an access token: by its own claims, by introspection, or by how it was issued. */
export interface Token {
  value: string;
  /** Whether it stands for a person, and not for a platform. Unknown for an opaque token of unknown origin. */
  personal?: boolean;
  subject?: string;
  email?: string;
  /** The name of the buyer for whom the assistant holds it. */
  holder?: string;
  client?: string;
  issuer?: string;
  /** The token request that it came of. */
  issue?: FormCall;
  audience: string[];
  /** The audience that the token request asked for [RFC 8707]. */
  resource?: string;
  scopes?: string[];
  expiresAt?: number;
  /** The tick at which the server confirmed its revocation, or that of its refresh token. */
  revokedAt?: number;
  unsigned: boolean;
}

function bearerOf({ request }: HttpExchange): string | undefined {
  return bearerIn(request.headers.authorization);
}

/** When each revoked token was revoked. */
export const revocations = view((trace: Trace): Map<string | undefined, number> => {
  const confirmed = oauthCalls(trace, 'revoke').filter(({ succeeded, exchange }) => succeeded && !exchange.deliberate);
  return new Map(confirmed.reverse().map(({ form, exchange }) => [form.token, exchange.end]));
});

function described(trace: Trace, value: string, issue?: FormCall, introspection?: FormCall): Token {
  const jwt = jwtParts(value);
  const claim = (name: string): unknown => at(jwt?.claims, name) ?? at(introspection?.answer, name);
  const text = (name: string): string | undefined => stringAt(claim(name));
  const [subject, holder] = [text('sub'), trace.holders?.get(value)];
  const client = text('client_id') ?? text('azp') ?? issue?.form.client_id;
  // A platform's own token has the client as its subject [RFC 9068 §2.2], which some servers decorate.
  const byClaims = subject === undefined ? undefined : !(client && subject.includes(client));
  // Some servers write the claim as a list.
  const listed = Array.isArray(claim('scope'))
    ? listAt(claim('scope'))
        .flatMap((one) => stringAt(one) ?? [])
        .join(' ')
    : undefined;
  const scope = text('scope') ?? listed ?? stringAt(issue?.answer, 'scope');
  const [exp, lifetime] = [numberAt(claim('exp')), numberAt(issue?.answer, 'expires_in')];
  const byLifetime = issue && lifetime !== undefined ? issue.exchange.at + lifetime * 1000 : undefined;
  const kin = [value, issue?.form.refresh_token, stringAt(issue?.answer, 'refresh_token')];
  const revoked = kin.flatMap((one) => (one ? (revocations(trace).get(one) ?? []) : []));
  return {
    value,
    personal: holder !== undefined || (issue ? issue.form.grant_type !== 'client_credentials' : byClaims),
    subject,
    email: text('email')?.toLowerCase(),
    holder,
    client,
    issuer: text('iss'),
    issue,
    audience: [claim('aud')].flat().filter((one) => typeof one === 'string'),
    resource: issue?.form.resource,
    scopes: scope === undefined ? undefined : scopeList(scope),
    expiresAt: exp === undefined ? byLifetime : exp * 1000,
    revokedAt: revoked.length > 0 ? Math.min(...revoked) : undefined,
    unsigned: isUnsignedJwt(value),
  };
}

/** Every token that was issued or presented, by its value. */
export const tokens = view((trace: Trace): Map<string | undefined, Token> => {
  const issues = new Map(oauthCalls(trace, 'token').map((call) => [stringAt(call.answer, 'access_token'), call]));
  const active = oauthCalls(trace, 'introspect').filter(({ answer }) => at(answer, 'active') === true);
  const introspections = new Map(active.map((call) => [call.form.token, call]));
  const values = [...new Set([...issues.keys(), ...httpExchanges(trace).map(bearerOf)])].filter(
    (one) => one !== undefined,
  );
  return new Map(values.map((value) => [value, described(trace, value, issues.get(value), introspections.get(value))]));
});

export function tokenOf(trace: Trace, exchange: HttpExchange): Token | undefined {
  return tokens(trace).get(bearerOf(exchange));
}

/** Whether two tokens stand for one person, if the trace can tell. A subject may differ from client to client. */
export function sameBuyer(one: Token, other: Token): boolean | undefined {
  if (one === other || (one.subject !== undefined && one.subject === other.subject)) return true;
  if (one.personal === false || other.personal === false) return false;
  if (one.email && other.email) return one.email === other.email;
  if (one.subject && other.subject && one.client === other.client) return false;
  return one.holder && other.holder ? one.holder === other.holder : undefined;
}

/** What to call a token's buyer in a message. */
export function buyerName(token: Token | undefined): string {
  return token ? (token.subject ?? token.email ?? token.holder ?? 'an unknown buyer') : 'a guest';
}
