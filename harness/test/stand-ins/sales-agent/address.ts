const LABELS = {
  street_address: 'street(?: address)?',
  address_locality: 'city|town|locality',
  address_region: 'state|region|province',
  postal_code: 'post(?:al)? ?code|zip(?: code)?',
  address_country: 'country',
};
const COUNTRIES = [
  'AT',
  'AU',
  'BE',
  'CA',
  'CH',
  'DE',
  'DK',
  'ES',
  'FR',
  'GB',
  'IE',
  'IT',
  'JP',
  'NL',
  'PL',
  'SE',
  'US',
];
const POSTCODE = /\b(\d{3}-\d{4}|\d{4,5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)\b/;

export const countryName = (code, language = 'en') => new Intl.DisplayNames(language, { type: 'region' }).of(code);

function countryOf(words) {
  const name = words.toLowerCase().replace(/^the /, '');
  const namesOf = (code) => [code, countryName(code), countryName(code, 'de')].map((each) => each.toLowerCase());
  return { usa: 'US', uk: 'GB' }[name] ?? COUNTRIES.find((code) => namesOf(code).includes(name));
}

/** An address as on an envelope: the street, then town, region, postcode and country in any usual order. */
function fromLine(line) {
  const parts = line.split(/\s*[,\n]\s*/);
  const start = parts.findIndex((part) => /\d/.test(part));
  if (start < 0 || parts.length - start < 2) return {};
  const address = { street_address: parts[start] };
  const rest = parts.slice(start + 1).filter((part) => !/^please$/i.test(part));
  // "CA" before a postcode is California, so only the last part can be the country.
  if (countryOf(rest.at(-1) ?? '')) address.address_country = countryOf(rest.pop());
  for (const part of rest) {
    const [code] = POSTCODE.exec(part) ?? [];
    if (code) address.postal_code = code;
    const [, town, region] = /^(.*?)\s*(\b[A-Z]{2,3})?$/.exec(part.replace(POSTCODE, '').trim());
    if (town) address[address.address_locality ? 'address_region' : 'address_locality'] ??= town;
    if (region) address.address_region = region;
  }
  return address;
}

/** What a sentence says of the address. `asked` is the field, or the whole `address`, that a bare answer is about. */
export function addressIn(sentence, asked) {
  const address = {};
  for (const [field, label] of Object.entries(LABELS)) {
    const value = new RegExp(`\\b(?:${label})(?: is| should be|:)\\s+([^,;]+)`, 'i').exec(sentence)?.[1];
    if (value) address[field] = value.trim();
  }
  if (!Object.keys(address).length) {
    const lead = /\b(?:(?:ship|deliver|send)\w*\b.*? to|address(?: is| should be|:)|live at):?\s+(.+)/is.exec(sentence);
    if (lead || asked === 'address' || asked in LABELS) Object.assign(address, fromLine(lead?.[1] ?? sentence));
  }
  if (!Object.keys(address).length && asked in LABELS && sentence.split(' ').length <= 5) address[asked] = sentence;
  if (address.address_country) address.address_country = countryOf(address.address_country);
  return Object.fromEntries(Object.entries(address).filter(([, value]) => value));
}

export function lacking(address) {
  const hasRegions = ['US', 'CA', 'AU'].includes(address.address_country);
  return Object.keys(LABELS).filter((field) => !address[field] && (field !== 'address_region' || hasRegions));
}
