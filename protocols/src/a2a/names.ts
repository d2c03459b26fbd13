export const A2A_VERSION = '1.0';
export const LEGACY_VERSION = '0.3';
export const CARD_PATH = '/.well-known/agent-card.json';
/** Where clients before 0.3 look for the card. */
export const OLD_CARD_PATH = '/.well-known/agent.json';
export const A2A_JSON = 'application/a2a+json';
/** Carries the `token` of a push configuration. */
export const PUSH_TOKEN_HEADER = 'x-a2a-notification-token';

/** The bindings that run over plain HTTP. The third, gRPC, is not spoken here. */
export const BINDINGS = ['JSONRPC', 'HTTP+JSON'] as const;
export type Binding = (typeof BINDINGS)[number];

/** A2A 1.0 reads the first; UCP's binding still names the second. Our parties send and accept both. */
export const EXTENSION_HEADERS = ['a2a-extensions', 'x-a2a-extensions'] as const;

/** Only major and minor count, and no version means 0.3 (§3.6). */
export function requestedVersion(value: string | undefined): string {
  return value ? value.trim().split('.').slice(0, 2).join('.') : LEGACY_VERSION;
}

export function extensionsIn(header: string | undefined): string[] {
  return (header ?? '').split(',').flatMap((uri) => uri.trim() || []);
}

export function requestedExtensions(headers: Record<string, string | undefined>): string[] {
  return [...new Set(EXTENSION_HEADERS.flatMap((name) => extensionsIn(headers[name])))];
}

/** A media type without its parameters. */
export function mediaType(contentType: string | undefined): string {
  return (contentType ?? '').replace(/;.*/s, '').trim().toLowerCase();
}
