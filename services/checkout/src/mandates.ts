import { authorized } from '@seamline/protocols/ap2/authorization';
import { type Flaw, listsAp2 } from '@seamline/protocols/ap2/flaw';
import { scopeFlaw } from '@seamline/protocols/ap2/scope';
import { chosenInstrument, type Mandates, verifyMandates } from '@seamline/protocols/ap2/verify';
import { listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { records } from '@seamline/protocols/records';
import { OPERATIONS, type UcpRequest } from '@seamline/protocols/ucp/operations';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import type { Business, Caller } from './business.ts';
import { type Outcome, perform } from './operations.ts';
import { problem } from './outcomes.ts';

const NO_PAYMENT_MANDATE: Flaw = {
  code: 'mandate_required',
  reason: "The instrument's credential.token has to be the payment mandate.",
};

/** The completion as the payment handler takes it: with the token that the payment mandate encloses. */
function unwrapped(body: unknown, { payment }: Mandates): object {
  const instrument = objectAt(chosenInstrument(body));
  const credential = { ...objectAt(instrument, 'credential'), token: stringAt(payment, 'payment_token') ?? '' };
  const instruments = listAt(body, 'payment', 'instruments').map((one) =>
    one === instrument ? { ...instrument, credential } : one,
  );
  return { ...objectAt(body), payment: { instruments } };
}

async function complete(business: Business, caller: Caller, request: UcpRequest): Promise<Outcome> {
  const { profile } = await business.platforms.get(caller.profileUrl);
  const verified = await verifyMandates(request.body, {
    platformKeys: publicKeysOf(profile),
    merchantKeys: business.key.published,
    now: business.clock(),
  });
  // Nothing is awaited from here on, so the checkout cannot change between the comparison and the charge.
  const present = perform(business, caller, { operation: 'get_checkout', id: request.id });
  const status = stringAt(present, 'status');
  if (status === undefined) return present;
  if (['complete_in_progress', 'completed', 'canceled'].includes(status)) return perform(business, caller, request);

  function refusal({ code, reason }: Flaw): Outcome {
    return Object.assign({}, present, { status: 'incomplete', messages: [problem(code, reason)] });
  }
  if ('code' in verified) return refusal(verified);
  const flaw = scopeFlaw(verified, present) ?? (verified.payment ? undefined : NO_PAYMENT_MANDATE);
  return flaw ? refusal(flaw) : perform(business, caller, { ...request, body: unwrapped(request.body, verified) });
}

/** `perform`, with AP2 around it: checkouts are signed, and completed only on valid mandates. */
export function underMandates(business: Business): (caller: Caller, request: UcpRequest) => Promise<Outcome> {
  /** Checkouts that began under AP2 stay so, even if their platform's profile changes [ap2-mandates > Overview]. */
  const locked = records<true>();

  return async (caller, request) => {
    const { operation, id = '' } = request;
    // On the shop's own page the buyer approves in person.
    const secured = listsAp2(caller.negotiated.keys()) || (locked.get(id) && caller.insider !== 'storefront');
    if (!secured || OPERATIONS[operation].resource !== 'checkout') return perform(business, caller, request);
    const outcome =
      operation === 'complete_checkout'
        ? await complete(business, caller, request)
        : perform(business, caller, request);
    const checkoutId = stringAt(outcome, 'id');
    if (checkoutId === undefined) return outcome;
    locked.set(checkoutId, true);
    return authorized(outcome, business.key);
  };
}
