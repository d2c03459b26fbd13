export const A2A_VERSION = '1.0';
export const CARD_PATH = '/.well-known/agent-card.json';

/** A2A 1.0 reads the first; UCP's binding still names the second. Our parties send and accept both. */
export const EXTENSION_HEADERS = ['a2a-extensions', 'x-a2a-extensions'] as const;

/** Only major and minor count, and no version means 0.3 (§3.6). */
export function requestedVersion(value: string | undefined): string {
  return value ? value.trim().split('.').slice(0, 2).join('.') : '0.3';
}

export function requestedExtensions(headers: Record<string, string | undefined>): string[] {
  const uris = EXTENSION_HEADERS.flatMap((name) => headers[name]?.split(',') ?? []).map((uri) => uri.trim());
  return [...new Set(uris)].filter(Boolean);
}
