import { isSuccess } from '@seamline/protocols/http';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import { endpointOf, type Parameters, parametersIn } from '@seamline/protocols/oauth/wire';
import { UNAVAILABLE } from '../../../core/check/attempt.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { bodyOf } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { isOwnIssuer, isProvider, issuerAt, ownIssuers, providers } from './providers.ts';

/** What a probe sends where the right value would be a credential. No account or client has these. */
export const MADE_UP = {
  username: 'no-such-buyer-0',
  password: 'Not-the-password-0',
  hidden: 'not-from-this-form',
  secret: 'notTheClientSecret',
};

/** A request to an authorization server, or for its metadata. `form` is empty where no form was posted. */
export interface FormCall {
  exchange: HttpExchange;
  form: Parameters;
  succeeded: boolean;
  answer: unknown;
}

/** One authorization request, with as much of what followed as the trace shows. */
export interface Flow {
  exchange: HttpExchange;
  asked: Parameters;
  /** The issuer whose metadata names the endpoint that was asked. */
  issuer?: string;
  /** What the buyer sent on the server's pages. */
  forms: Parameters[];
  /** The redirect back to the client. */
  callback?: { exchange: HttpExchange; given: Parameters };
  /** The token requests that present its code. */
  redemptions: FormCall[];
}

/** Without those that a rate limiter or a gateway answered, which say nothing of the server. */
export const oauthExchanges = view((trace: Trace): HttpExchange[] =>
  httpExchanges(trace).filter(
    ({ protocol, response }) => protocol === 'oauth' && response && !UNAVAILABLE.includes(response.status),
  ),
);

const byOperation = view((trace: Trace): Map<string, FormCall[]> => {
  const calls = oauthExchanges(trace).map((exchange) => ({
    exchange,
    form: parametersIn(exchange.request.body),
    succeeded: isSuccess(exchange.response?.status),
    answer: bodyOf(exchange, 'response'),
  }));
  return grouped(calls, ({ exchange }) => exchange.operation);
});

export function oauthCalls(trace: Trace, operation: string): readonly FormCall[] {
  return byOperation(trace).get(operation) ?? [];
}

/** The metadata documents of authorization servers. */
export const servers = view((trace: Trace): FormCall[] =>
  oauthCalls(trace, 'server_metadata').filter(({ succeeded }) => succeeded),
);

/** The forms that were posted to an endpoint which a server's metadata names. */
export function callsAt(trace: Trace, endpoint: string): FormCall[] {
  const urls = new Set(servers(trace).map(({ answer }) => stringAt(answer, endpoint)));
  return [...byOperation(trace).values()]
    .flat()
    .filter(({ exchange: { request } }) => request.method === 'POST' && urls.has(request.url));
}

/** The client that a request names in its form. Where the header names one too, a server may go by either. */
export function publicClientOf({ exchange, form }: FormCall): string | undefined {
  return exchange.request.headers.authorization ? undefined : form.client_id;
}

/** The different values of `resource` and `audience` in a token exchange. Either may be repeated [RFC 8693 §2.1]. */
export function businessesNamed({ exchange }: FormCall): string[] {
  const form = new URLSearchParams(exchange.request.body);
  return [...new Set([...form.getAll('resource'), ...form.getAll('audience')])].filter(Boolean);
}

/** How a client authenticates. An assertion is new each time, and is not compared. */
export function credentialsOf({ exchange, form }: FormCall): string {
  const { client_id, client_secret, client_assertion_type } = form;
  return JSON.stringify([exchange.request.headers.authorization, client_id, client_secret, client_assertion_type]);
}

/** The methods that a token request may be using. A client certificate shows in no trace. */
export function methodsOf({ exchange, form }: FormCall): string[] {
  if (/^basic /i.test(exchange.request.headers.authorization ?? '')) return ['client_secret_basic'];
  // A parameter without a value counts as left out [RFC 6749 §3.2].
  if (form.client_secret) return ['client_secret_post'];
  if (form.client_assertion) return ['private_key_jwt', 'client_secret_jwt'];
  return ['none', 'tls_client_auth', 'self_signed_tls_client_auth'];
}

const byEndpoint = view(
  (trace: Trace) => new Map(servers(trace).map(({ answer }) => [at(answer, 'token_endpoint'), answer])),
);

/** The methods that the token endpoint of a call advertises. */
export function methodsOffered(trace: Trace, { exchange }: FormCall): readonly unknown[] {
  return listAt(byEndpoint(trace).get(exchange.request.url), 'token_endpoint_auth_methods_supported');
}

