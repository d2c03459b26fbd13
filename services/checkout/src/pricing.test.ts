import { totals } from '@seamline/protocols/ucp/model/totals';
import { totalsGap } from '@seamline/protocols/ucp/totals';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inCurrency } from './conversion.ts';
import { listingOf } from './inventory.ts';
import { price } from './pricing.ts';
import { TEA_SHOP } from './tea-shop.ts';

test('any basket has valid totals that add up, and costs no less than nothing', () => {
  const basket = fc.array(fc.record({ index: fc.nat(16), quantity: fc.integer({ min: 1, max: 9999 }) }), {
    maxLength: 6,
  });
  const codes = fc.array(
    fc.constantFrom('WELCOME10', 'teatime', 'FREESHIP', 'SUMMER25', 'SOLO20', 'BIGBASKET', 'NOPE'),
  );
  const entitled = fc.record({ codes, claims: fc.subarray(TEA_SHOP.benefits.map(({ claim }) => claim)) });
  const charges = fc.record({ shipping: fc.nat(2000), taxRate: fc.nat(2700) }, { requiredKeys: [] });
  const property = fc.property(
    fc.constantFrom('USD', 'EUR', 'HUF', 'JPY', 'KWD', 'IQD', 'CHF', 'ISK', 'CLF'),
    basket,
    entitled,
    charges,
    (currency, wanted, given, charged) => {
      const shop = inCurrency(TEA_SHOP, currency);
      const items = [...listingOf(shop).items.values()];
      const priced = price(
        shop,
        wanted.map(({ index, quantity }, id) => ({ id: `li_${id}`, item: items[index], quantity })),
        given,
        charged,
      );
      expect(totals.safeParse(priced.totals).error).toBeUndefined();
      expect(totalsGap(priced)).toBeUndefined();
      expect(priced.totals.at(-1).amount).toBeGreaterThanOrEqual(0);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
