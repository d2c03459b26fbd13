import { isSecureUrl } from '@seamline/protocols/http';
import { at, type JsonPath, listAt, stringAt } from '@seamline/protocols/json';
import { SERVER_METADATA_PATH } from '@seamline/protocols/oauth/names';
import { gatesIn, IDENTITY_LINKING } from '@seamline/protocols/oauth/scopes';
import { type Check, fail, orPass, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { speaksJanuary } from '../../readings/business/profiles.ts';
import { businessProfiles } from '../../readings/http/documents.ts';
import { type FormCall, issuerAsked, oauthCalls, servers } from '../../readings/identity/oauth.ts';
import { isProvider } from '../../readings/identity/providers.ts';

function* flaws(trace: Trace, server: FormCall, gates: readonly string[], january: boolean): Iterable<Verdict> {
  const { exchange, answer } = server;
  const flaw = (message: string, ...path: JsonPath): Verdict =>
    fail(locate(exchange, 'response', path), message, { cause: path.join() });
  const base = issuerAsked(trace, server);
  if (at(answer, 'issuer') !== base)
    yield flaw(
      `In the server metadata, issuer is ${quoted(at(answer, 'issuer'))}, and has to be exactly ${quoted(base)}.`,
      'issuer',
    );
  for (const name of ['authorization_endpoint', 'token_endpoint', 'revocation_endpoint'])
    if (!stringAt(answer, name)) yield flaw(`The metadata has no ${name}.`, name);
    else if (!isSecureUrl(stringAt(answer, name) ?? '')) yield flaw(`${name} is not an HTTPS URL.`, name);
  for (const name of ['scopes_supported', 'token_endpoint_auth_methods_supported'])
    if (listAt(answer, name).length === 0) yield flaw(`The metadata lists no ${name}.`, name);
  // The January releases ask for neither PKCE nor iss.
  if (january) return;
  if (!listAt(answer, 'code_challenge_methods_supported').includes('S256'))
    yield flaw(
      'The metadata does not list S256 in code_challenge_methods_supported.',
      'code_challenge_methods_supported',
    );
  if (at(answer, 'authorization_response_iss_parameter_supported') !== true)
    yield flaw(
      'The metadata does not set authorization_response_iss_parameter_supported to true.',
      'authorization_response_iss_parameter_supported',
    );
  if (listAt(answer, 'token_endpoint_auth_methods_supported').join() === 'client_secret_basic') {
    const place = locate(exchange, 'response', ['token_endpoint_auth_methods_supported']);
    const message =
      'The only way for a client to authenticate is client_secret_basic, which shuts out every platform that can keep no secret. Offer "none" too.';
    // A MUST only for a business that serves such platforms.
    yield fail(place, message, { level: 'warning', cause: 'public clients' });
  }
  const unsupported = gates.filter((scope) => !listAt(answer, 'scopes_supported').includes(scope));
  if (unsupported.length > 0)
    yield flaw(`The profile gates ${unsupported.join(', ')}, which the server does not grant.`, 'scopes_supported');
}

export const serverMetadata: Check = {
  id: 'ucp/oauth-metadata',
  level: 'error',
  rule: 'A business that links accounts publishes metadata with its exact issuer, HTTPS endpoints, scopes, S256 and iss.',
  source: ucp('identity-linking > For Businesses'),
  advice: `Put this member right in the RFC 8414 metadata at ${SERVER_METADATA_PATH}. Platforms compare issuer byte for byte.`,
  *judge(trace) {
    const profile = businessProfiles(trace).at(-1)?.value;
    const isOwn = (one: FormCall): boolean => !isProvider(trace, issuerAsked(trace, one));
    for (const server of servers(trace).filter(isOwn))
      yield* orPass([...flaws(trace, server, gatesIn(profile), speaksJanuary(trace))]);
    const asked = oauthCalls(trace, 'server_metadata').filter(isOwn);
    const last = asked.at(-1)?.exchange;
    if (
      asked.some(({ exchange }) => exchange.request.url.includes(SERVER_METADATA_PATH)) &&
      last?.response?.status === 404 &&
      !servers(trace).some(isOwn) &&
      at(profile, 'ucp', 'capabilities', IDENTITY_LINKING)
    )
      yield fail(locate(last, 'response'), 'The profile offers identity linking, and no server metadata is published.');
  },
  faults: [
    {
      id: 'issuer-with-slash',
      summary: "The metadata's issuer has a trailing slash.",
      culprit: 'checkout',
      scenario: 'identity/linked',
      rules: [{ on: { operation: 'server_metadata' }, response: [{ replace: /("issuer":"[^"]+)/, with: '$1/' }] }],
    },
    {
      id: 'public-clients-shut-out',
      summary: 'The metadata offers no way to authenticate but a client secret.',
      culprit: 'checkout',
      scenario: 'conformance/ucp/identity-metadata',
      rules: [
        {
          on: { operation: 'server_metadata' },
          response: [{ set: '$.token_endpoint_auth_methods_supported', to: ['client_secret_basic'] }],
        },
      ],
    },
  ],
};
