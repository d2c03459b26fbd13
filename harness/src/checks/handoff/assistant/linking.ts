import { isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { JWT_BEARER, SERVER_METADATA_PATH, TOKEN_EXCHANGE } from '@seamline/protocols/oauth/names';
import { bearerIn } from '@seamline/protocols/oauth/wire';
import { type Check, fail, holds, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { SHORTEST_WORD, searchFor } from '../../../core/text-search.ts';
import { startOf, timelines } from '../../../core/trace/lookup.ts';
import { locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace } from '../../../core/trace/trace.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';
import {
  flows,
  issuerAsked,
  issuerCalled,
  methodsOf,
  methodsOffered,
  oauthCalls,
  servers,
} from '../../readings/identity/oauth.ts';
import { isProvider, issuerAt } from '../../readings/identity/providers.ts';

const LINKED = 'assistant/linked';

const CHAINING: readonly unknown[] = [TOKEN_EXCHANGE, JWT_BEARER];

/** The latest requests for one issuer's metadata, in the place of RFC 8414 and in that of OpenID. */
type Discovery = Partial<Record<'primary' | 'fallback', HttpExchange>>;

const isFound = ({ primary, fallback }: Discovery): boolean =>
  [primary, fallback].some((one) => isSuccess(one?.response?.status));

function* failuresHeeded(trace: Trace): Iterable<Verdict> {
  const discoveries = new Map<unknown, Discovery>();
  const starts = new Map(flows(trace).map((flow) => [flow.exchange, flow]));
  for (const exchange of httpExchanges(trace)) {
    const [flow, { url }] = [starts.get(exchange), exchange.request];
    if (flow) {
      const named = discoveries.get(flow.issuer);
      const own = named ? [named] : [...discoveries].flatMap(([issuer, one]) => (isProvider(trace, issuer) ? [] : one));
      if (own.length > 0 && !own.some(isFound))
        yield fail(locate(exchange, 'request'), 'The platform began to link an account although discovery had failed.');
    }
    if (exchange.operation !== 'server_metadata' || !isOwnChoice(trace, exchange)) continue;
    const issuer = issuerAt(trace, url);
    const { primary, fallback } = discoveries.get(issuer) ?? {};
    if (url.includes(SERVER_METADATA_PATH)) {
      // A platform that starts with OpenID's place may not need the other.
      discoveries.set(issuer, { primary: exchange, fallback: primary ? undefined : fallback });
      continue;
    }
    discoveries.set(issuer, { primary, fallback: exchange });
    const status = primary?.response?.status;
    const message = `The platform fell back to OpenID discovery after ${status ?? 'no answer'}.`;
    if (primary && !isSuccess(status)) yield holds(status === 404, locate(exchange, 'request'), message);
  }
}

export const discoveryHeeded: Check = {
  id: 'ucp/failed-discovery-stops-linking',
  level: 'error',
  rule: 'A platform tries OpenID discovery only after a 404, links no account once discovery has failed, and uses no metadata whose issuer is not the one that it asked.',
  source: ucp('identity-linking > Discovery'),
  advice: 'Compare issuer byte for byte with the base of the discovery URL. Stop on any failure but a 404.',
  *judge(trace) {
    yield* failuresHeeded(trace);
    const grants = oauthCalls(trace, 'token').filter(({ form }) => CHAINING.includes(form.grant_type));
    const byStated = timelines(flows(trace), ({ issuer }): unknown => issuer, startOf);
    const byAsked = timelines(grants, (call) => issuerCalled(trace, call), startOf);
    for (const server of servers(trace).filter(({ exchange }) => isOwnChoice(trace, exchange))) {
      const [stated, asked, { end }] = [at(server.answer, 'issuer'), issuerAsked(trace, server), server.exchange];
      const use = byStated.get(stated)?.firstAfter(end) ?? byAsked.get(asked)?.firstAfter(end);
      const message = 'The platform began to link an account with metadata that names another issuer.';
      yield use ? holds(stated === asked, locate(use.exchange, 'request'), message) : PASS;
    }
  },
  faults: [
    {
      id: 'assistant-trusts-any-issuer',
      summary: "The assistant does not compare the metadata's issuer with the URL that it asked.",
      culprit: 'assistant',
      scenario: 'assistant/other-issuer',
      rules: [
        { on: { operation: 'server_metadata' }, response: [{ replace: /\/other"/, with: '"' }] },
        // The flow ends here, so that nothing further goes wrong.
        { on: { operation: 'authorize' }, answer: { status: 400 } },
      ],
    },
  ],
};

export const clientMethodAdvertised: Check = {
  id: 'ucp/client-method-advertised',
  level: 'error',
  rule: 'A platform authenticates at the token endpoint in a way that the server advertises.',
  source: ucp('identity-linking > For Platforms'),
  advice: 'Pick from token_endpoint_auth_methods_supported. A public client uses none, and sends no secret.',
  *judge(trace) {
    for (const call of oauthCalls(trace, 'token')) {
      const advertised = methodsOffered(trace, call);
      if (advertised.length === 0 || !isOwnChoice(trace, call.exchange)) continue;
      const methods = methodsOf(call);
      const message = `The platform authenticates with ${methods[0]}, and the server offers ${quoted(advertised)}.`;
      yield holds(
        methods.some((method) => advertised.includes(method)),
        locate(call.exchange, 'request'),
        message,
      );
    }
  },
  faults: [
    {
      id: 'assistant-posts-secret',
      summary: 'The assistant puts a client secret into the form of its token request.',
      culprit: 'assistant',
      scenario: LINKED,
      rules: [
        {
          on: { from: 'assistant', operation: 'token' },
          request: [{ replace: /^/, with: 'client_secret=made-up-secret&' }],
        },
      ],
    },
  ],
};

export const tokenSentAsBearer: Check = {
  id: 'ucp/token-sent-as-bearer',
  level: 'error',
  rule: "A platform sends the buyer's access token as a bearer token in Authorization.",
  source: ucp('identity-linking > For Platforms'),
  advice:
    'Send "Authorization: Bearer <token>". In a URL, a body or another header it ends up in logs, and identifies nobody.',
  *judge(trace) {
    const issued = oauthCalls(trace, 'token')
      .filter(({ form }) => form.grant_type !== 'client_credentials')
      .map(({ answer }) => stringAt(answer, 'access_token') ?? '');
    // A shorter one may stand in a URL or a header by chance.
    const tokens = issued.filter(({ length }) => length >= SHORTEST_WORD);
    if (tokens.length === 0) return;
    // Encoders differ on the tilde.
    const inQuery = (token: string): string[] => {
      const encoded = String(new URLSearchParams({ '': token })).slice(1);
      return [encoded, encoded.replaceAll('%7E', '~')];
    };
    const tokensIn = searchFor(new Set([...tokens, ...tokens.flatMap(inQuery)]));
    for (const exchange of httpExchanges(trace)) {
      if (exchange.protocol === 'oauth' || !isOwnChoice(trace, exchange)) continue;
      const { url, headers, body } = exchange.request;
      const sent = tokensIn([url, body, ...Object.values(headers)].join('\n'));
      const message = `${exchange.operation} carries the buyer's token, but not as a bearer token.`;
      if (sent.length > 0)
        yield holds(sent.includes(bearerIn(headers.authorization) ?? ''), locate(exchange, 'request'), message);
    }
  },
  faults: [
    {
      id: 'token-without-scheme',
      summary: "The assistant sends the buyer's token without the word Bearer.",
      culprit: 'assistant',
      scenario: LINKED,
      rules: [
        {
          on: { operation: 'create_checkout' },
          request: [{ inHeader: 'authorization', pattern: /^Bearer /, with: '' }],
        },
      ],
    },
  ],
};
