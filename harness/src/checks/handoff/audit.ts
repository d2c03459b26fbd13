import { type Check, fail, OWN_RULE, PASS, quoted, untested, type Verdict } from '../../core/check/check.ts';
import { senderOf } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { comparisons, isAudit, type Reading } from '../readings/audit/compare.ts';

const AUDIT = 'conformance/handoff/audit';

function sentence(title: string, { claim, shown }: Reading, basis: Reading, fact: string): string {
  const charges = basis.claim.source === 'checkout' && fact === 'price';
  const other = charges ? 'UCP charges' : `${basis.claim.speaker} says`;
  return `For ${quoted(title)}, ${claim.speaker} says ${shown}, and ${other} ${basis.shown}.`;
}

function* judge(trace: Trace, fact: 'price' | 'availability'): Iterable<Verdict> {
  if (!isAudit(trace)) return;
  let compared = false;
  for (const { product, [fact]: readings } of comparisons(trace)) {
    const [basis, ...others] = readings;
    if (!basis) continue;
    const catalog = others.find(({ claim, status }) => claim.source === 'catalog' && status === 'differs');
    for (const reading of others) {
      compared = true;
      const message = sentence(product.title, reading, basis, fact);
      if (reading.status === 'agrees') yield PASS;
      else if (reading.doubt) yield untested(`${message} That is left open, since ${reading.doubt}.`);
      else {
        // Where the catalog says the same, the difference arose within the business.
        const faulty = catalog?.shown === reading.shown ? basis : reading;
        const { place } = faulty;
        // The last of a finding's facts is the faulty one.
        const facts = [...readings.filter((one) => one !== faulty), faulty].map((one) => ({
          party: senderOf(one.place),
          value: `${one.shown}, says ${one.claim.speaker}`,
        }));
        const distinct = [...new Map(facts.toReversed().map((row) => [row.value, row])).values()].reverse();
        yield fail(place, message, { cause: `${senderOf(place)} ${product.id ?? product.title}`, facts: distinct });
      }
    }
  }
  if (!compared)
    yield untested(
      `No product's ${fact} could be compared. That takes two of these sources: the page, its schema.org data, its read-only tools, the UCP catalog and a checkout.`,
    );
}

export const shownPriceCharged: Check = {
  id: 'handoff/shown-price-charged',
  level: 'error',
  rule: 'A product has one price: on its page, in its schema.org data, in the read-only tools and in a new checkout.',
  source: OWN_RULE,
  advice:
    'Take every price from one place, and clear caches when it changes. From outside, either end may be the stale one.',
  secondary: true,
  judge: (trace) => judge(trace, 'price'),
  faults: [
    {
      id: 'tool-shows-old-price',
      summary: "The page's search gives a price from before a rise.",
      culprit: 'page',
      scenario: AUDIT,
      rules: [
        {
          on: { to: 'page', operation: 'search_products' },
          response: [{ remove: '$..display' }, { raise: "$..variants[?@.id=='mug-blue'].price.amount", by: -200 }],
        },
      ],
    },
  ],
};

export const shownAvailabilityHolds: Check = {
  id: 'handoff/shown-availability-holds',
  level: 'error',
  rule: 'The page, its schema.org data, the read-only tools and UCP agree on whether a product can be bought.',
  source: OWN_RULE,
  advice: 'Take availability from the stock that the checkout uses. From outside, either end may be the stale one.',
  secondary: true,
  judge: (trace) => judge(trace, 'availability'),
  faults: [
    {
      id: 'tool-offers-sold-out',
      summary: "The page's search offers what is sold out.",
      culprit: 'page',
      scenario: AUDIT,
      rules: [{ on: { to: 'page', operation: 'search_products' }, response: [{ set: '$..available', to: true }] }],
    },
  ],
};
