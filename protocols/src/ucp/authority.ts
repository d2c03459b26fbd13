import { stringAt } from '../json.ts';

/** Why a `schema` URL may not speak for a name, as the end of a sentence about the URL [overview > Authority Binding]. */
export function authorityFlaw(name: string, schema: string): string | undefined {
  const url = URL.parse(schema);
  if (url?.protocol !== 'https:') return 'is not an HTTPS URL';
  if (url.username || url.password) return 'has a user name before its host';
  const host = url.hostname.replace(/\.$/, '');
  if (/^[\d.]+$/.test(host) || !host.includes('.')) return 'does not name a domain of two labels or more';
  const prefix = host.split('.').reverse().join('.');
  return `${name}.`.startsWith(`${prefix}.`) ? undefined : `may speak only for ${prefix} and the names below it`;
}

/** UCP's own entries carry the date of their profile [overview > Component Versioning and Release Snapshots]. */
export function isMisdated(name: string, entry: unknown, release: string): boolean {
  return name.startsWith('dev.ucp.') && (stringAt(entry, 'version') ?? release) !== release;
}
