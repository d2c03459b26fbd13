import { expect, test } from 'vitest';
import { bed, lines, sendJson } from './bed.ts';

const AUGUST = { release: '2026-08-25' };
const line = (unit: string, quantity: number, id?: string) => ({
  id,
  item: { id: 'assam', quantity_unit: { unit, display_text: 'x' } },
  quantity,
});
const asWritten = { deliberate: true };
const summary = ({ body }) => [body.line_items.map(({ quantity }) => quantity), body.messages[0]?.code];

test.each(['cart', 'checkout'])('a quantity in another unit never becomes a count of pieces in a %s', async (kind) => {
  const { rest } = await bed(AUGUST);
  const created = await rest(`create_${kind}`, { line_items: [line('LBR', 275), line('C62', 2)] }, asWritten);
  expect(summary(created)).toEqual([[2], 'quantity_unit_mismatch']);
  const updated = await rest(`update_${kind}`, { line_items: [line('GRM', 500, 'li_1')] }, asWritten);
  expect(summary(updated)).toEqual([[2], 'quantity_unit_mismatch']);
});

test('a method that the shop does not have is refused, and not taken for shipping', async () => {
  const { rest } = await bed(AUGUST);
  const buyer = { email: 'buyer@example.com' };
  const fulfillment = { methods: [{ type: 'drone' }] };
  const { body } = await rest('create_checkout', { ...lines({ assam: 1 }), buyer, fulfillment });
  expect([body.fulfillment.methods, body.messages.map(({ code }) => code)]).toEqual([undefined, ['invalid']]);
});

test('the profile links to the pages where the release has them', async () => {
  const { assistant } = await bed(AUGUST);
  const { capabilities } = (await assistant.discovery.profile()).ucp;
  const pages = Object.values(capabilities).map(([{ spec }]) => spec.split('/2026-08-25/specification/')[1]);
  expect(pages.sort()).toEqual([
    'common/identity-linking',
    'payment/extensions/ap2-mandates',
    'shopping/cart',
    'shopping/catalog/lookup',
    'shopping/catalog/search',
    'shopping/checkout',
    'shopping/extensions/buyer-consent',
    'shopping/extensions/discount',
    'shopping/extensions/fulfillment',
    'shopping/order',
  ]);
});

async function visitor(url: string) {
  const [cookie] = (await fetch(url, { redirect: 'manual' })).headers.getSetCookie()[0].split(';');
  return async (action, input) => (await sendJson(new URL(`/api/${action}`, url), input, { cookie })).body;
}

test("the shop's page loses nothing of a cart that has one item on two lines", async () => {
  const { rest } = await bed(AUGUST);
  const { body } = await rest('create_cart', { line_items: [line('C62', 2), line('C62', 3)] });
  const act = await visitor(body.continue_url);
  expect((await act('add', { item: 'assam' })).line_items.map(({ quantity }) => quantity)).toEqual([6]);
});

test("the shop's page keeps what a platform said of the buyer when it takes an address", async () => {
  const { rest } = await bed(AUGUST);
  const { body } = await rest('create_checkout', { ...lines({ assam: 1 }), buyer: { phone_number: '+12025550100' } });
  const act = await visitor(body.continue_url);
  const fields = ['first_name', 'last_name', 'street_address', 'address_locality', 'postal_code'];
  const address = { ...Object.fromEntries(fields.map((name) => [name, 'x'])), address_country: 'US' };
  await act('deliver', { checkout_id: body.id, email: 'buyer@example.com', ...address });
  expect((await rest('get_checkout')).body.buyer).toMatchObject({
    email: 'buyer@example.com',
    phone_number: '+12025550100',
  });
});
