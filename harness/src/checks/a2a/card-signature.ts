import { type CardVerdict, trustedKeyUrls, verifyCard } from '@seamline/protocols/a2a/card-signature';
import { listAt, objectAt } from '@seamline/protocols/json';
import { agentCards, currentAt, documentAt, type Fetched } from '../../trace/documents.ts';
import { inside, locate } from '../../trace/message.ts';
import { httpExchanges, type Trace, view } from '../../trace/trace.ts';
import { a2a, type Check, fail, holds, OWN_RULE, PASS, untested } from '../check.ts';

/** `undefined` where the trace holds none of the keys that the card points to. */
const verdictOn = view((trace: Trace) =>
  view(async ({ value, exchange }: Fetched): Promise<CardVerdict | undefined> => {
    const sets = trustedKeyUrls(value, exchange.request.url).flatMap(
      (url) => documentAt(trace, url, exchange.end) ?? [],
    );
    const verdict = await verifyCard(
      objectAt(value),
      sets.flatMap((set) => listAt(set, 'keys')),
    );
    return verdict.status === 'invalid' && sets.length === 0 ? undefined : verdict;
  }),
);

export const cardSigned: Check = {
  id: 'a2a/card-signed',
  level: 'warning',
  rule: 'An Agent Card is signed. The spec leaves that open, but without it nobody can tell an edited card.',
  source: OWN_RULE,
  advice: 'Sign the canonical form of the card, and publish the key at a jku on the same origin.',
  *judge(trace) {
    for (const card of agentCards(trace)) {
      yield holds(
        listAt(card.value, 'signatures').length > 0,
        inside(card, 'signatures'),
        'The card has no signature.',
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
  rule: "One of a signed card's signatures verifies over its canonical form, with a trusted key.",
  source: a2a('8.4'),
  advice: 'Sign the card after its last edit, and serve exactly what was signed.',
  async *judge(trace) {
    for (const card of agentCards(trace)) {
      const verdict = await verdictOn(trace)(card);
      if (!verdict) yield untested("The trace holds no key set from the card's own origin.");
      else if (verdict.status === 'valid') yield PASS;
      else if (verdict.status === 'invalid')
        yield fail(inside(card, 'signatures'), `No signature verifies: ${verdict.reason}.`);
    }
  },
  faults: [
    {
      id: 'card-edited',
      summary: "The agent's card is edited after it was signed.",
      culprit: 'agent',
      rules: [{ on: { operation: 'card' }, response: [{ set: '$.name', to: 'Another shop' }], resign: false }],
    },
  ],
};

export const failedCardUnused: Check = {
  id: 'a2a/failed-card-unused',
  level: 'error',
  rule: 'A client sends nothing to an agent whose card fails verification.',
  source: OWN_RULE,
  advice: 'Verify the card before the first message. The official JS client does so only if it is given a verifier.',
  async *judge(trace) {
    const calls = httpExchanges(trace).filter(({ to, request }) => to === 'agent' && request.method === 'POST');
    for (const card of agentCards(trace)) {
      const verdict = await verdictOn(trace)(card);
      if (!verdict || verdict.status === 'unsigned') continue;
      const use = calls.find(({ start }) => start > card.exchange.end && currentAt(agentCards(trace), start) === card);
      const message = 'The assistant went on to use a card whose signature does not verify.';
      yield verdict.status === 'invalid' && use ? fail(locate(use, 'request'), message) : PASS;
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
