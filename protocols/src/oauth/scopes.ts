import { at, type JsonPath, listAt, objectAt, stringAt } from '../json.ts';
import { UCP_VERSION } from '../ucp/names.ts';
import { OPERATIONS, type Operation } from '../ucp/operations.ts';

export const IDENTITY_LINKING = 'dev.ucp.common.identity_linking';

/** UCP's well-known scopes, each with the words that a buyer is asked to agree to. */
export const SCOPES: Readonly<Record<string, string>> = {
  'dev.ucp.shopping.checkout:manage': 'Check out in your name',
  'dev.ucp.shopping.cart:manage': 'Fill and change your cart',
  'dev.ucp.shopping.order:read': 'See your orders',
  'dev.ucp.shopping.order:manage': 'Change or cancel your orders',
  'dev.ucp.shopping.catalog.search:read': 'Search the catalog as you',
  'dev.ucp.shopping.catalog.lookup:read': 'Look up products as you',
};

export function scopeList(scope: string | undefined): string[] {
  return scope?.split(' ').filter(Boolean) ?? [];
}

export function capabilityOfScope(scope: string): string {
  return scope.replace(/:[^:]*$/, '');
}

/** The well-known scope that covers an operation. */
export function scopeOf(operation: Operation): string {
  const { capability, resource } = OPERATIONS[operation];
  return `${capability}:${resource === 'checkout' || resource === 'cart' ? 'manage' : 'read'}`;
}

/** The scopes whose operations a business's profile keeps for signed-in buyers [identity-linking > Scopes]. */
export function gatesIn(profile: unknown): string[] {
  const entries = listAt(profile, 'ucp', 'capabilities', IDENTITY_LINKING);
  return entries.flatMap((entry) => Object.keys(objectAt(entry, 'config', 'scopes')));
}

/** The entries of `config.providers` that name an OAuth server, each with its path in the profile. */
export function providersIn(profile: unknown): { issuer: string; path: JsonPath }[] {
  const registry = ['ucp', 'capabilities', IDENTITY_LINKING];
  return listAt(profile, ...registry).flatMap((entry, place) =>
    Object.entries(objectAt(entry, 'config', 'providers')).flatMap(([name, ways]) =>
      listAt(ways).flatMap((way, index) => {
        const issuer = at(way, 'type') === 'oauth2' && stringAt(way, 'auth_url');
        return issuer ? { issuer, path: [...registry, place, 'config', 'providers', name, index] } : [];
      }),
    ),
  );
}

/** The gates of the capabilities that a platform shares with a business [identity-linking > Scope Derivation]. */
export function derivedScopes(profile: unknown, shared: { has(capability: string): boolean }): string[] {
  return gatesIn(profile).filter((scope) => shared.has(capabilityOfScope(scope)));
}

/** The capability as a business's registry lists it. */
export function identityCapability(
  gates: readonly string[],
  providers?: object,
): Record<string, { version: string }[]> {
  const base = `https://ucp.dev/${UCP_VERSION}`;
  const entry = {
    version: UCP_VERSION,
    spec: `${base}/specification/identity-linking`,
    schema: `${base}/schemas/common/identity_linking.json`,
    config: {
      scopes: Object.fromEntries(gates.map((scope) => [scope, { description: { plain: SCOPES[scope] } }])),
      providers,
    },
  };
  return { [IDENTITY_LINKING]: [entry] };
}
