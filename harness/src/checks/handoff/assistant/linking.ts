import { isSuccess } from '@seamline/protocols/http';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import { OPENID_METADATA_PATH, SERVER_METADATA_PATH } from '@seamline/protocols/oauth/names';
import { bearerIn } from '@seamline/protocols/oauth/wire';
import { type Check, fail, holds, PASS, ucp } from '../../../core/check/check.ts';
import { SHORTEST_WORD, searchFor } from '../../../core/text-search.ts';
import { startOf, timelines } from '../../../core/trace/lookup.ts';
import { locate } from '../../../core/trace/message.ts';
import { httpExchanges } from '../../../core/trace/trace.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';
import { type FormCall, flows, issuerAsked, oauthCalls, servers } from '../../readings/identity/oauth.ts';

const LINKED = 'assistant/linked';

export const discoveryHeeded: Check = {
  id: 'ucp/failed-discovery-stops-linking',
  level: 'error',
  rule: 'A platform tries OpenID discovery only after a 404, links no account once discovery has failed, and uses no metadata whose issuer is not the one that it asked.',
  source: ucp('identity-linking > Discovery'),
  advice: 'Compare issuer byte for byte with the base of the discovery URL. Stop on any failure but a 404.',
  *judge(trace) {
    const fetches = httpExchanges(trace).filter(
      (one) => one.operation === 'server_metadata' && isOwnChoice(trace, one),
    );
    for (const [index, { request, response }] of fetches.entries()) {
      const next = fetches[index + 1];
      if (!request.url.includes(SERVER_METADATA_PATH) || isSuccess(response?.status)) continue;
      if (!next?.request.url.endsWith(OPENID_METADATA_PATH)) continue;
      const message = `The platform fell back to OpenID discovery after ${response?.status ?? 'no answer'}.`;
      yield holds(response?.status === 404, locate(next, 'request'), message);
    }
    const failed = fetches.length > 0 && servers(trace).length === 0 ? fetches.at(-1) : undefined;
    const [guessed] = failed ? flows(trace).filter(({ exchange }) => exchange.start > failed.end) : [];
    if (guessed)
      yield fail(
        locate(guessed.exchange, 'request'),
        'The platform began to link an account although discovery had failed.',
      );
    const byIssuer = timelines(flows(trace), ({ issuer }): unknown => issuer, startOf);
    for (const server of servers(trace).filter(({ exchange }) => isOwnChoice(trace, exchange))) {
      const issuer = at(server.answer, 'issuer');
      const use = byIssuer.get(issuer)?.firstAfter(server.exchange.end);
      const message = 'The platform began to link an account with metadata that names another issuer.';
      yield use ? holds(issuer === issuerAsked(trace, server), locate(use.exchange, 'request'), message) : PASS;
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

/** The methods that a token request may be using. A client certificate shows in no trace. */
function methodsOf({ exchange, form }: FormCall): string[] {
  if (/^basic /i.test(exchange.request.headers.authorization ?? '')) return ['client_secret_basic'];
  if (form.client_secret !== undefined) return ['client_secret_post'];
  if (form.client_assertion !== undefined) return ['private_key_jwt', 'client_secret_jwt'];
  return ['none', 'tls_client_auth', 'self_signed_tls_client_auth'];
}

export const clientMethodAdvertised: Check = {
  id: 'ucp/client-method-advertised',
  level: 'error',
  rule: 'A platform authenticates at the token endpoint in a way that the server advertises.',
  source: ucp('identity-linking > For Platforms'),
  advice: 'Pick from token_endpoint_auth_methods_supported. A public client uses none, and sends no secret.',
  *judge(trace) {
    const byEndpoint = new Map(servers(trace).map(({ answer }) => [at(answer, 'token_endpoint'), answer]));
    for (const call of oauthCalls(trace, 'token')) {
      const advertised = listAt(byEndpoint.get(call.exchange.request.url), 'token_endpoint_auth_methods_supported');
      if (advertised.length === 0 || !isOwnChoice(trace, call.exchange)) continue;
      const methods = methodsOf(call);
      const message = `The platform authenticates with ${methods[0]}, and the server offers ${advertised.join(', ')}.`;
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
  advice: 'Send "Authorization: Bearer <token>". In a URL or another header it ends up in logs, and identifies nobody.',
  *judge(trace) {
    const issued = oauthCalls(trace, 'token').map(({ answer }) => stringAt(answer, 'access_token') ?? '');
    // A shorter one may stand in a URL or a header by chance.
    const tokens = issued.filter(({ length }) => length >= SHORTEST_WORD);
    if (tokens.length === 0) return;
    const tokensIn = searchFor(tokens);
    for (const exchange of httpExchanges(trace)) {
      if (exchange.protocol === 'oauth' || !isOwnChoice(trace, exchange)) continue;
      const { url, headers } = exchange.request;
      const sent = tokensIn([url, ...Object.values(headers)].join('\n'));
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
