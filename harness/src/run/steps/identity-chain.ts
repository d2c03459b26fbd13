import { randomUUID } from 'node:crypto';
import { getJson, isSecureUrl, type Transport } from '@seamline/protocols/http';
import { at, parseJson, stringAt } from '@seamline/protocols/json';
import type { Server } from '@seamline/protocols/oauth/client';
import {
  ACCESS_TOKEN_TYPE,
  CALLBACK_PATH,
  JWT_BEARER,
  JWT_TYPE,
  TOKEN_EXCHANGE,
} from '@seamline/protocols/oauth/names';
import { gatesIn, providersIn } from '@seamline/protocols/oauth/scopes';
import { jwtParts, postForm } from '@seamline/protocols/oauth/wire';
import { encoded } from '@seamline/protocols/signatures/jws-parts';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import * as z from 'zod';
import { signInByForms } from '../../assistant/identity/forms.ts';
import { need } from '../../discovery/need.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { deliberate, type StepContext, type StepKind, stepKind } from './step.ts';

const library = (): Promise<typeof import('@seamline/protocols/oauth/client')> =>
  import('@seamline/protocols/oauth/client');

function over({ testbed }: StepContext, deliberate?: boolean): Transport {
  return (request) => testbed.send({ from: 'assistant', to: 'identity', deliberate }, request);
}

/** The business's server, and the first provider that its profile lists. */
async function serversOf(context: StepContext): Promise<{ own: Server; provider: Server }> {
  const [listed] = providersIn(await context.assistant.discovery.profile());
  if (!listed || !isSecureUrl(listed.issuer))
    throw new NotPermitted('The profile lists no identity provider over HTTPS.');
  const own = await context.assistant.accounts.linker.server();
  const provider = await (await library()).metadataAt(listed.issuer, over(context));
  if (!provider) throw new Error(`The provider ${listed.issuer} publishes no metadata.`);
  return { own, provider };
}

/** Posts a form to a token endpoint as the assistant's client. `null` removes a parameter. */
async function post(
  context: StepContext,
  { token_endpoint = '' }: Server,
  fields: object,
  deliberate?: boolean,
): Promise<unknown> {
  if (!isSecureUrl(token_endpoint)) throw new Error(`${token_endpoint} is not HTTPS, so it gets no token.`);
  const { id = context.assistant.profile.url, secret } = context.testbed.target?.config.client ?? {};
  const pair = secret && Buffer.from([id, secret].map(encodeURIComponent).join(':')).toString('base64');
  const form = Object.fromEntries(Object.entries({ client_id: id, ...fields }).filter(([, value]) => value));
  const { body } = await over(
    context,
    deliberate,
  )(postForm(token_endpoint, form, pair ? { authorization: `Basic ${pair}` } : {}));
  return parseJson(body);
}

/** The buyer's password and the client's secret are for the business's server, and go to no other origin. */
async function signIn(context: StepContext, buyer: string, own: Server, provider: Server): Promise<string> {
  const origins = [own.authorization_endpoint, provider.authorization_endpoint, provider.token_endpoint].map(
    (url) => URL.parse(url ?? '')?.origin,
  );
  if (new Set(origins).size > 1)
    throw new NotPermitted(`The provider is not on the origin of the business's sign-in, so it gets no password.`);
  const { url } = context.assistant.profile;
  const {
    id: clientId = url,
    secret,
    redirectUri = new URL(CALLBACK_PATH, url).href,
  } = context.testbed.target?.config.client ?? {};
  const client = (await library()).oauthClient(provider, { clientId, secret, redirectUri }, over(context));
  const attempt = client.begin([]);
  const callback = await signInByForms(over(context))(attempt.url, context.assistant.accounts.signInOf(buyer, true));
  return (await client.redeem(attempt, client.accept(attempt, callback))).access_token;
}

const changes = z.record(z.string(), z.string().nullable()).optional();

export const identityChain: StepKind = stepKind(
  {
    'identity.chain': z
      .string()
      .describe(
        "Signs a buyer in at the business's identity provider, and trades that for the business's token. The result is the last answer",
      ),
    exchange: changes.describe('Parameters of the token exchange at the provider; null removes one'),
    token: changes.describe("Parameters of the request to the business's token endpoint; null removes one"),
    twice: z.boolean().optional().describe('Presents the grant a second time, on purpose'),
    deliberate,
  },
  async ({ 'identity.chain': buyer, exchange, token, twice, deliberate }, context) => {
    const { own, provider } = await serversOf(context);
    const subject = {
      subject_token: await signIn(context, buyer, own, provider),
      subject_token_type: ACCESS_TOKEN_TYPE,
    };
    const asked = { grant_type: TOKEN_EXCHANGE, ...subject, resource: own.issuer, requested_token_type: JWT_TYPE };
    let value = await post(context, provider, { ...asked, ...exchange }, deliberate);
    const scope = gatesIn(await context.assistant.discovery.profile()).join(' ');
    const grant = { grant_type: JWT_BEARER, assertion: stringAt(value, 'access_token'), scope, ...token };
    if (grant.assertion) value = await post(context, own, grant, deliberate);
    if (grant.assertion && twice) return { value: await post(context, own, grant, true) };
    const refused = !deliberate && !at(value, 'access_token');
    return { value, problem: refused ? `The chain was refused with ${stringAt(value, 'error')}.` : undefined };
  },
  (step) => ['identity-providers', need('password', step['identity.chain'])],
);

export const identityForge: StepKind = stepKind(
  {
    'identity.forge': z
      .enum(['signature', 'unsigned', 'issuer'])
      .describe(
        'Presents a grant that no listed provider has made: signed with another key, with none, or under another issuer',
      ),
  },
  async ({ 'identity.forge': flaw }, context) => {
    const { own, provider } = await serversOf(context);
    // With the provider's keys in the trace, a check can tell that the signature is false.
    const keys = provider.jwks_uri && (await over(context)(getJson(provider.jwks_uri))).body;
    const iat = Math.floor(context.testbed.clock() / 1000);
    const iss = flaw === 'issuer' ? 'https://provider.invalid' : provider.issuer;
    const claims = {
      iss,
      aud: own.issuer,
      sub: 'no-such-buyer',
      email: 'nobody@example.com',
      iat,
      exp: iat + 60,
      jti: randomUUID(),
    };
    const { alg, privateKey } = generateSigningKey();
    const { SignJWT } = await import('jose');
    const assertion =
      flaw === 'unsigned'
        ? `${encoded('{"alg":"none"}')}.${encoded(JSON.stringify(claims))}.`
        : await new SignJWT(claims)
            .setProtectedHeader({ alg, kid: stringAt(parseJson(keys), 'keys', 0, 'kid') })
            .sign(privateKey);
    return { value: await post(context, own, { grant_type: JWT_BEARER, assertion }, true) };
  },
  () => ['identity-providers'],
);

export const identityTamper: StepKind = stepKind(
  {
    'identity.tamper': z.string().describe('Gives an access token a false signature. The result is {token}'),
    claims: z
      .record(z.string(), z.string())
      .optional()
      .describe('Changes these claims of a JWT instead, and keeps its signature'),
  },
  async ({ 'identity.tamper': token, claims }) => {
    const parts = token.split('.');
    const stated = jwtParts(token)?.claims;
    if (claims && stated) parts[1] = encoded(JSON.stringify({ ...stated, ...claims }));
    // The last letter of base64url has bits that a decoder drops, so the first is changed.
    else parts.push(String(parts.pop()).replace(/^./, (letter) => (letter === 'A' ? 'B' : 'A')));
    return { value: { token: parts.join('.') } };
  },
);
