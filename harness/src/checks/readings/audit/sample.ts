import type { Trace } from '../../../core/trace/trace.ts';
import type { Product } from './claim.ts';
import { schemaOrgProducts } from './schema-org.ts';
import { toolProducts } from './tools.ts';
import { catalogProducts } from './ucp.ts';

export const SAMPLE_SIZE = 8;

const shares = (one: readonly string[], other: readonly string[]): boolean => one.some((key) => other.includes(key));

/** A title that two products have names neither. */
function withOwnNames(products: readonly Product[]): Product[] {
  return products.map((product) => ({
    ...product,
    names: product.names.filter((name) => !products.some((one) => one !== product && one.names.includes(name))),
  }));
}

function distinct(products: readonly Product[], isSame: (one: Product, other: Product) => boolean): Product[] {
  return products.filter((product, index) => products.findIndex((one) => isSame(one, product)) >= index);
}

/** The products that are compared: the catalog's first, with one that is sold out, or else the first that the page names. */
export function sampleOf(trace: Trace): Product[] {
  const listed = withOwnNames(distinct(catalogProducts(trace).slice(0, 200), (one, other) => one.id === other.id));
  const soldOut = listed.find((product) => product.soldOut);
  const others = listed.filter((product) => product !== soldOut).slice(0, SAMPLE_SIZE - (soldOut ? 1 : 0));
  if (listed.length > 0) return listed.filter((product) => product === soldOut || others.includes(product));
  const offered = toolProducts(trace);
  const named = (offered.length > 0 ? offered : schemaOrgProducts(trace)).slice(0, 200);
  const isSame = (one: Product, other: Product): boolean =>
    one === other ||
    shares(one.keys, other.keys) ||
    (shares(one.names, other.names) && (one.keys.length === 0 || other.keys.length === 0));
  return withOwnNames(distinct(named, isSame)).slice(0, SAMPLE_SIZE);
}
