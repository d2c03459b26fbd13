import { SCOPES } from '@seamline/protocols/oauth/scopes';
import { html, raw } from 'hono/html';
import type { Asked } from './grants.ts';
import { PATHS } from './metadata.ts';
import type { Account, IdentityOptions } from './options.ts';

type Html = ReturnType<typeof html>;

export const PAGE_HEADERS = {
  'content-security-policy': "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
};

const STYLE = `
:root { color-scheme: light dark; font-size: clamp(100%, 1.05vw, 150%);
  --paper: light-dark(#faf7f1, #171a17); --accent: light-dark(#2d6142, #93cfa6) }
* { box-sizing: border-box }
body { max-width: 30rem; margin: 12vh auto; padding: 0 1rem; background: var(--paper); color: light-dark(#222a23, #ebeee8);
  font: 1rem/1.5 -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif }
main { padding: 1.5rem; border: 1px solid light-dark(#e2ddd1, #384038); border-radius: .9rem; background: light-dark(#fff, #212521) }
h1 { margin: 0; font: 600 1.7rem/1.2 "Iowan Old Style", Palatino, Georgia, "Liberation Serif", serif }
label, input { display: block; width: 100% }
label { margin: 1rem 0 }
input { margin-top: .3rem }
input, button { padding: .5rem .9rem; border: 1px solid light-dark(#a9a595, #5d685d); border-radius: .5rem;
  background: none; color: inherit; font: inherit }
button { margin-right: .4rem; border-color: var(--accent); color: var(--accent); font-weight: 600; cursor: pointer }
button:first-of-type { background: var(--accent); color: var(--paper) }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
p { overflow-wrap: anywhere }
strong { display: inline-block }
small { opacity: .75 }
p:last-child { margin-bottom: 0 }
[role=alert] { padding-left: .6rem; border-left: 4px solid #c33 }`;

function page(title: string, content: Html): Html {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body><main><h1>${title}</h1>${content}</main></body>
</html>`;
}

export function signInPage({ url, shopName, accounts }: IdentityOptions, ticket: string, complaint?: string): Html {
  return page(
    `Sign in to ${shopName}`,
    html`${complaint && html`<p role="alert">${complaint}</p>`}
<form method="post" action="${new URL(url + PATHS.signIn).pathname}">
<input type="hidden" name="csrf_token" value="${ticket}">
<label>Account or email <input name="username" autocomplete="username" required autofocus></label>
<label>Password <input type="password" name="password" autocomplete="current-password" required></label>
<button>Sign in</button>
</form>
<p><small>Test accounts:${accounts.map(({ id, password }) => html`<br>${id}, with the password ${password}`)}</small></p>`,
  );
}

export function consentPage({ clientId, scopes }: Asked, { email }: Account, ticket: string): Html {
  const site = URL.parse(clientId)?.host;
  return page(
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

export function refusalPage(reason: string): Html {
  return page('This account cannot be linked', html`<p role="alert">${reason}</p>`);
}
