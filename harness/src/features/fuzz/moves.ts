import type { JsonObject } from '@seamline/protocols/json';
import type { Move } from './journey.ts';
import { discountsOf, isOpen, lineItem, type Model, recalled, record, statusOf, stepFor, TOTAL } from './model.ts';
import { type Line, totalFor } from './price-model.ts';
import type { Via } from './scope.ts';

function buyerNamed(name: string): JsonObject {
  return { email: '${shop.buyer.email}', first_name: name };
}

function toCheckout(model: Model, via: Via): void {
  if (model.stage !== 'cart') return;
  const request = { cart_id: recalled(model, 'cart', '$.id'), line_items: [] };
  model.stage = 'checkout';
  record(model, stepFor(model, 'create_checkout', via, { with: request }));
}

function update(model: Model, via: Via, change: Partial<Model>, request: JsonObject): void {
  Object.assign(model, change, { challenged: false });
  if (model.shipment) model.shipment.stale = true;
  record(model, stepFor(model, `update_${model.stage}`, via, { with: request }));
}

/** A line that stays keeps its id. */
function setLines(model: Model, via: Via, lines: readonly Line[]): void {
  if (model.approved || lines.length === 0) return;
  const line_items = lines.map((line, index) => {
    if (!model.lines.some(({ item }) => item === line.item)) return lineItem(line);
    const query = `$.line_items[?@.item.id==${JSON.stringify(line.item)}].id`;
    return { id: recalled(model, `line${index + 1}`, query), ...lineItem(line) };
  });
  update(model, via, { lines }, { line_items });
}

function deliver(model: Model, via: Via, wishes: JsonObject): void {
  model.name ??= 'Ann';
  model.challenged = false;
  model.shipment = { wishes, stale: false };
  record(model, stepFor(model, 'prepare_checkout', via, { with: { buyer: buyerNamed(model.name), ...wishes } }));
}

/**
 * The price model that holds for any business: a new checkout on the same terms has to cost the same.
 * A business may drop the chosen shipping when the terms change, so that is chosen again first.
 */
export function compare(model: Model, via: Via): void {
  if (model.stage !== 'checkout') return;
  if (model.shipment?.stale) deliver(model, via, model.shipment.wishes);
  const total = recalled(model, 'total', TOTAL);
  const request = {
    // A page may have other ids for the items than the business has.
    line_items: model.approved ? recalled(model, 'lines', '$.line_items') : model.lines.map(lineItem),
    ...discountsOf(model.codes.length > 0 ? recalled(model, 'codes', '$.discounts.codes') : []),
    ...(model.name !== undefined && { buyer: buyerNamed(model.name) }),
  };
  const { delivery, shipment } = model;
  Object.assign(model, { delivery: undefined, challenged: false });
  record(model, stepFor(model, 'create_checkout', via, { with: request }));
  model.delivery = delivery;
  if (shipment) deliver(model, via, shipment.wishes);
  model.last.expect = { [TOTAL]: total };
}

/** The assistant supplies what an incomplete checkout lacks, and pays only for one that is then ready. */
function pay(model: Model, via: Via, card: string): void {
  if (!model.shipment && statusOf(model) === 'incomplete') {
    model.delivery = { country: 'US', option: 'standard' };
    deliver(model, via, {});
  }
  const { ours } = model.scope;
  if (ours && statusOf(model) !== 'ready_for_complete') return;
  if (card === 'approved') model.stage = 'completed';
  model.challenged = card === 'challenged';
  const step = stepFor(model, 'complete_checkout', via, card === 'approved' ? {} : { pay: card });
  record(model, step, card === 'declined' ? 'incomplete' : undefined);
}

/** Adds the steps of a move, and changes the model to match. A move that has no sense by now adds none. */
export function take(model: Model, move: Move): void {
  const { via } = move;
  const { lines, scope } = model;
  if (move.kind === 'search') {
    model.steps.push(stepFor(model, 'search_catalog', via, { with: { query: move.text } }));
    return;
  }
  if (!isOpen(model)) {
    if (move.kind === 'read') record(model, stepFor(model, 'get_checkout', via));
    if (move.kind === 'deliver' && model.stage === 'completed' && scope.ours)
      model.steps.push(stepFor(model, 'get_order', via, { expect: { [TOTAL]: totalFor(model) } }));
    return;
  }
  if (via === 'a2a' || !['read', 'quantity', 'add', 'remove', 'codes'].includes(move.kind)) toCheckout(model, via);
  const chosen = 'line' in move ? lines[move.line % lines.length] : undefined;
  const others = lines.filter((line) => line !== chosen);

  switch (move.kind) {
    case 'read':
      record(model, stepFor(model, `get_${model.stage}`, via));
      break;
    case 'quantity': {
      const changed = lines.map((line) => (line === chosen ? { ...line, quantity: move.quantity } : line));
      setLines(model, via, changed);
      break;
    }
    case 'add':
      setLines(model, via, [...lines.filter(({ item }) => item !== move.item), move]);
      break;
    case 'remove':
      setLines(model, via, others);
      break;
    case 'codes':
      if (!model.approved) update(model, via, { codes: move.codes }, { discounts: { codes: move.codes } });
      break;
    case 'name':
      update(model, via, { name: move.text }, { buyer: buyerNamed(move.text) });
      break;
    case 'deliver': {
      const address = { street_address: move.text, address_country: move.country };
      model.delivery = move;
      deliver(model, via, scope.ours ? { address, shipping: move.option } : {});
      break;
    }
    case 'compare':
      compare(model, via);
      break;
    case 'pay':
      pay(model, via, move.card);
      break;
    case 'cancel':
      model.stage = 'canceled';
      record(model, stepFor(model, 'cancel_checkout', via));
  }
}
