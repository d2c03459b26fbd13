/** The buyer's details: each field's label and `autocomplete` token, under its UCP name. */
export const FIELDS = {
  email: ['Email', 'email'],
  first_name: ['First name', 'given-name'],
  last_name: ['Last name', 'family-name'],
  street_address: ['Street', 'street-address'],
  address_locality: ['City', 'address-level2'],
  address_region: ['Region', 'address-level1'],
  postal_code: ['Postal code', 'postal-code'],
  address_country: ['Country code, such as US', 'country'],
} as const;

export type Field = keyof typeof FIELDS;
export type Details = Partial<Record<Field, string>>;

export function isField(name: string): name is Field {
  return Object.hasOwn(FIELDS, name);
}

export const ALL_FIELDS: readonly Field[] = Object.keys(FIELDS).filter(isField);
/** All that is asked where nothing is shipped. */
export const CONTACT_FIELDS: readonly Field[] = ['email', 'first_name', 'last_name'];

export const MOST_OF_AN_ITEM = 99;
