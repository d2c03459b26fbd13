import { codes } from 'currency-codes';

/** How people write a currency at home, where `Intl` does not know it in English. */
const LOCAL: Record<string, string[]> = {
  EUR: ['Euro', 'euro', 'Euros', 'euros'],
  USD: ['US$', 'dollar', 'dollars'],
  JPY: ['円', '￥', 'yen'],
  CNY: ['元', '￥', 'RMB'],
  KRW: ['원'],
  CHF: ['Fr.'],
  RUB: ['руб'],
  UAH: ['грн'],
  TRY: ['TL'],
  INR: ['Rs', 'Rs.'],
  LKR: ['Rs.'],
  PKR: ['Rs.'],
  // After "kr", a point may also end the sentence.
  DKK: ['kr.', 'kroner'],
  ISK: ['kr.'],
  NOK: ['kr.', 'kroner'],
  SEK: ['kr.', 'kronor'],
  SGD: ['S$'],
};

function symbolOf(currency: string, currencyDisplay: 'symbol' | 'narrowSymbol'): string {
  const parts = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay }).formatToParts(0);
  return parts.find(({ type }) => type === 'currency')?.value ?? currency;
}

let symbols: Map<string, string[]> | undefined;

/** Each code, sign and word for a currency, with the currencies that it may mean. The most usual one comes first. */
export function currencySymbols(): ReadonlyMap<string, string[]> {
  if (symbols) return symbols;
  symbols = new Map();
  const spellings: ((code: string) => string[])[] = [
    (code) => [code, symbolOf(code, 'symbol')],
    (code) => LOCAL[code] ?? [],
    (code) => [symbolOf(code, 'narrowSymbol')],
  ];
  // One letter after a number is more often a size or a unit.
  for (const spell of spellings)
    for (const code of codes())
      for (const symbol of spell(code))
        if (!/^[a-z]$/i.test(symbol)) symbols.set(symbol, [...new Set([...(symbols.get(symbol) ?? []), code])]);
  return symbols;
}
