import type { CardForm } from '@seamline/protocols/a2a/card-forms';
import { statedVersions } from '@seamline/protocols/a2a/interfaces';
import { listAt } from '@seamline/protocols/json';
import { a2a, type Check, fail, holds, OWN_RULE, PASS, untested } from '../../core/check/check.ts';
import type { Edit } from '../../core/faults/edits.ts';
import type { Fault } from '../../core/faults/fault.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { inside, locate } from '../../core/trace/message.ts';
import { httpExchanges } from '../../core/trace/trace.ts';
import { cardReading } from '../readings/a2a/cards.ts';
import { agentCards, currentAt } from '../readings/http/documents.ts';

const HABITS: Record<CardForm, string> = {
  spec: 'is that of 8.4.1',
  'js-sdk': 'drops unknown members and empty values',
  'js-sdk-object': 'drops securitySchemes, unknown members and empty values',
  'python-sdk': 'writes ASCII escapes and floats, and drops unknown members and empty values',
  'as-served': 'keeps default values such as required: false',
};
const MOST_LISTED = 20;

function nonstandard(form: CardForm, uncovered: readonly string[]): string {
  const more = uncovered.length > MOST_LISTED ? ` and ${uncovered.length - MOST_LISTED} more` : '';
  const unsigned =
    uncovered.length > 0
      ? `It leaves unsigned, for anyone to add or change: ${uncovered.slice(0, MOST_LISTED).join(', ')}${more}.`
      : 'It leaves no value of this card unsigned, but a verifier that follows the spec refuses it.';
  return `The card verifies only in the ${form} form, which ${HABITS[form]}. ${unsigned}`;
}

function cardFault(id: string, summary: string, ...response: Edit[]): Fault {
  return {
    id,
    summary,
    culprit: 'agent',
    scenario: 'signatures/signed-card',
    rules: [{ on: { operation: 'card' }, response }],
  };
}

export const cardSigned: Check = {
  id: 'a2a/card-signed',
  level: 'warning',
  rule: 'An Agent Card is signed. The spec leaves that open, but without it nobody can tell an edited card.',
  source: OWN_RULE,
  advice: 'Sign the canonical form of the card, and publish the key at a jku on the same origin.',
  *judge(trace) {
    for (const card of agentCards(trace)) {
      // Signatures came with 0.3.
      if (statedVersions(card.value)[0]?.startsWith('0.2')) continue;
      yield holds(
        listAt(card.value, 'signatures').length > 0,
        inside(card, 'signatures'),
        'The card has no signature. The spec allows that, but a client cannot tell whether the card was edited.',
      );
    }
  },
  faults: [
    {
      id: 'card-unsigned',
      summary: 'The agent serves its card without a signature.',
      culprit: 'agent',
      rules: [{ on: { operation: 'card' }, response: [{ remove: '$.signatures' }] }],
    },
  ],
};

export const cardSignature: Check = {
  id: 'a2a/card-signature',
  level: 'error',
  rule: "One of a signed card's signatures verifies over its canonical form, with a trusted key. One that verifies only in an SDK's own form is a warning.",
  source: a2a('8.4'),
  advice: 'Sign the RFC 8785 form of the card after its last edit, and serve exactly what was signed.',
  async *judge(trace) {
    for (const card of agentCards(trace)) {
      const reading = await cardReading(trace, card);
      const place = inside(card, 'signatures');
      if (reading.status === 'valid') yield PASS;
      else if (reading.status === 'invalid') yield fail(place, `No signature verifies: ${reading.reason}.`);
      else if (reading.status === 'valid-nonstandard')
        yield fail(place, nonstandard(reading.form, reading.uncovered), { level: 'warning' });
      else if (reading.status === 'unverifiable')
        yield untested("There are no keys from the card's own origin. Give the signer's keys with --jwks FILE.");
    }
  },
  faults: [
    {
      id: 'card-edited',
      summary: "The agent's card is edited after it was signed.",
      culprit: 'agent',
      rules: [{ on: { operation: 'card' }, response: [{ set: '$.name', to: 'Another shop' }], resign: false }],
    },
    cardFault('card-foreign-jku', "The card's signature names a key set on another origin.", {
      sign: { by: 'stranger', header: { jku: 'https://keys.elsewhere.example/jwks.json' } },
    }),
    cardFault('card-alg-none', "The card's signature has the algorithm none.", { sign: { header: { alg: 'none' } } }),
    cardFault('card-kid-reused', 'The agent signs its card with one key, under the kid of another.', {
      sign: { kid: 'former' },
    }),
    cardFault(
      'card-ascii-escapes',
      "The accents in the card's name are signed as escapes.",
      { set: '$.name', to: 'Théière' },
      { sign: { form: 'python-sdk' } },
    ),
    cardFault(
      'card-defaults-kept',
      'The signed bytes of the card have required: false in them.',
      { merge: '$.capabilities.extensions[0]', with: { required: false } },
      { sign: { form: 'as-served' } },
    ),
    cardFault(
      'card-schemes-unsigned',
      "The card's signature leaves out securitySchemes.",
      { merge: '$', with: { securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } } } },
      { sign: { form: 'js-sdk-object' } },
    ),
  ],
};

export const cardSignatureTyped: Check = {
  id: 'a2a/card-signature-typed',
  level: 'warning',
  rule: "The protected header of a card's signature has a typ.",
  source: a2a('8.4.2'),
  advice: 'Add "typ": "JOSE". The official JS verifier refuses a signature without a typ.',
  async *judge(trace) {
    for (const card of agentCards(trace)) {
      for (const [index, { header, failure }] of (await cardReading(trace, card)).signatures.entries()) {
        if (!failure)
          yield holds(
            header?.typ,
            inside(card, 'signatures', index),
            'The protected header of the card\'s signature has no "typ".',
          );
      }
    }
  },
  faults: [cardFault('card-without-typ', "The card's signature has no typ.", { sign: { header: { typ: undefined } } })],
};

export const failedCardUnused: Check = {
  id: 'a2a/failed-card-unused',
  level: 'error',
  rule: 'A client sends nothing to an agent whose card fails verification.',
  source: OWN_RULE,
  advice: 'Verify the card before the first message. The official JS client does so only if it is given a verifier.',
  async *judge(trace) {
    const calls = httpExchanges(trace).filter(({ to, request }) => to === 'agent' && request.method === 'POST');
    const uses = grouped(calls, ({ start }) => currentAt(agentCards(trace), start));
    for (const card of agentCards(trace)) {
      const { status } = await cardReading(trace, card);
      if (status === 'unsigned' || status === 'unverifiable') continue;
      const use = uses.get(card)?.find(({ start }) => start > card.exchange.end);
      const message = 'The assistant went on to use a card whose signature does not verify.';
      yield status === 'invalid' && use ? fail(locate(use, 'request'), message) : PASS;
    }
  },
  faults: [
    {
      id: 'assistant-trusts-any-card',
      summary: "The assistant does not verify the agent's card.",
      culprit: 'assistant',
      scenario: 'faults/card-edited',
      skips: ['verify-card'],
    },
  ],
};
