import type { HttpHeaders } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import type { Attempt, OAuthClient, Tokens } from '@seamline/protocols/oauth/client';
import { CALLBACK_PATH } from '@seamline/protocols/oauth/names';
import { gatesIn } from '@seamline/protocols/oauth/scopes';
import { jwtParts } from '@seamline/protocols/oauth/wire';
import type { BusinessClient } from '@seamline/protocols/ucp/client';
import { platformProfilePath } from '@seamline/protocols/ucp/profile';
import type { PageOptions } from './options.ts';

export interface SignedIn {
  id?: string;
  email?: string;
}

/** The tokens stay on the server. The browser learns only `account`. */
export interface Login {
  /** Each tab may have begun one. `back` is the path that it began at. */
  attempts?: (Attempt & { back: string; used?: boolean })[];
  session?: { account: SignedIn; tokens: Tokens; expiresAt: number };
}

export interface SignIn {
  /** Gives the URL to send the buyer to. */
  begin(login: Login, back: string): Promise<string>;
  finish(login: Login, callback: URL): Promise<void>;
  end(login: Login): Promise<void>;
  /** The buyer's credential for the business. A session that cannot be renewed ends. */
  headers(login: Login): Promise<HttpHeaders>;
}

const MARGIN_MS = 30_000;
const MOST_ATTEMPTS = 5;

export function attemptFor({ attempts }: Login, callback: URL): NonNullable<Login['attempts']>[number] | undefined {
  return attempts?.find(({ state }) => state === callback.searchParams.get('state'));
}

/** The shop signs people in as an OAuth client of the business's authorization server. */
export function createSignIn(
  { url, businessProfileUrl, transport, clock }: PageOptions,
  business: BusinessClient,
): SignIn {
  let known: OAuthClient | undefined;

  async function client(): Promise<OAuthClient> {
    const { discoverServer, oauthClient } = await import('@seamline/protocols/oauth/client');
    const { release } = await business.agreement();
    const registration = { clientId: url + platformProfilePath(release), redirectUri: url + CALLBACK_PATH };
    known ??= oauthClient(await discoverServer(new URL(businessProfileUrl).origin, transport), registration, transport);
    return known;
  }

  function sessionOf(tokens: Tokens): Login['session'] {
    const claims = jwtParts(tokens.access_token)?.claims;
    const expiresAt = clock() + (tokens.expires_in ?? Number.POSITIVE_INFINITY) * 1000 - MARGIN_MS;
    return { account: { id: stringAt(claims, 'sub'), email: stringAt(claims, 'email') }, tokens, expiresAt };
  }

  return {
    async begin(login, back) {
      const attempt = (await client()).begin(gatesIn((await business.agreement()).profile));
      login.attempts = [...(login.attempts ?? []), { ...attempt, back }].slice(-MOST_ATTEMPTS);
      return attempt.url;
    },
    async finish(login, callback) {
      const attempt = attemptFor(login, callback);
      if (!attempt || attempt.used) throw new Error('No sign-in was under way.');
      attempt.used = true;
      const oauth = await client();
      login.session = sessionOf(await oauth.redeem(attempt, oauth.accept(attempt, callback)));
    },
    async end(login) {
      const { tokens } = login.session ?? {};
      login.session = undefined;
      if (tokens) await (await client()).revoke(tokens.refresh_token ?? tokens.access_token);
    },
    async headers(login): Promise<HttpHeaders> {
      if (login.session && clock() >= login.session.expiresAt) {
        const renewal = (await client()).refresh(login.session.tokens.refresh_token ?? '');
        login.session = await renewal.then(sessionOf, () => undefined);
      }
      return login.session ? { authorization: `Bearer ${login.session.tokens.access_token}` } : {};
    },
  };
}
