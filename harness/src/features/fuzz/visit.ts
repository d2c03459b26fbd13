import type { JsonObject } from '@seamline/protocols/json';
import type { Visit } from './journey.ts';
import { discountsOf, type Model, recalled, record, stepFor } from './model.ts';
import { inStock } from './price-model.ts';
import type { Via } from './scope.ts';

function call(model: Model, tool: string, input?: object, more?: JsonObject): void {
  record(model, { 'page.call': tool, ...(input && { with: input }), ...more }, '');
}

function orderOnPage(model: Model, { text, country, option }: Visit['delivery']): void {
  model.delivery = { country, option: 'standard' };
  call(model, 'set_delivery', {
    email: '${shop.buyer.email}',
    first_name: text.replace('\n', ' '),
    last_name: '${shop.buyer.last_name}',
    street_address: '${shop.address.street_address}',
    address_locality: '${shop.address.address_locality}',
    postal_code: '${shop.address.postal_code}',
    address_country: country,
  });
  model.delivery = { country, option };
  if (option !== 'standard') call(model, 'choose_shipping', { option });
  call(model, 'place_order', undefined, { confirm: 'approve' });
}

/** Fills the cart on the page and has the buyer approve it. Says whether a checkout is then open to the assistant. */
export function visitPage(model: Model, { quantity, code, exit, delivery }: Visit, via: Via): boolean {
  const basket = model.lines.filter((line) => !model.scope.ours || inStock([line]));
  Object.assign(model, { lines: [], codes: [] });
  for (const line of basket.length > 0 ? basket : [{ item: 'matcha-whisk', quantity: 1 }]) {
    model.lines = [...model.lines, line];
    call(model, 'add_to_cart', { ...line });
  }
  const [first] = model.lines;
  const changed = first && quantity && inStock([{ ...first, quantity }]) && { ...first, quantity };
  if (changed || code) call(model, 'view_cart');
  if (changed) {
    model.lines = [changed, ...model.lines.filter(({ item }) => item !== changed.item)];
    call(model, 'set_quantity', changed);
  }
  if (code) {
    model.codes = [code];
    call(model, 'apply_discount', { code });
  }
  call(model, 'begin_checkout', undefined, { confirm: 'approve' });
  if (exit === 'order') {
    orderOnPage(model, delivery);
    return false;
  }
  const request =
    exit === 'cart'
      ? { cart_id: recalled(model, 'cart', '$.cart_id'), line_items: [] }
      : { line_items: recalled(model, 'lines', '$.line_items'), ...discountsOf(model.codes) };
  Object.assign(model, { stage: 'checkout', approved: true });
  record(model, stepFor(model, 'create_checkout', via, { with: request }));
  return true;
}
