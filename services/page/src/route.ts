const PATHS = {
  home: /^\/$/,
  product: /^\/products\/([^/]+)$/,
  cart: /^\/cart$/,
  checkout: /^\/checkout(?:\/([^/]+))?$/,
  orders: /^\/orders$/,
  order: /^\/orders\/([^/]+)$/,
  terms: /^\/terms$/,
};

export type RouteName = keyof typeof PATHS | 'unknown';

export interface Route {
  name: RouteName;
  id?: string;
}

/** The server and the script read a path in the same way. */
export function routeAt(pathname: string): Route {
  for (const [name, pattern] of Object.entries(PATHS) as [RouteName, RegExp][]) {
    const match = pattern.exec(pathname);
    try {
      if (match) return { name, id: match[1] && decodeURIComponent(match[1]) };
    } catch {
      // A broken escape names nothing.
    }
  }
  return { name: 'unknown' };
}

export function pathTo(collection: 'products' | 'checkout' | 'orders', id: string): string {
  return `/${collection}/${encodeURIComponent(id)}`;
}
