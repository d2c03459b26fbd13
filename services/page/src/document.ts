import { createHash } from 'node:crypto';
import type { HttpHeaders } from '@seamline/protocols/http';
import { html, raw } from 'hono/html';
import { embeddedScript, embeddedStyles, script, styles } from '#assets';
import type { SignedIn } from './sign-in.ts';

/** What the server tells the script before it starts. */
export interface Boot {
  shopName: string;
  headline?: string;
  account?: SignedIn;
  /** What went wrong on the way here, and the path to go on from. */
  setback?: { error: string; path: string };
  schemas: Record<string, object>;
}

function source(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** A disclosure's image may be anywhere on HTTPS. Over plain HTTP, a business can point only at itself. */
function headersFor(businessUrl: string, policy: string): HttpHeaders {
  const images = `'self' data: https: ${new URL(businessUrl).origin}`;
  return { 'content-security-policy': `default-src 'self'; img-src ${images}; ${policy}`, 'cache-control': 'no-store' };
}

const SHOP_POLICY = `script-src ${source(script)}; style-src ${source(styles)}`;

export function shopHeaders(businessUrl: string): HttpHeaders {
  return headersFor(businessUrl, SHOP_POLICY);
}

/** One response holds the whole shop, so that its tools are there after a single round trip. */
export function shopDocument(boot: Boot): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Shop</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
</head>
<body>
<div id="shop"></div>
<script id="boot" type="application/json">${JSON.stringify(boot).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>`;
}

/** Any host on this machine may frame the checkout, since that is where people develop theirs. */
const HOSTS = ['http', 'https'].flatMap((scheme) => [`${scheme}://127.0.0.1:*`, `${scheme}://localhost:*`]);

const EMBEDDED_POLICY = `script-src ${source(embeddedScript)}; style-src ${source(embeddedStyles)}; frame-ancestors ${HOSTS.join(' ')}`;

export function embeddedHeaders(businessUrl: string): HttpHeaders {
  return headersFor(businessUrl, EMBEDDED_POLICY);
}

export function embeddedDocument(shopName: string): ReturnType<typeof html> {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Checkout</title>
<style>${raw(embeddedStyles)}</style>
</head>
<body data-shop="${shopName}"><script>${raw(embeddedScript)}</script></body>
</html>`;
}
