import { isObject, type JsonObject, walk } from '@seamline/protocols/json';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { says } from '../../core/meanings.ts';
import { toolText } from '../../testbed/target/result-template.ts';

export interface Product {
  id: string;
  title?: string;
}

/** In a sentence: what follows "id" or "SKU", stands in brackets, or has the shape of an article number. */
const IDS = [
  /\b(?:id|sku)\b\W{1,3}([\w-]+)/gi,
  /\b([A-Z][A-Z\d]*(?:-[A-Z\d]+)+)\b/g,
  /[([]([a-z\d]+(?:[-_][a-z\d]+)+|[a-z]+\d+)[)\]]/gi,
];

function soldOut(product: JsonObject): boolean {
  return Object.entries(product).some(
    ([name, value]) => says(name, 'stock') && !/out/i.test(name) && (value === false || value === 0 || value === 1),
  );
}

function productIn(product: JsonObject, parameter: string): Product[] {
  const names = Object.keys(product).filter((name) => ['string', 'number'].includes(typeof product[name]));
  const title = names.find((name) => says(name, 'name'));
  const byTitle = says(parameter, 'name') && !says(parameter, 'id') ? title : undefined;
  const id = names.find((name) => name === parameter) ?? byTitle ?? names.find((name) => says(name, 'id'));
  return id && !soldOut(product) ? [{ id: String(product[id]), title: title && String(product[title]) }] : [];
}

/** What a tool's output lists that is in stock, by the id that `parameter` of another tool is likely to take. */
export function productsIn(output: unknown, parameter: string): Product[] {
  const listed: Product[] = [];
  walk(toolValue(output), (value, path) => {
    if (isObject(value) && typeof path.at(-1) === 'number') listed.push(...productIn(value, parameter));
  });
  if (listed.length > 0) return listed;
  const text = toolText(output);
  return IDS.flatMap((pattern) => [...text.matchAll(pattern)].map(([, id = '']) => ({ id })));
}
