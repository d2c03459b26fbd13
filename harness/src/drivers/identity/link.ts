import type { Transport } from '@seamline/protocols/http';
import { at } from '@seamline/protocols/json';
import type { OAuthClient, Server, Tokens } from '@seamline/protocols/oauth/client';
import { CALLBACK_PATH } from '@seamline/protocols/oauth/names';
import { derivedScopes } from '@seamline/protocols/oauth/scopes';
import { intersect } from '@seamline/protocols/ucp/negotiate';
import { messageOf } from '../../errors.ts';
import type { Safeguard } from '../../faults/fault.ts';
import type { Testbed } from '../../testbed/testbed.ts';
import type { Discovery } from '../discovery.ts';
import { Stop } from '../stop.ts';
import type { Escort, SignIn } from './buyers.ts';
import { formEscort } from './forms.ts';

/** Parameters to set in a request. `null` removes one. */
type Changes = Record<string, string | null>;

export interface LinkOptions {
  /** The default is what the two profiles derive. */
  scopes?: readonly string[];
  client?: string;
  authorize?: Changes;
  token?: Changes;
  deliberate?: boolean;
  escort?: Escort;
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
export function createLinker(testbed: Testbed, discovery: Discovery, heeds: (safeguard: Safeguard) => boolean): Linker {
  const { tap, assistantProfileUrl, businessProfileUrl } = testbed;
  const library = (): Promise<typeof import('@seamline/protocols/oauth/client')> =>
    import('@seamline/protocols/oauth/client');
  const over =
    (deliberate?: boolean): Transport =>
    (request) =>
      tap.send({ from: 'assistant', to: 'identity', deliberate }, request);
  let found: Promise<Server> | undefined;

  async function neededScopes(): Promise<string[]> {
    const profile = await discovery.profile();
    const own = testbed.trace().published.get(assistantProfileUrl);
    return derivedScopes(profile, intersect(at(profile, 'ucp', 'capabilities'), at(own, 'ucp', 'capabilities')));
  }

  const linker: Linker = {
    server() {
      const atBusiness: Transport = (request) => tap.send({ from: 'assistant', to: 'checkout' }, request);
      found ??= library().then(({ discoverServer }) => discoverServer(new URL(businessProfileUrl).origin, atBusiness));
      return found;
    },

    async client({ client: clientId = assistantProfileUrl, token, deliberate } = {}) {
      const send: Transport = (request) =>
        over(deliberate)({ ...request, body: changed(new URLSearchParams(request.body), token) });
      const redirectUri = new URL(CALLBACK_PATH, assistantProfileUrl).href;
      return (await library()).oauthClient(await linker.server(), { clientId, redirectUri }, send);
    },

    async link(signIn, options) {
      const scopes = options.scopes ?? (await neededScopes());
      const client = await linker.client(options);
      const attempt = client.begin(scopes);
      const url = new URL(attempt.url);
      changed(url.searchParams, options.authorize);
      const callback = await (options.escort ?? formEscort(over(options.deliberate)))(url.href, signIn);
      if (!heeds('check-callback'))
        changed(callback.searchParams, { state: attempt.state, iss: (await linker.server()).issuer });
      let accepted: URLSearchParams;
      try {
        accepted = client.accept(attempt, callback);
      } catch (error) {
        if (at(error, 'error')) throw error;
        throw new Stop(`The assistant discards the authorization response: ${messageOf(error)}.`);
      }
      return client.redeem(attempt, accepted);
    },
  };
  return linker;
}
