import { countryName, lacking } from './address.ts';

export const emptyForm = () => ({ items: [], buyer: {}, address: {}, option: undefined, instrument: undefined });

export const optionsOf = (checkout) => checkout?.fulfillment?.methods?.[0]?.groups?.[0]?.options ?? [];

/** Writes what was heard into the form, and names the entries that it filled. */
export function fill(form, heard) {
  for (const item of heard.items) form.items = [...form.items.filter(({ id }) => id !== item.id), item];
  const counted = form.items.find(({ quantity }) => !quantity) ?? form.items.at(-1);
  if (heard.quantity && counted) counted.quantity = heard.quantity;
  Object.assign(form.buyer, heard.buyer);
  Object.assign(form.address, heard.address);
  form.option = heard.option ?? form.option;
  const filled = {
    items: heard.items.length || heard.quantity,
    email: heard.buyer.email,
    name: heard.buyer.first_name,
    address: Object.keys(heard.address).length,
    option: heard.option,
  };
  return Object.keys(filled).filter((entry) => filled[entry]);
}

/** The entries that can be read back: when one is whole, its words, how it is misheard, and how it is struck out. */
export const ENTRIES = {
  items: {
    whole: ({ items }) => items.length && items.every(({ quantity }) => quantity),
    words: ({ items }) => items.map(({ quantity, title }) => `${quantity} × ${title}`).join(' and '),
    misheard: ({ items: [first, ...rest] }) => ({ items: [{ ...first, quantity: first.quantity + 1 }, ...rest] }),
    struck: () => ({ items: [] }),
  },
  email: {
    whole: ({ buyer }) => buyer.email,
    words: ({ buyer }) => buyer.email,
    misheard: ({ buyer }) => ({ buyer: { ...buyer, email: buyer.email.replace('@', 's@') } }),
    struck: ({ buyer }) => ({ buyer: { ...buyer, email: undefined } }),
  },
  address: {
    whole: ({ address }) => !lacking(address).length,
    words({ address: { street_address, address_locality, address_region, postal_code, address_country } }) {
      const town = address_region
        ? `${address_locality}, ${address_region} ${postal_code}`
        : `${postal_code} ${address_locality}`;
      return `${street_address}, ${town}, ${countryName(address_country)}`;
    },
    misheard: ({ address }) => ({
      address: { ...address, postal_code: address.postal_code.replace(/\d(?=\D*$)/, (digit) => (+digit + 1) % 10) },
    }),
    struck: () => ({ address: {} }),
  },
  option: {
    whole: ({ option }) => option,
    words: ({ option }) => option.title,
    misheard: ({ option }, checkout) => ({ option: optionsOf(checkout).find(({ id }) => id !== option.id) ?? option }),
    struck: () => ({ option: undefined }),
  },
};

/** The form as the body of a create or an update. */
export function requestOf(form, checkout) {
  const lineId = (id) => checkout?.line_items.find(({ item }) => item.id === id)?.id;
  const line_items = form.items.map(({ id, quantity }) => ({ id: lineId(id), item: { id }, quantity }));
  const request = { line_items, buyer: form.buyer };
  if (ENTRIES.address.whole(form)) {
    const known = checkout?.fulfillment?.methods?.[0];
    const method = {
      id: known?.id,
      type: 'shipping',
      line_item_ids: checkout?.line_items.map(({ id }) => id),
      destinations: [{ id: 'home', ...form.address }],
      selected_destination_id: 'home',
      groups: form.option && [{ id: known.groups[0].id, selected_option_id: form.option.id }],
    };
    request.fulfillment = { methods: [method] };
  }
  if (form.instrument)
    request.payment = { instruments: [{ ...form.instrument, credential: undefined, selected: true }] };
  return request;
}