/** The issuer that was looked up. */
export function issuerAsked(trace: Trace, { exchange }: FormCall): string {
  return issuerAt(trace, exchange.request.url);
}

const byTokenEndpoint = view((trace: Trace) => {
  // One server may go by several names, and then the business's own is meant.
  const all = servers(trace).map((one): [unknown, string] => [
    at(one.answer, 'token_endpoint'),
    issuerAsked(trace, one),
  ]);
  return new Map([...all, ...all.filter(([, issuer]) => isOwnIssuer(trace, issuer))]);
});

/** The metadata of each issuer that was looked up. */
export const metadataByIssuer = view(
  (trace: Trace) => new Map<unknown, unknown>(servers(trace).map((one) => [issuerAsked(trace, one), one.answer])),
);

/** The names that the business's authorization server goes by. Without metadata of either kind there are none. */
export const businessIssuers = view((trace: Trace): string[] => {
  const own = servers(trace).filter((one) => !isProvider(trace, issuerAsked(trace, one)));
  const known = own.length > 0 || oauthCalls(trace, 'resource_metadata').some(({ succeeded }) => succeeded);
  return known
    ? [...new Set([...own.flatMap(({ answer }) => stringAt(answer, 'issuer') ?? []), ...ownIssuers(trace)])]
    : [];
});

/** The issuer whose metadata names the token endpoint of a call, or else the provider that has its origin to itself. */
export function issuerCalled(trace: Trace, { exchange: { request } }: FormCall): string | undefined {
  const named = byTokenEndpoint(trace).get(request.url);
  if (named) return named;
  const isHere = (issuer: unknown): boolean => URL.parse(String(issuer))?.origin === URL.parse(request.url)?.origin;
  return ownIssuers(trace).some(isHere) ? undefined : stringAt([...providers(trace).keys()].find(isHere));
}

/** Without the flows in which the server is itself a client, since it lets the buyer sign in with another's account. */
function withoutFederated(all: readonly Flow[]): Flow[] {
  const serverOf = ({ exchange }: Flow): string => new URL(exchange.request.url).origin;
  const origins = new Set(all.map(serverOf));
  return all.filter((flow) => {
    const client = URL.parse(flow.asked.redirect_uri ?? '')?.origin ?? '';
    return flow.issuer !== undefined || client === serverOf(flow) || !origins.has(client);
  });
}

/** Those at the business's server. A sign-in at an identity provider follows that provider's rules. */
export const flows = view((trace: Trace): Flow[] => {
  const issuers = new Map(
    servers(trace).map(({ answer }) => [
      endpointOf(stringAt(answer, 'authorization_endpoint')),
      stringAt(answer, 'issuer'),
    ]),
  );
  const all: Flow[] = [];
  const byCode = new Map<string | undefined, Flow>();
  const redirects = new Map(oauthExchanges(trace).map((one) => [one, URL.parse(one.response?.headers.location ?? '')]));
  const lastWithState = new Map([...redirects].map(([{ id }, target]) => [target?.searchParams.get('state'), id]));
  for (const [exchange, target] of redirects) {
    const { url } = exchange.request;
    if (exchange.operation === 'authorize')
      all.push({
        exchange,
        asked: parametersIn(new URL(url).search),
        issuer: issuers.get(endpointOf(url)),
        forms: [],
        redemptions: [],
      });
    else if (exchange.operation.startsWith('POST ') && !all.at(-1)?.callback)
      all.at(-1)?.forms.push(parametersIn(exchange.request.body));
    const given = parametersIn(target?.search);
    if (given.code === undefined && given.error === undefined) continue;
    const awaits = ({ asked, callback }: Flow): boolean =>
      !callback && endpointOf(asked.redirect_uri) === endpointOf(target?.href);
    // A trace may begin in the middle of a flow, whose redirect is not that of another which gets its own later.
    const unanswered = ({ asked }: Flow): boolean => (lastWithState.get(asked.state ?? '') ?? -1) < exchange.id;
    const flow =
      all.findLast((one) => awaits(one) && one.asked.state === given.state) ??
      all.findLast((one) => awaits(one) && unanswered(one));
    if (flow) flow.callback = { exchange, given };
    if (flow && given.code) byCode.set(given.code, flow);
  }
  for (const call of oauthCalls(trace, 'token')) byCode.get(call.form.code)?.redemptions.push(call);
  // A pushed request or a request object holds the parameters in place of the query [RFC 9126, RFC 9101].
  return withoutFederated(all.filter(({ issuer }) => !isProvider(trace, issuer))).filter(
    ({ asked }) => !asked.request_uri && !asked.request,
  );
});
