import { at, listAt, stringAt } from '@seamline/protocols/json';
import { JWT_BEARER, JWT_TYPE, RESOURCE_METADATA_PATH, TOKEN_EXCHANGE } from '@seamline/protocols/oauth/names';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import type { Fault, Rule } from '../../../core/faults/fault.ts';
import type { Party } from '../../../core/parties.ts';
import { locate } from '../../../core/trace/message.ts';
import { httpExchanges } from '../../../core/trace/trace.ts';
import { profiles } from '../../readings/business/profiles.ts';
import {
  businessesNamed,
  businessIssuers,
  issuerAsked,
  issuerCalled,
  oauthCalls,
  servers,
} from '../../readings/identity/oauth.ts';
import { isOwnIssuer, isProvider, issuerAt, providers } from '../../readings/identity/providers.ts';
import { tokenOf } from '../../readings/identity/tokens.ts';

/** A fault that shows in the probe of identity providers. */
export function chainFault(culprit: Party, id: string, summary: string, ...rules: Rule[]): Fault {
  return { id, summary, culprit, scenario: 'conformance/ucp/identity-providers', rules };
}

export const resourceMetadataPublished: Check = {
  id: 'ucp/resource-metadata-published',
  level: 'error',
  rule: 'From 2026-08-25, a business whose authorization server is on another host publishes protected resource metadata.',
  source: ucp('identity-linking > For Businesses'),
  advice: `Serve {resource, authorization_servers} at ${RESOURCE_METADATA_PATH}. Without it a platform looks on your own domain.`,
  *judge(trace) {
    const [profile] = profiles(trace).filter(({ release }) => release >= '2026-08-25');
    const asked = oauthCalls(trace, 'resource_metadata');
    const last = asked.at(-1)?.exchange;
    if (!profile || !last) return;
    if (asked.some(({ succeeded }) => succeeded)) return yield PASS;
    const { host } = new URL(profile.exchange.request.url);
    const issuers = servers(trace)
      .map(({ answer }) => stringAt(answer, 'issuer') ?? '')
      .filter((one) => !isProvider(trace, one));
    const [elsewhere] = issuers.some((one) => URL.parse(one)?.host === host) ? [] : issuers;
    if (elsewhere && last.response?.status === 404)
      yield fail(
        locate(last, 'response'),
        `The authorization server is ${quoted(elsewhere)}, and no resource metadata leads there.`,
      );
  },
  faults: [
    {
      ...chainFault(
        'checkout',
        'authorization-server-unlisted',
        'The business has its authorization server on another host, and no resource metadata.',
        { on: { operation: 'resource_metadata' }, answer: { status: 404 } },
        { on: { operation: 'server_metadata' }, response: [{ set: '$.issuer', to: 'https://login.example' }] },
      ),
      scenario: 'conformance/ucp/identity-stored-data',
      alsoBreaks: ['ucp/oauth-metadata'],
    },
  ],
};

export const providersUsable: Check = {
  id: 'ucp/identity-providers-usable',
  level: 'error',
  rule: "A business that lists identity providers does not list its own server, and offers the jwt-bearer grant. A provider's metadata has its exact issuer, keys, revocation and token exchange.",
  source: ucp('identity-linking > Identity Providers'),
  advice: `List only other parties in config.providers, and add ${JWT_BEARER} to grant_types_supported.`,
  *judge(trace) {
    if (providers(trace).size === 0) return;
    for (const [issuer, entry] of providers(trace))
      yield holds(
        !isOwnIssuer(trace, issuer),
        entry,
        'The business lists its own authorization server as a provider.',
        { cause: 'own' },
      );
    for (const server of servers(trace)) {
      const { exchange, answer } = server;
      const issuer = issuerAsked(trace, server);
      const foreign = isProvider(trace, issuer);
      const grant = foreign ? TOKEN_EXCHANGE : JWT_BEARER;
      const lacks = [
        !listAt(answer, 'grant_types_supported').includes(grant) && `${grant} in grant_types_supported`,
        foreign && at(answer, 'issuer') !== issuer && `${quoted(issuer)} as its issuer`,
        ...(foreign ? ['revocation_endpoint', 'jwks_uri'].filter((name) => !stringAt(answer, name)) : []),
      ].filter(Boolean);
      const message = `The metadata of ${foreign ? 'the provider' : 'the business'} lacks ${lacks.join(', and ')}.`;
      yield holds(lacks.length === 0, locate(exchange, 'response'), message, { cause: issuer });
    }
    const found = new Set(servers(trace).map((one) => issuerAsked(trace, one)));
    // OpenID's is the last place to look.
    for (const { exchange } of oauthCalls(trace, 'server_metadata').filter(({ exchange }) =>
      /openid/.test(exchange.request.url),
    )) {
      const issuer = issuerAt(trace, exchange.request.url);
      if (exchange.response?.status === 404 && isProvider(trace, issuer) && !found.has(issuer))
        yield fail(locate(exchange, 'response'), `The provider ${quoted(issuer)} publishes no metadata.`, {
          cause: issuer,
        });
    }
  },
  faults: [
    chainFault('checkout', 'jwt-bearer-unlisted', 'The business lists a provider, and not the grant that it needs.', {
      on: { operation: 'server_metadata', to: 'checkout' },
      response: [{ remove: `$.grant_types_supported[?@=='${JWT_BEARER}']` }],
    }),
  ],
};

