import { isSecureUrl } from '@seamline/protocols/http';
import { at } from '@seamline/protocols/json';
import { jwtParts, postForm } from '@seamline/protocols/oauth/wire';
import * as z from 'zod';
import { MADE_UP } from '../../checks/readings/identity/oauth.ts';
import { type StepKind, stepKind } from '../steps/step.ts';

export const identityIntrospect: StepKind = stepKind(
  {
    'identity.introspect': z
      .string()
      .describe("Asks about this token as nobody, and as each of its audiences without that one's secret"),
  },
  async ({ 'identity.introspect': token }, { assistant, testbed }) => {
    const { introspection_endpoint: url } = await assistant.accounts.linker.server();
    if (!url || !isSecureUrl(url)) return { value: { requests: 0 } };
    // A server answers those for whom a token is meant, and many know them by that same name.
    const audiences = [at(jwtParts(token)?.claims, 'aud') ?? new URL(testbed.businessProfileUrl).origin].flat();
    const requests = [
      postForm(url, { token }),
      ...audiences
        .slice(0, 3)
        .flatMap((audience) => [
          postForm(url, { token, client_id: String(audience) }),
          postForm(
            url,
            { token },
            { authorization: `Basic ${btoa(`${encodeURIComponent(String(audience))}:${MADE_UP.secret}`)}` },
          ),
        ]),
    ];
    // A credential of the config's `headers` would make the caller known.
    testbed.tap.anonymous = true;
    for (const request of requests)
      await testbed.send({ from: 'assistant', to: 'identity', deliberate: true }, request);
    return { value: { requests: requests.length } };
  },
);
