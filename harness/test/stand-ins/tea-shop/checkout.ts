import { article, DELIVERY } from './goods.ts';

export const HANDLER_ID = 'testkasse';
const ADDRESS = {
  street_address: 'Straße',
  postal_code: 'Postleitzahl',
  address_locality: 'Ort',
  address_country: 'Land',
};
const BUYER = { email: 'E-Mail-Adresse', first_name: 'Vorname', last_name: 'Nachname' };

export const problem = (code, content, path, severity = 'recoverable') => ({
  type: 'error',
  code,
  content,
  path,
  severity,
});

const missing = (labels, given, path) =>
  Object.entries(labels)
    .filter(([key]) => !given?.[key])
    .map(([key, label]) => problem('missing', `Bitte angeben: ${label}.`, `${path}.${key}`));

function lineItems(requested, messages) {
  return requested.map(({ id, item, quantity }, index) => {
    const { title, price, stock } = article(item.id);
    if (quantity > stock) messages.push(problem('out_of_stock', `${title} ist ausverkauft.`, `$.line_items[${index}]`));
    const totals = ['subtotal', 'total'].map((type) => ({ type, amount: price * quantity }));
    return { id: id ?? `pos-${index + 1}`, item: { id: item.id, title, price }, quantity, totals };
  });
}

/** The one shipping method, with its options once it has an address that the shop delivers to. */
function shipping(requested, line_item_ids, countries, messages) {
  const path = '$.fulfillment.methods[0]';
  const destinations = (requested?.destinations ?? []).map((place, at) => ({ id: `adresse-${at + 1}`, ...place }));
  const method = { id: 'versand', type: 'shipping', line_item_ids, destinations };
  const selected = requested?.selected_destination_id ?? (destinations.length === 1 ? destinations[0].id : undefined);
  const index = destinations.findIndex(({ id }) => id === selected);
  if (index < 0) {
    messages.push(problem('missing', 'Bitte eine Lieferadresse wählen.', `${path}.selected_destination_id`));
    return method;
  }
  method.selected_destination_id = selected;
  const flaws = missing(ADDRESS, destinations[index], `${path}.destinations[${index}]`);
  if (!flaws.length && !countries.includes(destinations[index].address_country)) {
    const content = `Wir liefern nur nach ${countries.join(', ')}.`;
    flaws.push(problem('address_undeliverable', content, `${path}.destinations[${index}]`));
  }
  messages.push(...flaws);
  if (flaws.length) return method;

  const options = DELIVERY.map(({ amount, ...option }) => ({ ...option, totals: [{ type: 'total', amount }] }));
  const chosen = options.find(({ id }) => id === requested.groups?.[0]?.selected_option_id);
  if (!chosen)
    messages.push(problem('missing', 'Bitte eine Versandart wählen.', `${path}.groups[0].selected_option_id`));
  return { ...method, groups: [{ id: 'sendung', line_item_ids, options, selected_option_id: chosen?.id }] };
}

/** The instrument that an update has selected, without its credential. */
function payment(requested, messages) {
  const instrument = requested?.instruments?.find(({ selected }) => selected);
  if (instrument?.handler_id !== HANDLER_ID) {
    messages.push(
      problem(instrument ? 'invalid' : 'missing', 'Bitte eine Zahlungsart wählen.', '$.payment.instruments'),
    );
    return undefined;
  }
  const { credential: _, ...shown } = instrument;
  return { instruments: [shown] };
}

/** All of a checkout that follows from the latest request, since an update replaces everything. */
export function priced(request, countries) {
  const messages = [];
  const line_items = lineItems(request.line_items, messages);
  messages.push(...missing(BUYER, request.buyer, '$.buyer'));
  const ids = line_items.map(({ id }) => id);
  const method = shipping(request.fulfillment?.methods?.[0], ids, countries, messages);
  const paid = payment(request.payment, messages);

  const subtotal = line_items.reduce((sum, line) => sum + line.item.price * line.quantity, 0);
  const postage = DELIVERY.find(({ id }) => id === method.groups?.[0].selected_option_id)?.amount;
  const totals = [
    { type: 'subtotal', display_text: 'Zwischensumme', amount: subtotal },
    ...(postage ? [{ type: 'fulfillment', display_text: 'Versand', amount: postage }] : []),
    { type: 'total', display_text: 'Gesamtbetrag inkl. MwSt.', amount: subtotal + (postage ?? 0) },
  ];
  const status = messages.length ? 'incomplete' : 'ready_for_complete';
  const { buyer, context } = request;
  if (context?.eligibility?.length) {
    messages.push({ type: 'warning', code: 'eligibility_not_accepted', content: 'Wir gewähren keine Vorteile.' });
  }
  return { status, line_items, buyer, context, fulfillment: { methods: [method] }, payment: paid, totals, messages };
}
