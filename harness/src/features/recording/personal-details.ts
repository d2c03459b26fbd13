import { isObject, parseJson, stringAt, walk } from '@seamline/protocols/json';
import { passesLuhn } from '@seamline/protocols/webmcp/credentials';
import { bodyOf } from '../../core/trace/message.ts';
import type { Exchange } from '../../core/trace/trace.ts';
import { credential, type Secret } from '../../report/secrets/secret.ts';

/** UCP's members, and their usual spellings elsewhere. A country and a region stay, since they decide the tax. */
const PERSONAL =
  /^((first|last|middle|full|given|family|sur|user|(card)?holder)name|nameoncard|recipient|login(hint)?|(date)?(of)?birth(date|day)?|\w*(email(address)?|phone(number)?|buyerip)|mobile|tel|(street|extended)(address)?|address(line)?\d?|line[123]|(address)?locality|city|post(al)?code|zip(code)?)$/;
/** A `name` in one of these is a person's. */
const PERSON = /buyer|customer|address|destination|recipient|contact|credential|billing|^card$/i;
const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi;
const PHONE = /(?<![\w+/=])\+\d(?:[ ().-]{0,2}\d){8,14}(?![\w+/=])/g;
/** The lengths and first digits of the card networks. Barcodes and times have others. */
const CARD_NUMBER = /(?<![\w.-])(?:[2-6]\d{3}(?:[ -]?\d{4}){3}(?:\d{3})?|3\d{3}[ -]?\d{6}[ -]?\d{4,5})(?![\w-])/g;
const IDENTIFIER = /^(id|\w+_id|sku|gtin|barcodes?)$/i;

function personal(value: string, name = ''): Secret {
  return { value, name, kind: 'personal' };
}

function inText(text: string, name: string): Secret[] {
  const numbers = IDENTIFIER.test(name) ? [] : (text.match(CARD_NUMBER) ?? []);
  const cards = numbers.flatMap((number) => {
    const digits = number.replace(/\D/g, '');
    return passesLuhn(digits) ? [credential(number), credential(digits)] : [];
  });
  return [...cards, ...[...(text.match(EMAIL) ?? []), ...(text.match(PHONE) ?? [])].map((one) => personal(one))];
}

const isName = (key: PropertyKey): key is string => typeof key === 'string';

function inDocument(document: unknown, found: Secret[], seen: Map<string, Set<string>>): void {
  walk(document, (value, path) => {
    if (isObject(value) && value.first_name) {
      const names = [stringAt(value, 'first_name'), stringAt(value, 'last_name')];
      if (names.every(Boolean)) found.push(personal(names.join(' ')));
    }
    if (typeof value !== 'string' && typeof value !== 'number') return;
    const place = path.findLastIndex(isName);
    const [name, text] = [String(path[place] ?? ''), String(value)];
    const parent = name === 'name' ? (path.slice(0, place).findLast(isName) ?? '') : '';
    const key = parent ? `${parent}\n${name}` : name;
    // Traffic says the same again and again.
    const texts = seen.get(key) ?? new Set();
    if (texts.has(text)) return;
    seen.set(key, texts.add(text));
    const wrapped = /^[{[]/.test(text) ? parseJson(text) : undefined;
    if (wrapped) inDocument(wrapped, found, seen);
    else if (PERSONAL.test(name.toLowerCase().replace(/[^a-z\d]/g, '')) || PERSON.test(parent))
      found.push(personal(text, name));
    else for (const secret of inText(text, name)) found.push(secret);
  });
}

/** The card numbers in real traffic, and what it says of its buyers. */
export function personalDetailsIn(exchanges: readonly Exchange[]): Secret[] {
  const found: Secret[] = [];
  const seen = new Map<string, Set<string>>();
  for (const exchange of exchanges)
    for (const side of ['request', 'response'] as const) {
      const text = stringAt(exchange[side], 'body') ?? '';
      // What is not JSON may be a form, or JSON that was cut off.
      const members = (): object[] =>
        [...text.matchAll(/"(\w+)"\s*:\s*"([^"]*)/g)].map(([, name = '', value]) => ({ [name]: value }));
      const form = (): object => Object.fromEntries(new URLSearchParams(text));
      inDocument(bodyOf(exchange, side) ?? [{ text }, members(), form()], found, seen);
    }
  return found;
}
