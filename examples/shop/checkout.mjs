import { randomUUID } from 'node:crypto';
import { atLeast, envelope, error, fits, having, invalid, listOf, refusal, version } from './answers.mjs';
import { products } from './products.mjs';

export const payment_handlers = { 'example.testpay.card': [{ id: 'testpay', version }] };

const INSTRUMENT = having(['id', 'handler_id', 'type'], {
  id: 'string',
  handler_id: 'string',
  type: 'string',
  selected: 'boolean',
  credential: having(['type'], { type: 'string' }),
  billing_address: {},
  display: {},
});
const CHECKOUT = {
  line_items: listOf({ id: 'string', item: { id: 'string' }, quantity: atLeast(1) }),
  buyer: { first_name: 'string', last_name: 'string', email: 'string', phone_number: 'string' },
  context: {
    address_country: 'string',
    address_region: 'string',
    postal_code: 'string',
    eligibility: listOf('string'),
  },
  payment: { instruments: listOf(INSTRUMENT) },
};

const NO_EMAIL = error('missing', 'We need an email address.', 'recoverable', '$.buyer.email');
const DECLINED = error('payment_failed', 'The card was declined.', 'recoverable');
const NO_CLAIMS = { type: 'warning', code: 'eligibility_not_accepted', content: 'We have no offers for members.' };

const totals = (amount) => ['subtotal', 'total'].map((type) => ({ type, amount }));

/** An update replaces the whole checkout, so this serves a create as well. */
export function save({ origin, checkouts }, body, id = randomUUID()) {
  const { line_items: lines, buyer, context } = body;
  if (!fits(body, CHECKOUT) || !lines?.length || !lines.every((line) => line.item?.id && line.quantity))
    return invalid("Send line_items, each with an item and a quantity, and members of UCP's types.");
  const line_items = [];
  for (const [index, { item, quantity }] of lines.entries()) {
    const { title, price } = products.find((one) => one.id === item.id) ?? {};
    if (!title || quantity > 99) return refusal('item_unavailable', 'We cannot supply that.');
    line_items.push({
      id: `line-${index}`,
      item: { id: item.id, title, price },
      quantity,
      totals: totals(price * quantity),
    });
  }
  const status = checkouts.has(id) ? 200 : 201;
  checkouts.set(id, {
    ucp: { ...envelope('checkout'), payment_handlers },
    id,
    status: buyer?.email ? 'ready_for_complete' : 'incomplete',
    messages: [...(buyer?.email ? [] : [NO_EMAIL]), ...(context?.eligibility?.length ? [NO_CLAIMS] : [])],
    currency: 'USD',
    line_items,
    buyer,
    totals: totals(line_items.reduce((sum, line) => sum + line.totals[0].amount, 0)),
    links: ['terms_of_service', 'privacy_policy'].map((type) => ({ type, url: `${origin}/` })),
    continue_url: `${origin}/`,
  });
  return [status, checkouts.get(id)];
}

function close(checkout, status, order) {
  return [200, Object.assign(checkout, { status, order, messages: [], continue_url: undefined })];
}

function complete({ origin }, checkout, body) {
  if (!fits(body, CHECKOUT) || !body.payment) return invalid('Send payment, with its instruments.');
  if (checkout.status !== 'ready_for_complete') return [200, checkout];
  const [card, ...more] = body.payment.instruments ?? [];
  const approved = more.length === 0 && card?.handler_id === 'testpay' && card.credential?.token === 'test-card-ok';
  if (!approved) return [200, { ...checkout, messages: [DECLINED] }];
  return close(checkout, 'completed', { id: randomUUID(), permalink_url: `${origin}/` });
}

export function act(caller, id, action, body) {
  const checkout = caller.checkouts.get(id);
  if (!checkout) return refusal('not_found', 'There is no such checkout.');
  if (action === 'GET') return [200, checkout];
  if (['completed', 'canceled'].includes(checkout.status)) return refusal('closed', `It is ${checkout.status}.`);
  if (action === 'PUT') return save(caller, body, id);
  return action === 'cancel' ? close(checkout, 'canceled') : complete(caller, checkout, body);
}
