/** The names, in lower case, of the headers that may say who is calling. */
export const CREDENTIAL_HEADER = /authorization|(?<!idempotency-)key|token|secret|cookie/;

/** What a probe sends in place of a key or a token. */
export const MADE_UP_CREDENTIAL = 'no-such-credential';
