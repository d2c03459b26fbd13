import { stringAt } from '@seamline/protocols/json';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, OWN_RULE, PASS, quoted, ucp, untested } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { answersTo, callsOf } from '../../readings/business/calls.ts';
import { distinct, messagesOf, parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';
import { entriesOf, profiles } from '../../readings/business/profiles.ts';
import { businessProfileAt } from '../../readings/http/documents.ts';

const idsDistinct: Check = {
  id: 'ucp/handler-ids-distinct',
  level: 'warning',
  rule: 'No two payment handlers in a profile have the same id, since that is all that an instrument names.',
  source: ucp('overview > Credential Flow & PCI Scope'),
  advice: 'Give each configured handler an id of its own.',
  judge: onEach(profiles, (profile) => {
    // One handler may be listed once for each of its versions.
    const handlers = new Map(
      entriesOf(profile, 'payment_handlers').map((one) => [`${one.name} ${stringAt(one.value, 'id')}`, one]),
    );
    return distinct(
      [...handlers.values()].flatMap((handler) => parts(handler, 'id')),
      'payment handlers have the id',
    );
  }),
  faults: [
    faultIn('ucp/discovery', 'handler-id-shared', 'The business gives two payment handlers the same id.', {
      on: { operation: 'profile' },
      response: [
        { merge: '$.ucp.payment_handlers', with: { 'com.example.wallet': [{ id: 'mockpay', version: '2026-04-08' }] } },
      ],
    }),
  ],
};

const UNSUITED =
  /(handler|method|instrument).*(not.(available|supported|allowed|eligible)|unavailable|unsupported|ineligible) (for|in|to|with)\b/i;

const listedAgainstConfig = onEachSince('2026-01-23', answersTo('checkout'), ({ resource }, { restricted }) => {
  if (!restricted || !texts(resource, 'line_items', 'item', 'id').includes(restricted.item)) return undefined;
  const { item, handler } = restricted;
  const offered = entriesOf(resource, 'payment_handlers').find(
    ({ name, value }) => name === handler || stringAt(value, 'id') === handler,
  );
  return holds(
    !offered,
    offered ?? resource,
    `The checkout offers the payment handler ${quoted(handler)} for ${quoted(item)}, which by shop.restricted it cannot pay for.`,
  );
});

/** The words may be about the buyer's own card, so this only warns. */
const refusedAsUnsuited = onEachSince(AUGUST, callsOf('complete_checkout'), ({ request, answer, before, exchange }) => {
  const used = texts(request, 'payment', 'instruments', 'handler_id');
  const offered =
    before && entriesOf(before.resource, 'payment_handlers').find(({ value }) => used.includes(textAt(value, 'id')));
  const words = texts(answer, 'messages', 'content').find((text) => UNSUITED.test(text.slice(0, 300)));
  if (!offered || !words || exchange.deliberate) return undefined;
  const message = `The checkout offered ${quoted(offered.name)}, and refused to be paid through it: ${quoted(words)}.`;
  return fail(offered, message, { level: 'warning' });
});

const suitBasket: Check = {
  id: 'ucp/handlers-suit-basket',
  level: 'error',
  rule: 'A checkout offers no payment handler that cannot pay for its items. The config names such a pair. From 2026-08-25 it warns if a completion is told that an offered handler is not available for the purchase.',
  source: ucp('overview > Payment Handlers'),
  advice: 'Filter payment_handlers for each checkout. A platform takes the list as final, and the buyer is declined.',
  judge: (trace) => [...listedAgainstConfig(trace), ...refusedAsUnsuited(trace)],
  faults: [
    faultIn(
      'ucp/restricted-item',
      'handlers-unfiltered',
      'The business offers to pay later for an item that has to be paid at once.',
      {
        on: { operation: 'create_checkout' },
        response: [
          {
            merge: '$.ucp.payment_handlers',
            with: { 'example.seamline.paylater': [{ id: 'paylater', version: '2026-04-08' }] },
          },
        ],
      },
    ),
  ],
};

const narrowed: Check = {
  id: 'ucp/handlers-from-profile',
  level: 'warning',
  rule: "A checkout's payment handlers and instruments are a selection from those in the business's profile.",
  source: ucp('overview > Payment Handlers'),
  advice:
    'Platforms prepare for what the profile lists. Add the handler or instrument there, and narrow for each checkout.',
  judge: onEach(answersTo('create_checkout', 'update_checkout'), ({ resource, agreed, exchange }, trace) => {
    const profile = businessProfileAt(trace, exchange.end, agreed?.version);
    const advertised = profile ? entriesOf(profile, 'payment_handlers') : [];
    return (
      profile &&
      entriesOf(resource, 'payment_handlers').map((handler) => {
        const same = advertised.filter(({ name }) => name === handler.name);
        const types = same.map((one) => texts(one, 'available_instruments', 'type'));
        return [
          holds(
            same.length > 0,
            handler,
            `The checkout offers ${quoted(handler.name)}, which the profile does not list.`,
            { grounds: [inside(profile, 'ucp', 'payment_handlers', handler.name)] },
          ),
          same.length > 0 &&
            parts(handler, 'available_instruments', 'type').map((type) =>
              holds(
                // A handler that lists no instruments takes them all.
                types.some((listed) => listed.length === 0 || listed.includes(textAt(type.value))),
                type,
                `The checkout offers the instrument ${quoted(type.value)}, which the profile does not list.`,
              ),
            ),
        ];
      })
    );
  }),
  faults: [
    faultIn(
      'ucp/lifecycle',
      'instrument-not-advertised',
      'The checkout offers an instrument that the profile does not.',
      {
        on: { operation: 'create_checkout' },
        response: [{ set: '$.ucp.payment_handlers.*[0].available_instruments[0].type', to: 'voucher' }],
      },
    ),
  ],
};

/** In 2026-01-11 the handlers are a list under `payment`. */
function handlerIdsIn(document: Located): string[] {
  const handlers = [...entriesOf(document, 'payment_handlers'), ...parts(document, 'payment', 'handlers')];
  return handlers.flatMap((one) => texts(one, 'id'));
}

const unknownRefused: Check = {
  id: 'ucp/unknown-handler-refused',
  level: 'warning',
  rule: 'A checkout is not completed with an instrument for a handler that it did not offer.',
  source: ucp('overview > Security Best Practices'),
  advice: "Compare handler_id with the ids in the checkout's payment_handlers before you use the credential.",
  judge: onEachSince(EVERY_RELEASE, callsOf('complete_checkout'), (call, trace) => {
    const { request, resource, answer, before, exchange, release } = call;
    const named = [
      ...texts(request, 'payment', 'instruments', 'handler_id'),
      ...texts(request, 'payment_data', 'handler_id'),
    ];
    if (!before || named.length === 0 || statusOf(before.resource) === 'completed') return undefined;
    // A January checkout may leave the list of handlers to the profile.
    const profile = release < UCP_VERSION ? businessProfileAt(trace, exchange.end, release) : undefined;
    const offered = [...new Set([before.resource, profile ?? []].flat().flatMap(handlerIdsIn))];
    if (named.some((id) => offered.includes(id))) return PASS;
    const isDecided = (one: Located): boolean => statusOf(one) !== 'complete_in_progress';
    const id = stringAt(resource?.value, 'id');
    const outcome =
      !resource || isDecided(resource)
        ? { resource }
        : answersTo('checkout')(trace).find(
            (later) =>
              later.exchange.start > exchange.end &&
              stringAt(later.resource.value, 'id') === id &&
              isDecided(later.resource),
          );
    if (!outcome) return untested('The completion was still in progress when it was last seen.');
    const paid = outcome.resource && statusOf(outcome.resource) === 'completed';
    const message = `The checkout was paid through ${quoted(named[0])}, and it offered ${quoted(offered)}.`;
    return holds(!paid, inside(answer, 'status'), message);
  }),
  faults: [
    faultIn(
      'ucp/unknown-handler',
      'any-handler-accepted',
      'The business charges an instrument whatever handler it names.',
      {
        on: { operation: 'complete_checkout' },
        request: [{ set: '$.payment.instruments[*].handler_id', to: 'mockpay' }],
      },
    ),
  ],
};

const declineExplained: Check = {
  id: 'ucp/failed-completion-explained',
  level: 'warning',
  rule: 'A completion that leaves the checkout open says why, with an error message.',
  source: OWN_RULE,
  advice: 'Add an error such as payment_failed, so that the platform can tell the buyer and try something else.',
  judge: onEach(
    answersTo('complete_checkout'),
    ({ resource, interim }) =>
      !interim &&
      ['incomplete', 'ready_for_complete'].includes(statusOf(resource) ?? '') &&
      holds(
        messagesOf(resource, 'error').length > 0,
        inside(resource, 'messages'),
        'No order was placed, and no error says why.',
      ),
  ),
  faults: [
    faultIn('ucp/declined-payment', 'decline-unexplained', 'The business declines a card without a word.', {
      on: { operation: 'complete_checkout' },
      response: [
        { set: '$.messages', to: [] },
        { set: '$.status', to: 'ready_for_complete' },
      ],
    }),
  ],
};

export const HANDLER_CHECKS: readonly Check[] = [idsDistinct, suitBasket, narrowed, unknownRefused, declineExplained];
