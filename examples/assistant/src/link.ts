import * as oauth from 'oauth4webapi';
import { handOver } from './buyer.ts';
import { Refusal } from './safeguards.ts';

/** The testbed is plain HTTP on loopback. */
const LOOPBACK = { [oauth.allowInsecureRequests]: true };

/** Has the buyer link their account, and returns the access token. The library checks `state` and `iss`. */
export async function linkAccount(issuer: URL, profileUrl: string, scope: string): Promise<string> {
  const metadata = await oauth.discoveryRequest(issuer, { algorithm: 'oauth2', ...LOOPBACK });
  const server = await oauth.processDiscoveryResponse(issuer, metadata);
  const client = { client_id: profileUrl };
  const redirectUri = new URL('/callback', profileUrl).href;
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
  const query = new URLSearchParams({
    ...client,
    response_type: 'code',
    redirect_uri: redirectUri,
    scope,
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  });
  const returned = await handOver(`${server.authorization_endpoint}?${query}`);

  let accepted: URLSearchParams;
  try {
    accepted = oauth.validateAuthResponse(server, client, new URL(returned ?? redirectUri), state);
  } catch (error) {
    throw new Refusal(`The account was not linked. ${error}`);
  }
  const granted = await oauth.authorizationCodeGrantRequest(
    server,
    client,
    oauth.None(),
    accepted,
    redirectUri,
    verifier,
    LOOPBACK,
  );
  return (await oauth.processAuthorizationCodeResponse(server, client, granted)).access_token;
}
