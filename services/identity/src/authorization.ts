import { SCOPES, scopeList } from '@seamline/protocols/oauth/scopes';
import { type Parameters, parametersIn } from '@seamline/protocols/oauth/wire';
import { keep, records } from '@seamline/protocols/records';
import { type Context, Hono } from 'hono';
import { mayRedirect } from './clients.ts';
import { type Asked, type Grants, unguessable } from './grants.ts';
import { PATHS } from './metadata.ts';
import type { Account, IdentityOptions } from './options.ts';
import { consentPage, PAGE_HEADERS, refusalPage, signInPage } from './pages.ts';

interface Visit {
  asked: Asked;
  expiresAt: number;
  account?: Account;
  /** What the buyer decided, for the client. */
  answer?: Parameters;
}

const VISIT_MS = 600_000;
const STALE = 'This form has expired. Go back to the shop or your assistant, and sign in again.';
const BAD_LINK = 'The site that sent you here gave a faulty link. Nothing was shared with it.';

function objection(query: Parameters): Parameters | undefined {
  if (query.response_type !== 'code') return { error: 'unsupported_response_type' };
  if (query.code_challenge_method !== 'S256' || !/^[\w-]{43}$/.test(query.code_challenge ?? ''))
    return { error: 'invalid_request', error_description: 'PKCE with S256 is required.' };
  if (scopeList(query.scope).some((scope) => !Object.hasOwn(SCOPES, scope))) return { error: 'invalid_scope' };
  return query.resource === undefined || URL.canParse(query.resource) ? undefined : { error: 'invalid_target' };
}

/** Every answer names its issuer, a refusal too [RFC 9207]. */
function sendBack(c: Context, { redirectUri, state, issuer }: Asked, answer: Parameters): Response {
  const url = new URL(redirectUri);
  for (const [name, value] of Object.entries({ ...answer, state, iss: issuer }))
    if (value !== undefined) url.searchParams.set(name, value);
  return c.redirect(url.href, 303);
}

/**
 * What the buyer sees: sign-in, then consent. A ticket in each form stands for the visit. A double click or a reload
 * sends a form again, so a ticket lasts as long as its visit, and a consent is decided only once.
 */
export function authorizationRoutes(options: IdentityOptions, grants: Grants): Hono {
  const visits = records<Visit>();

  function ticketFor(visit: Visit): string {
    const ticket = unguessable();
    keep(visits, ticket, visit, visit.asked);
    return ticket;
  }

  function resume({ csrf_token = '' }: Parameters): Visit | undefined {
    const visit = visits.get(csrf_token);
    return visit && options.clock() < visit.expiresAt ? visit : undefined;
  }

  function authorize(c: Context, issuer: string): Response | Promise<Response> {
    const query = parametersIn(new URL(c.req.url).search);
    const { client_id: clientId = '', redirect_uri: redirectUri = '', code_challenge: challenge = '' } = query;
    if (!mayRedirect(clientId, redirectUri) || !URL.canParse(redirectUri)) {
      const rule = "client_id must be the URL of the platform's profile, and redirect_uri /callback at that origin.";
      return c.html(refusalPage(BAD_LINK, rule), 400, PAGE_HEADERS);
    }
    const { state, resource } = query;
    const asked = { issuer, clientId, redirectUri, challenge, state, resource, scopes: scopeList(query.scope) };
    const refusal = objection(query);
    if (refusal) return sendBack(c, asked, refusal);
    return c.html(signInPage(options, ticketFor({ asked, expiresAt: options.clock() + VISIT_MS })), 200, PAGE_HEADERS);
  }

  return new Hono()
    .get(PATHS.authorize, (c) => authorize(c, options.url))
    .get(PATHS.businessAuthorize, (c) => authorize(c, options.businessUrl))
    .post(PATHS.signIn, async (c) => {
      const form = parametersIn(await c.req.text());
      const visit = resume(form);
      if (!visit) return c.html(refusalPage(STALE), 400, PAGE_HEADERS);
      const name = form.username?.trim().toLowerCase();
      const account = options.accounts.find(({ id, email }) => name === id || name === email);
      return account && account.password === form.password
        ? c.html(consentPage(visit.asked, account, ticketFor({ ...visit, account })), 200, PAGE_HEADERS)
        : c.html(signInPage(options, ticketFor(visit), form.username ?? ''), 403, PAGE_HEADERS);
    })
    .post(PATHS.consent, async (c) => {
      const form = parametersIn(await c.req.text());
      const visit = resume(form);
      if (!visit?.account) return c.html(refusalPage(STALE), 400, PAGE_HEADERS);
      const { asked, account } = visit;
      visit.answer ??= form.decision === 'allow' ? { code: grants.grant(asked, account) } : { error: 'access_denied' };
      return sendBack(c, asked, visit.answer);
    });
}
