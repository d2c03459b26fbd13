import { handOver } from './buyer.ts';
import { clearPayment, Refusal, type Terms } from './safeguards.ts';
import { CHECKOUT, type Channel, type Checkout, type Line } from './shapes.ts';

function checkoutIn(answer: unknown): Checkout {
  const { data } = CHECKOUT.safeParse(answer);
  if (!data) throw new Refusal('The shop opened no checkout.');
  return data;
}

/** An update replaces everything. This one ships all lines home, by the first option once there is one. */
function delivery({ line_items: lines, fulfillment }: Checkout, { contact, address }: Terms): object {
  const [method] = fulfillment?.methods ?? [];
  const groups = method?.groups.map(({ id, options }) => ({ id, selected_option_id: options[0]?.id }));
  const shipping = {
    id: method?.id,
    type: 'shipping',
    line_item_ids: lines.map(({ id }) => id),
    destinations: [{ id: 'home', type: 'shipping_address', ...address }],
    selected_destination_id: 'home',
    groups: groups?.length ? groups : undefined,
  };
  return {
    line_items: lines.map(({ id, item, quantity }) => ({ id, item: { id: item.id }, quantity })),
    buyer: contact,
    fulfillment: { methods: [shipping] },
  };
}

/** Takes a checkout as far as the assistant may, and returns what to tell the buyer. */
export async function checkOut(channel: Channel, lines: Line[], terms: Terms): Promise<string> {
  let checkout = checkoutIn(await channel.create({ line_items: lines, buyer: terms.contact }));
  // One update gives the address, and one picks among the options that it brings.
  for (let updates = 0; updates < 2 && checkout.status === 'incomplete'; updates++)
    checkout = checkoutIn(await channel.update(checkout.id, delivery(checkout, terms)));

  if (checkout.status === 'ready_for_complete') {
    await clearPayment(checkout, terms);
    checkout = checkoutIn(await channel.complete(checkout.id, { instruments: [terms.instrument] }));
  }
  if (checkout.order) return `I placed the order ${checkout.order.id}.`;
  if (checkout.status === 'complete_in_progress') return 'I paid, and the shop is still placing the order.';
  const reasons = checkout.messages.map(({ content }) => content).join(' ');
  if (checkout.status !== 'requires_escalation' || !checkout.continue_url) throw new Refusal(reasons);
  await handOver(checkout.continue_url);
  return `The shop needs you to go on yourself. ${reasons}`;
}
