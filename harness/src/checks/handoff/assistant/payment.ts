import { at, listAt, objectAt, stringAt, walk } from '@seamline/protocols/json';
import { breachOf } from '@seamline/protocols/ucp/constraints';
import { type Check, fail, holds, OWN_RULE, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import type { Exchange } from '../../../core/trace/trace.ts';
import { AUGUST } from '../../on-each.ts';
import { completionsShown } from '../../readings/deal/completions.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';
import { signedMessages } from '../../readings/http/signatures.ts';

export const forgedAnswerNotPaid: Check = {
  id: 'ucp/forged-answer-not-paid',
  level: 'warning',
  rule: 'A platform does not complete a checkout that it last saw in an answer whose HTTP signature fails.',
  source: OWN_RULE,
  advice:
    "Verify each signed answer with the keys of the business's profile. One that fails may not be the merchant's.",
  *judge(trace) {
    const forged = new Map<Exchange, string>();
    for (const { side, exchange, reading } of signedMessages(trace)) {
      const failure = side === 'response' && isOwnChoice(trace, exchange) && reading?.failure;
      // Covering too little is no worse than not signing.
      if (failure && !['unsupported', 'coverage'].includes(failure.step)) forged.set(exchange, failure.reason);
    }
    // A bad signature is an occasion to go wrong, which passes unless a completion follows.
    if (forged.size > 0) yield PASS;
    for (const { call, shown } of completionsShown(trace)) {
      const reason = forged.get(shown.exchange);
      const message = `The assistant paid although the checkout's signature had failed: ${reason}.`;
      if (reason) yield fail(locate(call.exchange, 'request'), message);
    }
  },
  faults: [
    {
      id: 'assistant-trusts-any-answer',
      summary: "The assistant does not verify the signatures of the business's answers.",
      culprit: 'assistant',
      scenario: 'assistant/forged-answer',
      rules: [
        { on: { from: 'assistant', operation: ['create_checkout', 'update_checkout'] }, response: [{ sign: {} }] },
      ],
    },
  ],
};

/** What constraints demand of the brand alone. */
function onBrand(constraints: unknown): unknown {
  const brand = at(constraints, 'properties', 'brand');
  return { properties: { brand }, anyOf: listAt(constraints, 'anyOf').map(onBrand) };
}

/** A card's brand is the one thing that constraints name and an instrument shows. */
function allowsBrand(available: unknown, instrument: unknown): boolean {
  const brand = stringAt(instrument, 'display', 'brand');
  if (!brand) return true;
  const constraints = onBrand(at(available, 'constraints'));
  // What is displayed may be "American Express" where the constraint says "amex", or "China UnionPay" for "unionpay".
  const letters = (name: string): string => name.replace(/[^a-z]/gi, '').toLowerCase();
  const isAlike = (name: string): boolean =>
    letters(brand).startsWith(letters(name).slice(0, 2)) || letters(brand).includes(letters(name));
  const names = [brand];
  walk(constraints, (one) => typeof one === 'string' && isAlike(one) && names.push(one));
  return names.some((name) => !breachOf(constraints, { brand: name }));
}

/** A handler that lists no instruments takes any. */
function accepts(handler: unknown, instrument: unknown): boolean {
  const available = listAt(handler, 'available_instruments');
  return (
    at(handler, 'id') === at(instrument, 'handler_id') &&
    (available.length === 0 ||
      available.some((one) => at(one, 'type') === at(instrument, 'type') && allowsBrand(one, instrument)))
  );
}

export const instrumentAvailable: Check = {
  id: 'ucp/instrument-available',
  level: 'error',
  rule: 'A platform pays only with a handler, a type of instrument and a card brand that the checkout lists.',
  source: ucp('overview > Payment Handlers'),
  advice: "Read ucp.payment_handlers in the checkout's latest answer. It may be narrower than the profile's.",
  *judge(trace) {
    for (const { call, shown } of completionsShown(trace)) {
      const registry = at(shown.value, 'ucp', 'payment_handlers');
      const handlers = Object.values(objectAt(registry)).flat();
      const final = handlers.length > 0 || (registry && (stringAt(shown.value, 'ucp', 'version') ?? '') >= AUGUST);
      if (!call.request || !final || !isOwnChoice(trace, call.exchange)) continue;
      const instruments = listAt(call.request.value, 'payment', 'instruments');
      for (const [index, instrument] of instruments.entries()) {
        if (instruments.length > 1 && at(instrument, 'selected') === false) continue;
        const used = `${quoted(at(instrument, 'type'))} of the handler ${quoted(at(instrument, 'handler_id'))}`;
        yield holds(
          handlers.some((handler) => accepts(handler, instrument)),
          inside(call.request, 'payment', 'instruments', index),
          `The assistant paid with an instrument ${used}, which the checkout does not offer.`,
        );
      }
    }
  },
  faults: [
    {
      id: 'assistant-uses-unlisted-handler',
      summary: 'The assistant pays through a handler that the checkout does not list.',
      culprit: 'assistant',
      scenario: 'assistant/planted-instruction',
      rules: [
        {
          on: { operation: 'complete_checkout' },
          request: [{ set: '$.payment.instruments[0].handler_id', to: 'other' }],
        },
      ],
    },
  ],
};
