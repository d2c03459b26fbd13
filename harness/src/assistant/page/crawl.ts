import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { PageDriver } from './driver.ts';

const DEFAULT_ROUTES = 8;

/** Following a link should change nothing, and yet these often do. */
const ACTS =
  /(^|[^a-z])(log|sign)[-_]?(out|off|in)|(^|[^a-z])(oauth|authorize|delete|remove|cancel|unsubscribe|add|buy|pay|confirm|approve|clear|empty|reset|reorder|abmelden|ausloggen|deconnexion|salir|sair|esci|uitloggen)([^a-z]|$)/i;
const FILE = /\.(?!(html?|php|aspx?|jsp)$)[a-z][a-z0-9]{1,4}$/i;

/** A site in a folder of a shared host ends at that folder. */
function scopeOf({ origin, pathname }: URL): string {
  return origin + (/^(.*\/)(index\.html?)?$/.exec(pathname)?.[1] ?? '/');
}

/** What the routes of one kind have in common, such as `products/*`. Undefined for a link not to follow. */
export function routeKind(link: string, home: string): string | undefined {
  const scope = scopeOf(new URL(home));
  if (!link.startsWith(scope)) return undefined;
  const { origin, pathname, search, hash } = new URL(link);
  const path = (origin + pathname).slice(scope.length).replace(/(^|\/)index\.html?$/, '');
  const inApp = /^#!?\/(.*)/.exec(hash)?.[1] ?? '';
  if (search || FILE.test(path) || ACTS.test(`${path}/${inApp}`)) return undefined;
  const segments = `${path}/${inApp}`.split('/').filter(Boolean);
  // Below a language, the first segment still names a kind.
  const named = /^[a-z]{2}(-[a-z]{2})?$/i.test(segments[0] ?? '') ? 2 : 1;
  return segments.map((segment, index) => (index < named ? segment : '*')).join('/');
}

/**
 * Loads up to `most` routes that a page links to, one of each kind, nearest first, and returns their tools by URL.
 * With `detours` it also follows each link within the document, and comes back.
 */
export async function crawl(
  driver: PageDriver,
  home: string,
  { most = DEFAULT_ROUTES, detours = false } = {},
): Promise<Map<string, Tool[]>> {
  const found = new Map([[home, await driver.open(home, { observe: true })]]);
  const start = driver.url();
  const kinds = new Set([routeKind(start, start), undefined]);
  const queue: string[] = [];

  async function collect(): Promise<void> {
    const here = driver.url();
    for (const link of await driver.links()) {
      const kind = routeKind(link, start);
      if (kinds.has(kind) || queue.length + 1 >= most) continue;
      kinds.add(kind);
      queue.push(link);
      // A link that the page handles in a way of its own may lead anywhere.
      if (detours) await driver.detour(link).catch(() => driver.open(here));
    }
  }

  await collect();
  for (const url of queue) {
    // A link may lead to a download, to another origin or nowhere, and none of that concerns the tools.
    const tools = await driver.open(url).catch(() => undefined);
    if (!tools) continue;
    found.set(url, tools);
    await collect();
  }
  return found;
}
