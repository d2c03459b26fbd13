import { SCOPES } from '@seamline/protocols/oauth/scopes';
import { type Html, smallPage } from '@seamline/protocols/small-page';
import { html } from 'hono/html';
import type { Asked } from './grants.ts';
import { PATHS } from './metadata.ts';
import type { Account, IdentityOptions } from './options.ts';

export const PAGE_HEADERS = {
  'content-security-policy': "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
};

/** `refused` is the name that was typed in an attempt that failed. */
export function signInPage({ url, shopName, accounts }: IdentityOptions, ticket: string, refused?: string): Html {
  return smallPage(
    `Sign in to ${shopName}`,
    html`${refused !== undefined && html`<p role="alert">The account or the password is wrong.</p>`}
<form method="post" action="${new URL(url + PATHS.signIn).pathname}">
<input type="hidden" name="csrf_token" value="${ticket}">
<label>Account or email <input name="username" value="${refused}" autocomplete="username" required ${!refused && 'autofocus'}></label>
<label>Password <input type="password" name="password" autocomplete="current-password" required ${refused && 'autofocus'}></label>
<button>Sign in</button>
</form>
<p><small>Test accounts:${accounts.map(({ id, password }) => html`<br>${id}, with the password ${password}`)}</small></p>`,
  );
}

export function consentPage({ clientId, scopes }: Asked, { email }: Account, ticket: string): Html {
  const site = URL.parse(clientId)?.host;
  return smallPage(
    'Link your account?',
    html`<p><strong>${site || clientId}</strong> asks to act for <strong>${email}</strong>. It could:</p>
<ul><li>Know your email address</li>${scopes.map((scope) => html`<li>${SCOPES[scope]}</li>`)}</ul>
<form method="post" action=".${PATHS.consent}">
<input type="hidden" name="csrf_token" value="${ticket}">
<button name="decision" value="allow">Allow</button>
<button name="decision" value="deny">Deny</button>
</form>
${site && html`<p><small>Its full address is ${clientId}</small></p>`}`,
  );
}

export function refusalPage(reason: string, forDeveloper?: string): Html {
  return smallPage(
    'This account cannot be linked',
    html`<p role="alert">${reason}</p>${forDeveloper && html`<p><small>For its developer: ${forDeveloper}</small></p>`}`,
  );
}
