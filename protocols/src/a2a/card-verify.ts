import { isObject, type JsonObject, listAt, objectAt, parseJson, stringAt } from '../json.ts';
import { repeatedMember } from '../repeated-member.ts';
import { type Algorithm, isAlgorithm, keyFlaw, nearMiss } from '../signatures/algorithms.ts';
import { type Jws, signedIn, signerOf } from '../signatures/jws.ts';
import { encoded } from '../signatures/jws-parts.ts';
import { CARD_FORMS, type CardForm, canonicalCard, uncoveredBy } from './card-forms.ts';
import { headerOf, isOwnOrigin, MOST_SIGNATURES } from './card-signature.ts';

interface Failure {
  step: 'card' | 'header' | 'algorithm' | 'no-keys' | 'foreign-jku' | 'key' | 'encoding' | 'other-key' | 'signature';
  /** Goes on from "The signature fails:". */
  reason: string;
}

/** All that can be said of one of a card's signatures, as plain data. */
export interface CardSignatureReading {
  header?: JsonObject;
  key?: JsonObject;
  /** The first form over which it verifies. */
  form?: CardForm;
  /** The canonical text of that form, or else the spec's. */
  payload?: string;
  failure?: Failure;
}

export type CardReading = { signatures: CardSignatureReading[] } & (
  | { status: 'valid' | 'unsigned' }
  | { status: 'valid-nonstandard'; form: CardForm; uncovered: string[] }
  /** `unverifiable`: nothing is wrong with a signature but that no key is at hand. */
  | { status: 'invalid' | 'unverifiable'; reason: string }
);

export interface CardTrust {
  /** The pinned keys, or those at a `jku` on the card's own origin. Absent where there are neither. */
  keys?: readonly unknown[];
  /** Where the card was fetched, unless it came from a file. */
  cardUrl?: string;
}

type Payloads = (form: CardForm) => string;
const BASE64URL = /^[\w-]*$/;

/** What §8.4.2 and RFC 7515 ask of an entry before any key is looked at. */
function entryOf(entry: unknown): Failure | { alg: Algorithm; kid: string; over(payload: string): Jws } {
  const header = headerOf(entry);
  const [covered = '', signature] = [stringAt(entry, 'protected'), stringAt(entry, 'signature')];
  const flaw = (reason: string): Failure => ({ step: 'header', reason });
  if (!header || !BASE64URL.test(covered)) return flaw('"protected" is not a JSON object in unpadded base64url');
  const { alg, kid, crit } = header;
  if (!isAlgorithm(alg)) return { step: 'algorithm', reason: `the algorithm ${JSON.stringify(alg)} is not allowed` };
  if (typeof kid !== 'string') return flaw('its protected header has no kid');
  if (crit !== undefined)
    return flaw(`its header marks ${JSON.stringify(crit)} as critical, which A2A does not define`);
  if (!signature || !BASE64URL.test(signature)) return flaw('"signature" is not unpadded base64url');
  return { alg, kid, over: (payload) => ({ protected: covered, payload: encoded(payload), signature }) };
}

function foreignJku(header: JsonObject | undefined, { cardUrl }: CardTrust): Failure | undefined {
  const jku = stringAt(header, 'jku');
  if (jku === undefined || cardUrl === undefined || isOwnOrigin(jku, cardUrl)) return undefined;
  const reason = `its jku ${JSON.stringify(jku)} is on another origin, so it proves nothing about this agent. Publish the key on the card's origin, or pin it with --jwks`;
  return { step: 'foreign-jku', reason };
}

async function readEntry(entry: unknown, payloads: Payloads, trust: CardTrust): Promise<CardSignatureReading> {
  const header = headerOf(entry);
  const keys = (trust.keys ?? []).filter(isObject);
  const named = keys.filter(({ kid }) => kid !== undefined && kid === header?.kid);
  const failed = (failure: Failure): CardSignatureReading => ({
    header,
    key: named[0],
    payload: payloads('spec'),
    failure,
  });

  const jws = entryOf(entry);
  if ('step' in jws) return failed(jws);
  if (!trust.keys) return failed(foreignJku(header, trust) ?? { step: 'no-keys', reason: 'no trusted key is at hand' });
  const flawOf = (key: JsonObject): string | undefined =>
    keyFlaw(key, jws.alg) ?? ((key.alg ?? jws.alg) === jws.alg ? undefined : `is for ${key.alg}, not ${jws.alg}`);
  const fit = named.filter((key) => !flawOf(key));
  const tried = new Set<string>();
  for (const form of CARD_FORMS) {
    const payload = payloads(form);
    const key = !tried.has(payload) && (await signerOf(jws.over(payload), jws.alg, fit));
    if (key) return { header, key, payload, form };
    tried.add(payload);
  }

  const kid = JSON.stringify(jws.kid);
  const [first] = named;
  const usable = keys.filter((key) => !flawOf(key));
  const known = nearMiss(signedIn(jws.over(payloads('spec')), jws.alg), fit, usable) ?? foreignJku(header, trust);
  if (known) return failed(known);
  const jku = trust.cardUrl === undefined && stringAt(header, 'jku');
  const aside = jku ? `. Its jku ${JSON.stringify(jku)} is the signer's own choice, and was not fetched` : '';
  if (!first) return failed({ step: 'key', reason: `no trusted key has the kid ${kid}${aside}` });
  if (fit.length === 0) return failed({ step: 'algorithm', reason: `the key ${kid} ${flawOf(first)}` });
  return failed({ step: 'signature', reason: `the card is not what the key ${kid} signed, in any known form${aside}` });
}

/** RFC 8785 takes no repeated member, lone surrogate or infinite number. A form is written only when it is tried. */
async function readEntries(
  text: string,
  card: JsonObject,
  entries: unknown[],
  trust: CardTrust,
): Promise<CardSignatureReading[]> {
  const written: Partial<Record<CardForm, string>> = {};
  function payloads(form: CardForm): string {
    written[form] ??= canonicalCard(card, form);
    return written[form];
  }
  const allFail = (reason: string): CardSignatureReading[] =>
    entries.map((entry) => ({ header: headerOf(entry), failure: { step: 'card', reason } }));
  try {
    const repeated = repeatedMember(text);
    if (repeated !== undefined)
      return allFail(`the card has the member ${JSON.stringify(repeated)} twice, and only one can be signed`);
    return await Promise.all(entries.map((entry) => readEntry(entry, payloads, trust)));
  } catch (error) {
    return allFail(`the card has no canonical form (${error instanceof Error ? error.message : error})`);
  }
}

/** Reads a card from the text that was served. One good signature is enough (§8.4.3). */
export async function readCard(text: string, trust: CardTrust): Promise<CardReading> {
  const card = objectAt(parseJson(text));
  const entries = listAt(card, 'signatures').slice(0, MOST_SIGNATURES);
  if (entries.length === 0) return { status: 'unsigned', signatures: [] };
  const signatures = await readEntries(text, card, entries, trust);
  const form = CARD_FORMS.find((one) => signatures.some((signature) => signature.form === one));
  if (form === 'spec') return { status: 'valid', signatures };
  if (form) return { status: 'valid-nonstandard', form, uncovered: uncoveredBy(card, form), signatures };
  const reason = [...new Set(signatures.map(({ failure }) => failure?.reason))].join('; ');
  const unverifiable = signatures.some(({ failure }) => failure?.step === 'no-keys');
  return { status: unverifiable ? 'unverifiable' : 'invalid', reason, signatures };
}