export const chainedProperly: Check = {
  id: 'ucp/identity-chained-properly',
  level: 'error',
  rule: "A platform asks a provider other than the business's own server for a grant, names the business's issuer in resource or audience, and presents no token of the provider to the business.",
  source: ucp('identity-linking > Accelerated IdP Flow'),
  advice: "Exchange the provider's token for a grant, and that grant for the business's own access token.",
  *judge(trace) {
    if (providers(trace).size === 0) return;
    const calls = oauthCalls(trace, 'token');
    const upstream = new Set<string | undefined>();
    const grants = new Set<string | undefined>();
    for (const call of calls) {
      const { exchange, form, answer } = call;
      const issuer = issuerCalled(trace, call);
      const exchanges = form.grant_type === TOKEN_EXCHANGE && providers(trace).has(issuer);
      if (isProvider(trace, issuer)) {
        const type = form.requested_token_type ?? stringAt(answer, 'issued_token_type') ?? '';
        const forGrant = exchanges && !/:(access|id|refresh)_token$/.test(type);
        (forGrant ? grants : upstream).add(stringAt(answer, 'access_token'));
        upstream.add(form.subject_token).add(stringAt(answer, 'id_token')).add(stringAt(answer, 'refresh_token'));
      }
      if (!exchanges) continue;
      const [resource, other] = businessesNamed(call);
      const issuers = form.requested_token_type === JWT_TYPE ? businessIssuers(trace) : [];
      const flaw =
        (isOwnIssuer(trace, issuer) && "goes to the business's own authorization server") ||
        (!resource && 'names no business in resource or audience') ||
        (other && `names both ${quoted(resource)} and ${quoted(other)} in resource and audience`) ||
        (issuers.length > 0 &&
          !issuers.includes(resource ?? '') &&
          `names ${quoted(resource)}, and the business's issuer is ${quoted(issuers[0])}`);
      yield holds(!flaw, locate(exchange, 'request'), `The token exchange ${flaw}.`);
    }
    const toBusiness = calls.filter((call) => !isProvider(trace, issuerCalled(trace, call)));
    const traded = new Map(toBusiness.map(({ exchange, form }) => [exchange, form.assertion ?? form.subject_token]));
    for (const exchange of httpExchanges(trace)) {
      const bearer = exchange.protocol === 'oauth' ? undefined : tokenOf(trace, exchange);
      const raw =
        bearer &&
        (upstream.has(bearer.value) ||
          grants.has(bearer.value) ||
          (bearer.personal && isProvider(trace, bearer.issuer)));
      const token = traded.get(exchange);
      if (raw || (token && upstream.has(token)))
        yield fail(
          locate(exchange, 'request'),
          "The platform gave the business a token of the buyer's identity provider.",
          { cause: 'raw' },
        );
    }
  },
  faults: [
    chainFault(
      'assistant',
      'grant-asked-for-nobody',
      'The assistant asks the provider for a grant, and names no business.',
      {
        on: { operation: 'token', deliberate: false },
        request: [{ replace: /&resource=[^&]*/, with: '' }],
      },
    ),
  ],
};
