import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../core/paths.ts';

export interface ViewerPage {
  /** A folder of `harness/viewer`. */
  entry: string;
  title: string;
  /** The title of each protocol, by its id. */
  protocols: Record<string, string>;
  /** Directives to add to the page's Content Security Policy, which otherwise lets it load and send nothing. */
  allow?: Record<string, string>;
  /** Values for the script, each as the JSON text of the element with that id. */
  data?: Record<string, unknown>;
  /** More of them, which come after the script, so that it need not wait for them. */
  later?: Iterable<[id: string, value: unknown]>;
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

function dataBlock([id, value]: [string, unknown]): string {
  return `<script id="${id}" type="application/json">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
}

/** A whole document with its script and styles in it, in pieces. Only `data` and `later` may hold outside text. */
export function* viewerPage({ entry, title, protocols, allow, data = {}, later = [] }: ViewerPage): Iterable<string> {
  const built = (kind: string): string => readFileSync(packagePath(`harness/dist/viewer/${entry}.${kind}`), 'utf8');
  const [script, styles] = [built('js'), built('css')];
  const policy = {
    'default-src': "'none'",
    'base-uri': "'none'",
    'form-action': "'none'",
    'img-src': 'data:',
    'script-src': hashOf(script),
    'style-src': hashOf(styles),
    ...allow,
  };
  const directives = Object.entries(policy).map((directive) => directive.join(' '));
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${directives.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
</head>
<body>
<div id="app"></div>
<noscript>This page needs JavaScript.</noscript>
${Object.entries({ protocols, ...data })
  .map(dataBlock)
  .join('\n')}
<script>${script}</script>
`;
  for (const block of later) yield `${dataBlock(block)}\n`;
  yield '</body>\n</html>\n';
}
