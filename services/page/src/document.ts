import { createHash } from 'node:crypto';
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

export const DOCUMENT_HEADERS = {
  'content-security-policy': `default-src 'self'; img-src 'self' data:; script-src ${source(script)}; style-src ${source(styles)}`,
  'cache-control': 'no-store',
};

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

export const EMBEDDED_HEADERS = {
  'content-security-policy': `default-src 'self'; script-src ${source(embeddedScript)}; style-src ${source(embeddedStyles)}; frame-ancestors ${HOSTS.join(' ')}`,
  'cache-control': 'no-store',
};

export function embeddedDocument(): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Checkout</title>
<style>${embeddedStyles}</style>
</head>
<body><script>${embeddedScript}</script></body>
</html>`;
}
