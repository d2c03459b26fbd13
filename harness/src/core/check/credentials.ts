/** The names, in lower case, of the headers that may say who is calling. Simulation-Secret only opens a sandbox's hooks. */
export const CREDENTIAL_HEADER = /authorization|(?<!idempotency-)key|token|(?<!simulation-)secret|cookie/;

/** What to do about a 401 or a 403, given the names of the headers that were sent to `url`. */
export function credentialAdvice(url: string, headers: readonly string[]): string {
  const { origin } = new URL(url);
  const sent = [...new Set(headers.map((name) => name.toLowerCase()))].filter((name) => CREDENTIAL_HEADER.test(name));
  return sent.length > 0
    ? `It refused the credentials that were sent in ${sent.join(', ')}. See that they are valid for ${origin}.`
    : `Put the credentials for ${origin} under "headers" in the config.`;
}
