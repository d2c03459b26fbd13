import type { Transport } from '@seamline/protocols/http';
import { at } from '@seamline/protocols/json';
import type { OAuthClient, Server, Tokens } from '@seamline/protocols/oauth/client';
import { CALLBACK_PATH } from '@seamline/protocols/oauth/names';
import { derivedScopes } from '@seamline/protocols/oauth/scopes';
import { intersect } from '@seamline/protocols/ucp/negotiate';
import { shortfalls } from '../../checks/readings/deal/shortfalls.ts';
import { documentAt } from '../../checks/readings/http/documents.ts';
import { MADE_UP } from '../../checks/readings/identity/oauth.ts';
import { messageOf } from '../../core/errors.ts';
import type { Safeguard } from '../../core/faults/fault.ts';
import { Stop } from '../../core/stop.ts';
import type { Parties, Traffic } from '../../testbed/parts.ts';
import type { Discovery } from '../discovery.ts';
import type { OwnProfile } from '../own-profile.ts';
import type { SignIn, SignInFlow } from './buyers.ts';
import { signInByForms } from './forms.ts';

/** Parameters to set in a request. `null` removes one. */
type Changes = Record<string, string | null>;

export interface LinkOptions {
  /** The default is what the two profiles derive. */
  scopes?: readonly string[] | 'missing';
  /** Replaces the port of the redirect URI. */
  port?: number;
  client?: string;
  authorize?: Changes;
  token?: Changes;
  /** What gets a made-up value: a kind of field in the sign-in, or the client's secret. */
  wrong?: SignIn['wrong'] | 'secret';
  skips?: SignIn['skips'];
  /** Runs between the issue of the code and its exchange. */
  meanwhile?(): Promise<void>;
  /** Presents the code a second time. */
  twice?: boolean;
  deliberate?: boolean;
  flow?: SignInFlow;
}

export interface Linker {
  server(): Promise<Server>;
  client(options?: LinkOptions): Promise<OAuthClient>;
  link(signIn: SignIn, options: LinkOptions): Promise<Tokens>;
}

function changed(parameters: URLSearchParams, changes: Changes = {}): string {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) parameters.delete(name);
    else parameters.set(name, value);
  }
  return parameters.toString();
}

/** The assistant as an OAuth client, whose id is the URL of its profile. */
export function createLinker(
  testbed: Parties & Traffic & OwnProfile,
  discovery: Discovery,
  heeds: (safeguard: Safeguard) => boolean,
): Linker {
  const { businessProfileUrl } = testbed;
  const library = (): Promise<typeof import('@seamline/protocols/oauth/client')> =>
    import('@seamline/protocols/oauth/client');
  const over =
    (deliberate?: boolean): Transport =>
    (request) =>
      testbed.send({ from: 'assistant', to: 'identity', deliberate }, request);
  let found: Promise<Server> | undefined;

  async function neededScopes(): Promise<string[]> {
    const profile = await discovery.profile();
    const own = documentAt(testbed.trace(), testbed.profile.url, Number.POSITIVE_INFINITY);
    if (!heeds('limit-scopes')) return [...((await linker.server()).scopes_supported ?? [])];
    return derivedScopes(profile, intersect(at(profile, 'ucp', 'capabilities'), at(own, 'ucp', 'capabilities')));
  }

  async function missingScopes(): Promise<string[]> {
    const last = shortfalls(testbed.trace()).at(-1);
    if (!last) throw new Error('No request has been refused with insufficient_scope yet.');
    return heeds('ask-for-missing-scopes') ? last.missing : neededScopes();
  }

  const linker: Linker = {
    server() {
      const atBusiness: Transport = (request) => testbed.send({ from: 'assistant', to: 'checkout' }, request);
      found ??= library().then(({ discoverServer }) => discoverServer(new URL(businessProfileUrl).origin, atBusiness));
      return found;
    },

    async client({ client, token, port, wrong, deliberate } = {}) {
      // Agreeing on a release settles which of its profiles the assistant goes by.
      await discovery.profile();
      const registered = testbed.target?.config.client;
      const clientId = client ?? registered?.id ?? testbed.profile.url;
      const send: Transport = (request) =>
        over(deliberate)({ ...request, body: changed(new URLSearchParams(request.body), token) });
      const usual = registered?.redirectUri ?? new URL(CALLBACK_PATH, testbed.profile.url).href;
      const redirectUri = port ? Object.assign(new URL(usual), { port }).href : usual;
      return (await library()).oauthClient(
        await linker.server(),
        { clientId, secret: wrong === 'secret' ? MADE_UP.secret : registered?.secret, redirectUri },
        send,
      );
    },

    async link(signIn, options) {
      const scopes = options.scopes === 'missing' ? await missingScopes() : (options.scopes ?? (await neededScopes()));
      const client = await linker.client(options);
      const attempt = client.begin(scopes);
      const url = new URL(attempt.url);
      changed(url.searchParams, options.authorize);
      if (!heeds('use-pkce')) changed(url.searchParams, { code_challenge: null, code_challenge_method: null });
      const wrong = options.wrong === 'secret' ? undefined : options.wrong;
      const flow = options.flow ?? signInByForms(over(options.deliberate));
      const callback = await flow(url.href, { ...signIn, wrong, skips: options.skips });
      if (!heeds('check-callback'))
        changed(callback.searchParams, { state: attempt.state, iss: (await linker.server()).issuer });
      let accepted: URLSearchParams;
      try {
        accepted = client.accept(attempt, callback);
      } catch (error) {
        if (at(error, 'error')) throw error;
        throw new Stop(`The assistant discards the authorization response: ${messageOf(error)}.`);
      }
      await options.meanwhile?.();
      if (options.twice) await client.redeem(attempt, accepted);
      return client.redeem(attempt, accepted);
    },
  };
  return linker;
}
