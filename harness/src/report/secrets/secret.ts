/** A value that no output may show. */
export interface Secret {
  value: string;
  /** The header or member that held it, or with a closing "=" the parameter or cookie. Empty if it had none. */
  name: string;
  /** `unknown`: its name is not known to be harmless. `personal`: it is about a buyer. */
  kind: 'credential' | 'unknown' | 'personal';
}

/** Where a secret is replaced: in any text, where it stands as a whole word, or only under its name. */
export type Reach = 'anywhere' | 'word' | 'name';

/** Dates, versions and URLs without a query. They turn up all over a report, whichever header also holds them. */
const ORDINARY = /^(\d{4}-\d\d(-\d\d(T[\d:.]+Z?)?)?|v?\d+(\.\d+)+|https?:\/\/[^/?#@\s]+\/?)$/;
/** Error codes, states, host names, media types and the like. */
const JOINED_WORDS = /^([a-z_-]{1,20}|[a-z_-]+([./][a-z_-]+)+|https?:\/\/\S+)$/;
const WORD = /^[A-Z]?[a-z]+$/;

/** A value that could also be ordinary text is replaced in fewer places, so that the report stays readable. */
export function reachOf({ value, kind }: Secret): Reach {
  const { length } = value;
  if (ORDINARY.test(value) && kind !== 'personal') return 'name';
  const isNumber = /^\d+$/.test(value);
  if (kind === 'unknown') {
    const isToken = length >= 12 || (length >= 8 && !isNumber && /\d/.test(value));
    return isToken && !JOINED_WORDS.test(value) && !/\s/.test(value) ? 'anywhere' : 'name';
  }
  if (length >= 12 || (length >= 8 && !isNumber && !WORD.test(value))) return 'anywhere';
  if (kind === 'personal') return length >= (isNumber ? 5 : 3) && !/^[a-z]+$/.test(value) ? 'word' : 'name';
  return length >= 6 && !WORD.test(value) ? 'word' : 'name';
}

const named = new Map<string, Secret>();

/** Names secrets that the traffic would not show to be such. They are kept out of every output of this process. */
export function keepSecret(secrets: Iterable<Secret>): void {
  for (const secret of secrets) named.set(JSON.stringify(secret), secret);
}

/** For a process that runs one command after another. */
export function forgetSecrets(): void {
  named.clear();
}

export function namedSecrets(): Secret[] {
  return [...named.values()];
}

export function credential(value: string, name = ''): Secret {
  return { value, name, kind: 'credential' };
}

/** A name can only widen what is hidden: an unknown value is hidden in its own place whatever it is called. */
export function secretUnder(name: string, value: string): Secret {
  const isCredential =
    /auth(?!or(?!iz))|token|secret|passw|(?<!cache-|surrogate-)key(?!word)|jwt|credential|signature|^(code|sig|hmac)=/i.test(
      name,
    );
  return { value, name, kind: isCredential ? 'credential' : 'unknown' };
}
