import { formatMoney } from '@seamline/protocols/money/currency';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { type Claim, type Price, type Product, SOURCES } from './claim.ts';
import { pageClaims, pagesRead } from './page.ts';
import { sampleOf } from './sample.ts';
import { schemaOrgClaims } from './schema-org.ts';
import { mayBeGross } from './tax.ts';
import { toolClaims } from './tools.ts';
import { auditCalls, ucpClaims } from './ucp.ts';

/** One source's word on a price or on availability, held against the source that counts. */
export interface Reading {
  claim: Claim;
  /** As a person reads it, such as "€16.90" or "sold out". */
  shown: string;
  place: Price['place'];
  status: 'basis' | 'agrees' | 'differs' | 'unsure';
  doubt?: string;
}

export interface Comparison {
  product: Product;
  /** Each begins with its basis, or is empty. */
  price: Reading[];
  availability: Reading[];
}

const sureOf = ({ prices }: Claim): Price[] => prices.filter(({ sure }) => sure);

function sameCurrency(one: Price, other: Price): boolean {
  const unstated = one.currencies.length === 0 || other.currencies.length === 0;
  return unstated || one.currencies.some((code) => other.currencies.includes(code));
}

const sameFigure = (one: Price, other: Price): boolean => one.amounts.some((amount) => other.amounts.includes(amount));
const equal = (one: Price, other: Price): boolean => sameCurrency(one, other) && sameFigure(one, other);

/** Of a price's readings, the nearest to an amount. */
function nearest({ amounts }: Price, near: number): number {
  const distance = (amount: number): number => Math.abs(Math.log(amount / near));
  return amounts.reduce((best, one) => (distance(one) < distance(best) ? one : best));
}

function written(price: Price, near: number, currency = ''): string {
  const code = price.currencies.length === 0 || price.currencies.includes(currency) ? currency : price.currencies[0];
  return code ? formatMoney(nearest(price, near), code) : (nearest(price, near) / 100).toFixed(2);
}

/** Why two prices that are not equal may both be right. */
function doubtAbout(price: Price, claim: Claim, basis: Price, product: Product, all: Claim[]): string | undefined {
  const [charged = 0] = basis.amounts;
  const [amount, currency] = [nearest(price, charged), product.currency ?? basis.currencies[0]];
  if (!price.sure) return 'no amount there is plainly its price';
  if (!sameCurrency(price, basis)) {
    // The same figure under another code is a slip, if the page itself shows that it is in the buyer's market.
    const isAtHome = all.some((one) => one.source === 'page' && one.prices.some((shown) => equal(shown, basis)));
    return sameFigure(price, basis) && isAtHome ? undefined : "it may be another market's price";
  }
  const [low = 0, high = -1] = product.range ?? [];
  if (!claim.exact && low <= amount && amount <= high) return 'it may be the price of another variant';
  if (claim.net ? mayBeGross(charged, amount, currency) : mayBeGross(amount, charged, currency))
    return 'one of the two may include tax that the other leaves out';
  const isSplit = amount === charged * 100 || amount === charged - (charged % 100);
  return claim.source === 'page' && isSplit ? 'its decimals may be set apart' : undefined;
}

function priceReadings(product: Product, claims: Claim[]): Reading[] {
  const base = claims.find((claim) => claim.exact && sureOf(claim).length > 0);
  const [basis] = base ? sureOf(base) : [];
  if (!base || !basis) return [];
  const [near = 0] = basis.amounts;
  const reading = (claim: Claim, price: Price, status: Reading['status'], doubt?: string): Reading => {
    const shown = written(price, near, product.currency ?? basis.currencies[0]);
    return { claim, shown, place: price.place, status, doubt };
  };
  const others = claims.flatMap((claim) => {
    if (claim.source === base.source) return [];
    const agreeing = claim.prices.find((price) => base.prices.some((one) => equal(price, one)));
    if (agreeing) return reading(claim, agreeing, 'agrees');
    const price = sureOf(claim)[0] ?? claim.prices.find(({ currencies }) => currencies.length > 0);
    if (!price) return [];
    const doubt = doubtAbout(price, claim, basis, product, claims);
    return reading(claim, price, doubt ? 'unsure' : 'differs', doubt);
  });
  return [reading(base, basis, 'basis'), ...others];
}

function availabilityReadings(claims: Claim[]): Reading[] {
  const stated = claims.flatMap((claim) => (claim.stock ? { claim, ...claim.stock } : []));
  const basis = stated.find(({ claim, sure }) => claim.exact && sure);
  if (!basis) return [];
  return [basis, ...stated.filter(({ claim }) => claim.source !== basis.claim.source)].flatMap(
    ({ claim, available, sure, place }): Reading[] => {
      const said = { claim, place, shown: available ? 'in stock' : 'sold out' };
      if (available === basis.available) return [{ ...said, status: claim === basis.claim ? 'basis' : 'agrees' }];
      // What names only the product may be about another of its variants.
      return sure && claim.exact ? [{ ...said, status: 'differs' }] : [];
    },
  );
}

/** A doubt is dropped where its source agrees elsewhere. So is a difference where one list has the title twice. */
function settled(readings: Reading[]): Reading[] {
  return readings.filter(({ claim: { source }, status, place }) => {
    const agreeing = readings.filter((one) => one.status === 'agrees' && one.claim.source === source);
    if (status === 'unsure') return agreeing.length === 0;
    return (
      status !== 'differs' || source === 'schema.org' || !agreeing.some((one) => one.place.exchange === place.exchange)
    );
  });
}

/**
 * A tool's member that holds the price of two products is its price, whatever it is called. Where it has held one in minor
 * units, that reading comes first.
 */
function withLearntMembers(all: Claim[][]): Claim[][] {
  const inMinorUnits = new Set<string | undefined>();
  const agreeing = all.flatMap((claims) => {
    const known = claims.filter(({ source }) => source !== 'tools').flatMap(sureOf);
    const prices = claims.flatMap(({ prices }) => prices).filter((price) => known.some((one) => equal(price, one)));
    for (const {
      member,
      amounts: [, minor = -1],
    } of prices)
      if (known.some(({ amounts }) => amounts.includes(minor))) inMinorUnits.add(member);
    return [...new Set(prices.flatMap(({ member }) => member ?? []))];
  });
  const learn = (price: Price): Price => ({
    ...price,
    sure: price.sure || agreeing.filter((one) => one === price.member).length > 1,
    amounts: inMinorUnits.has(price.member) ? price.amounts.toReversed() : price.amounts,
  });
  return all.map((claims) => claims.map((claim) => ({ ...claim, prices: claim.prices.map(learn) })));
}

export const isAudit = (trace: Trace): boolean => pagesRead(trace).length + auditCalls(trace).length > 0;

/** For each product of an audit's sample, what each source says of it. Empty for any other traffic. */
export const comparisons = view((trace: Trace): Comparison[] => {
  if (!isAudit(trace)) return [];
  const sample = sampleOf(trace);
  const claims = withLearntMembers(
    sample.map((product) =>
      [ucpClaims, pageClaims, schemaOrgClaims, toolClaims]
        .flatMap((read) => read(trace, product))
        .map((claim) => (trace.prices === 'net' ? { ...claim, net: true } : claim))
        .sort((a, b) => SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source)),
    ),
  );
  return sample.map((product, index) => ({
    product,
    price: settled(priceReadings(product, claims[index] ?? [])),
    availability: settled(availabilityReadings(claims[index] ?? [])),
  }));
});
