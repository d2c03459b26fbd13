/** A refusal with one of the codes of RFC 6749 §4.1.2.1 or §5.2. */
export class OAuthError extends Error {
  readonly code: string;

  constructor(code: string, description: string) {
    super(description);
    this.code = code;
  }
}
