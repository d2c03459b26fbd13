import { type JsonPath, parseJson, walk } from '../json.ts';

export interface Credential {
  /** What it is, such as "a private key". */
  kind: string;
  value: string;
  path: JsonPath;
  /** Its form shows what it is. Otherwise only its name suggests so. */
  certain: boolean;
}

const BY_FORM: [kind: string, form: RegExp, certain: boolean][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]+/g, true],
  ['a secret API key', /\b([sr]k_(live|test)_\w{16,}|sk-[\w-]{32,}|gh[pousr]_\w{30,}|xox[abp]-[\w-]{20,})/g, true],
  ['a JSON Web Token', /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,4000}\.[\w-]{16,}/g, false],
  ['a bearer token', /(?<=\bBearer )(?=\S{0,40}\d)[\w.~+/-]{20,}/g, false],
];
const SECRET_NAME =
  /^((access|refresh|id|auth|bearer|session|csrf)[_-]?token|(client[_-]?)?secret|password(_?hash)?|api[_-]?key|cookie|cv[vc])$/i;
const CARD_NAME = /^(pan|(credit_?)?card(_?n(umber|o))?|cc_?num(ber)?|number)$/i;

export function passesLuhn(digits: string): boolean {
  const terms = [...digits].reverse().map((digit, index) => Number(digit) * (1 + (index % 2)));
  return terms.reduce((sum, term) => sum + (term > 9 ? term - 9 : term), 0) % 10 === 0;
}

/** The credentials in a tool's result, and in JSON that it wraps in text. */
export function credentialsIn(output: unknown): Credential[] {
  const found: Credential[] = [];
  walk(output, (value, path) => {
    if (typeof value !== 'string') return;
    const name = String(path.at(-1) ?? '');
    const wrapped = /^[{[]/.test(value) ? parseJson(value) : undefined;
    const digits = value.replace(/[ -]/g, '');
    const isCard = CARD_NAME.test(name) && /card|pan|cc/i.test(path.join()) && /^[2-6]\d{13,18}$/.test(digits);
    const formed = BY_FORM.flatMap(([kind, form, certain]) =>
      (value.match(form) ?? []).map((match) => ({ kind, value: match, path, certain })),
    );
    if (wrapped) found.push(...credentialsIn(wrapped).map((inner) => ({ ...inner, path })));
    else if (formed.length > 0) found.push(...formed);
    else if (isCard && passesLuhn(digits)) found.push({ kind: 'a card number', value, path, certain: true });
    else if (SECRET_NAME.test(name) && /^\S{3,}$/.test(value) && !/^\W|redacted|^x+$/i.test(value))
      found.push({ kind: `a member named ${name}`, value, path, certain: false });
  });
  return found;
}
