/** The usual rates of VAT where a currency is at home, in percent. They only ever turn a failure into a doubt. */
const RATES: Record<string, number[]> = {
  EUR: [5.5, 7, 9, 10, 17, 18, 19, 20, 21, 22, 23, 24, 25, 25.5],
  GBP: [5, 20],
  CHF: [2.6, 8.1],
  PLN: [5, 8, 23],
  CZK: [12, 21],
  HUF: [5, 18, 27],
  SEK: [6, 12, 25],
  DKK: [25],
  NOK: [15, 25],
  JPY: [8, 10],
  AUD: [10],
  NZD: [15],
};

/** Whether one amount may be the other with tax, rounded either way. */
export function mayBeGross(gross: number, net: number, currency = ''): boolean {
  return (RATES[currency] ?? []).some((rate) => Math.abs(net * (1 + rate / 100) - gross) <= 1.2);
}
