import { at, type JsonPath, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { selectedIn } from '@seamline/protocols/ucp/request-form';
import type { Statement } from '../../../core/trace/facts.ts';
import { tokenOf } from '../identity/tokens.ts';
import { legibleAt, wordsOf } from './address.ts';
import { type DealFact, holdsAll, isCarried, valuesOf } from './fact.ts';
import { about } from './notices.ts';

/** A masked address says nothing. */
export function emailAt(value: unknown, member: string): string | undefined {
  const email = legibleAt(at(value, member), 'email')?.toLowerCase();
  return email?.includes('@') ? email : undefined;
}

/** A number may be written with or without the codes of its country and trunk. */
const subscriberOf = (phone: string): string => phone.replace(/\D/g, '').slice(-7);

export const BUYER: DealFact<string> = {
  column: 'buyer',
  read({ value }) {
    const text = (member: string): string | undefined => legibleAt(at(value, 'buyer'), member);
    const name = [text('first_name'), text('last_name')].filter(Boolean).join(' ');
    return valuesOf([
      ['email', emailAt(value, 'buyer'), ['buyer', 'email']],
      ['name', name || undefined, ['buyer', text('first_name') ? 'first_name' : 'last_name']],
      ['phone', text('phone_number'), ['buyer', 'phone_number']],
    ]);
  },
  title: (key) => `buyer's ${key}`,
  show: (text) => text,
  crosses: holdsAll,
  same({ key, was, is }) {
    if (key === 'phone') return subscriberOf(was) === subscriberOf(is);
    // A shop may split a name elsewhere, or keep only a part of it.
    return key === 'name' && wordsOf(is).every((word) => wordsOf(was).includes(word));
  },
  harms({ trace, link, key, is }) {
    // A business may put what it knows of the linked account in place of what was given.
    const token = link.after.call && tokenOf(trace, link.after.call.exchange);
    return !token || isCarried(link) || (key === 'email' && (token.email ?? is) !== is);
  },
  isAbout: ({ path, code }, key) => path === 'buyer' || (/^(buyer|$)/.test(path) && `${path} ${code}`.includes(key)),
  details: ({ key, is }) => (key === 'email' ? { cause: is } : {}),
};

export const CONSENT: DealFact<boolean> = {
  column: 'consent',
  read: ({ value }) =>
    valuesOf(
      Object.entries(objectAt(value, 'buyer', 'consent')).map(([purpose, choice]) => {
        // From 2026-08-25 a choice is an object.
        const granted = at(choice, 'granted') ?? choice;
        return [purpose, typeof granted === 'boolean' ? granted : undefined, ['buyer', 'consent', purpose]];
      }),
    ),
  title: (purpose) => `consent to ${purpose}`,
  show: (granted, _, purpose) => `${purpose} ${granted ? 'given' : 'refused'}`,
  crosses: holdsAll,
  // No message can give a consent in the buyer's place.
  harms: ({ is }) => is,
};

/** An answer may list the buyer's saved instruments, so only one that it selects or was paid with counts. */
function instrumentPath({ value, side, status }: Statement): JsonPath | undefined {
  if (at(value, 'payment_data')) return ['payment_data'];
  const instruments = listAt(value, 'payment', 'instruments');
  const chosen = selectedIn(instruments);
  const counts =
    at(chosen, 'selected') === true || (instruments.length === 1 && (side === 'request' || status === 'completed'));
  return counts ? ['payment', 'instruments', instruments.indexOf(chosen)] : undefined;
}

const INSTRUMENT_MEMBERS = {
  handler: ['handler_id'],
  id: ['id'],
  number: ['display', 'last_digits'],
  credential: ['credential', 'token'],
};

export const INSTRUMENT: DealFact<string> = {
  column: 'instrument',
  read(statement) {
    const path = instrumentPath(statement);
    const members = path ? Object.entries(INSTRUMENT_MEMBERS) : [];
    return valuesOf(
      members.map(([key, member]) => {
        const whole = [...(path ?? []), ...member];
        return [key, stringAt(statement.value, ...whole), whole];
      }),
    );
  },
  title: (key) => `payment instrument's ${key}`,
  show: (text, _, key) => (key === 'credential' ? '(credential)' : key === 'number' ? `•••• ${text}` : text),
  // A completion brings its own instrument, and a business may store one under an id of its own.
  crosses: ({ kind, before }, key) =>
    kind === 'relay' ||
    (kind === 'later' && before.status === 'completed') ||
    (kind === 'answer' && ['handler', 'number'].includes(key)),
  harms({ link: { kind, after }, key, was }) {
    // What a business does about a handler that it does not offer is for ucp/unknown-handler-refused.
    const offered = Object.values(objectAt(after.value, 'ucp', 'payment_handlers')).flat();
    return kind !== 'answer' || key !== 'handler' || offered.some((handler) => at(handler, 'id') === was);
  },
  isAbout: about(/^payment/, /payment|instrument|declined/),
};
