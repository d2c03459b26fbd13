/** What a probe sends in place of a key or a token. */
export const MADE_UP_CREDENTIAL = 'no-such-credential';
