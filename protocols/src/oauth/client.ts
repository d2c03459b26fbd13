import * as oauth from 'oauth4webapi';
import { getJson, isSecureUrl, isSuccess, type Transport } from '../http.ts';
import { isObject, listAt, parseJson, stringAt } from '../json.ts';
import { OPENID_METADATA_PATH, RESOURCE_METADATA_PATH, SERVER_METADATA_PATH } from './names.ts';
import { challengeOf } from './wire.ts';

export type Server = oauth.AuthorizationServer;
export type Tokens = oauth.TokenEndpointResponse;

/** What a client keeps while the buyer is away at the authorization server. */
export interface Attempt {
  url: string;
  state: string;
  verifier: string;
}

export interface Registration {
  clientId: string;
  /** Without one the client is public. */
  secret?: string;
  redirectUri: string;
}

export interface OAuthClient {
  begin(scopes: readonly string[]): Attempt;
  /** Throws unless `state` and `iss` are right and the buyer agreed. */
  accept(attempt: Attempt, callback: URL): URLSearchParams;
  redeem(attempt: Attempt, accepted: URLSearchParams): Promise<Tokens>;
  refresh(token: string): Promise<Tokens>;
  revoke(token: string): Promise<void>;
}

export async function metadataAt(issuer: string, transport: Transport): Promise<Server | undefined> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, '');
  for (const url of [origin + SERVER_METADATA_PATH + path, origin + path + OPENID_METADATA_PATH]) {
    const { status, body } = await transport(getJson(url));
    if (status === 404) continue;
    const document = parseJson(body);
    if (!isSuccess(status) || !isObject(document)) throw new Error(`${url} answered ${status}, and no metadata.`);
    if (document.issuer !== issuer) throw new Error(`The metadata at ${url} does not name ${issuer} as its issuer.`);
    return { ...document, issuer };
  }
  return undefined;
}

/**
 * A business's authorization server: the one that its resource metadata names, or else its own domain. Only a 404
 * leads on from RFC 8414 to OpenID discovery [identity-linking > Discovery].
 */
export async function discoverServer(origin: string, transport: Transport): Promise<Server> {
  const { status, body } = await transport(getJson(origin + RESOURCE_METADATA_PATH));
  const named = isSuccess(status) ? stringAt(parseJson(body), 'authorization_servers', 0) : undefined;
  if (named !== undefined && !isSecureUrl(named))
    throw new Error(`${origin} names ${named} as its authorization server, which is no HTTPS URL.`);
  const issuer = named ?? origin;
  const server = await metadataAt(issuer, transport);
  if (!server) throw new Error(`${issuer} publishes no authorization server metadata.`);
  return server;
}

function fetchOver(
  transport: Transport,
): (url: string, init: oauth.CustomFetchOptions<'POST', URLSearchParams>) => Promise<Response> {
  return async (url, { method, headers, body }) => {
    if (!isSecureUrl(url)) throw new Error(`${url} is not HTTPS, so it gets no code or token.`);
    const answer = await transport({ method, url, headers, body: body.toString() });
    return new Response(answer.body || null, answer);
  };
}

/** The authorization code flow with PKCE, over a transport. */
export function oauthClient(
  server: Server,
  { clientId, secret, redirectUri }: Registration,
  transport: Transport,
): OAuthClient {
  const client = { client_id: clientId };
  // Basic is the default where the metadata names no method [RFC 8414 §2].
  const methods = listAt(server, 'token_endpoint_auth_methods_supported');
  const basic = methods.includes('client_secret_basic') || !methods.includes('client_secret_post');
  const withSecret = basic ? oauth.ClientSecretBasic : oauth.ClientSecretPost;
  const authentication = secret === undefined ? oauth.None() : withSecret(secret);
  // The library's own rule has no exception for loopback, so `fetchOver` applies ours.
  const options = { [oauth.customFetch]: fetchOver(transport), [oauth.allowInsecureRequests]: true };
  // UCP makes `iss` obligatory, whatever the metadata says.
  const strict = { ...server, authorization_response_iss_parameter_supported: true };

  return {
    begin(scopes) {
      const endpoint = server.authorization_endpoint ?? '';
      if (!isSecureUrl(endpoint)) throw new Error(`${server.issuer} names no secure authorization_endpoint.`);
      const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
      const url = new URL(endpoint);
      const pkce = { code_challenge: challengeOf(verifier), code_challenge_method: 'S256' };
      const query = {
        response_type: 'code',
        ...client,
        redirect_uri: redirectUri,
        scope: scopes.join(' '),
        state,
        ...pkce,
      };
      for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
      return { url: url.href, state, verifier };
    },
    accept: ({ state }, callback) => oauth.validateAuthResponse(strict, client, callback, state),
    async redeem({ verifier }, accepted) {
      const request = oauth.authorizationCodeGrantRequest(
        server,
        client,
        authentication,
        accepted,
        redirectUri,
        verifier,
        options,
      );
      return oauth.processAuthorizationCodeResponse(server, client, await request);
    },
    async refresh(token) {
      const request = oauth.refreshTokenGrantRequest(server, client, authentication, token, options);
      return oauth.processRefreshTokenResponse(server, client, await request);
    },
    revoke: async (token) =>
      oauth.processRevocationResponse(await oauth.revocationRequest(server, client, authentication, token, options)),
  };
}
