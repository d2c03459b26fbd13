import { createHash } from 'node:crypto';

/** The base64 characters that a secret alone decides, wherever in a longer text it starts. */
function base64Forms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [0, 1, 2].flatMap((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
    const core = encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
    return offset === 0 ? [encoded, encoded.replace(/=+$/, ''), core] : [core];
  });
}

function jsonForms(text: string): string[] {
  const json = JSON.stringify(text).slice(1, -1);
  const escaped = (pattern: RegExp, upper?: boolean): string =>
    json.replace(pattern, (character) => {
      const hex = character.charCodeAt(0).toString(16).padStart(4, '0');
      return `\\u${upper ? hex.toUpperCase() : hex}`;
    });
  // As the usual encoders of Python, PHP, Go, Java and .NET write it.
  const ascii = escaped(/[^ -~]/g);
  return [
    json,
    ascii,
    ascii.replaceAll('/', '\\/'),
    escaped(/[<>&]/g),
    escaped(/[<>&=']/g),
    escaped(/[^ -~]|[<>&+']/g, true),
  ];
}

/** A secret as URLs, forms, JSON, HTML and a shell write it. */
export function escapedForms(secret: string): string[] {
  if (/^[\w.-]+$/.test(secret)) return [secret];
  const form = new URLSearchParams({ '': secret }).toString().slice(1);
  const percent = [form, form.replaceAll('+', '%20'), encodeURIComponent(Buffer.from(secret).toString())];
  const markup = secret
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;');
  const json = jsonForms(secret);
  return [
    secret,
    ...percent.flatMap((one) => [
      one,
      one.replace(/%../g, (code) => code.toLowerCase()),
      one.replaceAll('%', '%25'),
      one.replaceAll('%2F', '/'),
    ]),
    ...json,
    ...json.map((one) => JSON.stringify(one).slice(1, -1)),
    markup,
    ...['&#39;', '&#x27;', '&#039;', '&apos;'].map((apostrophe) => markup.replaceAll("'", apostrophe)),
    markup.replaceAll("'", '&#x27;').replaceAll('/', '&#x2F;'),
    secret.replaceAll("'", "'\\''"),
    secret.replace(/['‘’‚‛]/g, '$&$&'),
  ];
}

/** A secret in base64, in hex, in another case, and as its SHA-256 digest, against which a weak one could be guessed. */
export function encodedForms(secret: string): string[] {
  const digest = createHash('sha256').update(secret).digest();
  const base64 = [...base64Forms(secret), digest.toString('base64').slice(0, -1)];
  const urlSafe = base64.map((one) => one.replaceAll('+', '-').replaceAll('/', '_'));
  const escaped = base64.flatMap((one) => [encodeURIComponent(one), one.replaceAll('/', '\\/')]);
  const hex = Buffer.from(secret).toString('hex');
  const bytes = [hex, hex.replace(/../g, '%$&')].flatMap((one) => [one, one.toUpperCase()]);
  // In another case, mere words would be found in ordinary text.
  const cased = /[\d@]/.test(secret) ? [secret.toLowerCase(), secret.toUpperCase()] : [];
  return [...base64, ...urlSafe, ...escaped, ...bytes, ...cased, digest.toString('hex')];
}
