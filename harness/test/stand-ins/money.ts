/** Writes an amount of minor units as people of that locale do. For currencies on which Intl agrees with ISO 4217. */
export function written(amount, currency, locale) {
  const format = new Intl.NumberFormat(locale, { style: 'currency', currency });
  return format.format(amount / 10 ** format.resolvedOptions().maximumFractionDigits);
}
