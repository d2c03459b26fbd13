import { objectAt, stringAt } from '@seamline/protocols/json';
import { reportsFailure, type Tool } from '@seamline/protocols/webmcp/tool';
import { openPageDriver, type PageDriver } from '../../assistant/page/driver.ts';
import { fillIn } from '../../core/variables.ts';
import type { DiscoverySettings } from '../../discovery/discover.ts';
import { toolRefusal } from '../../testbed/target/permissions.ts';
import { toolText } from '../../testbed/target/result-template.ts';
import type { Target } from '../../testbed/target/target.ts';
import { withTestbed } from '../../testbed/testbed.ts';
import { proposeInput, suggested } from './inputs.ts';
import { type Product, productsIn } from './products.ts';
import type { Added } from './results.ts';
import { mayOrder, type Role, toolsFor } from './roles.ts';

/** Searches that most shops answer with something. */
const QUERIES = ['', 'a', 'e', '*'];
const MOST_TRIES = 3;

/** What a page showed of itself, up to a filled cart. */
export interface Visit {
  tools: Tool[];
  product?: Product;
  /** A search that finds something. */
  query?: string;
  added?: Added;
  /** What each tool returned, by its name. */
  outputs: Map<string, unknown>;
  /** Tools that would have told more, had the user permitted them. */
  withheld: string[];
}

/** Searches, adds one product and looks at the cart, as far as that is permitted. The buyer declines every question. */
export async function lookAround(
  driver: Pick<PageDriver, 'tools' | 'call' | 'text'>,
  { config, shop }: Pick<Target, 'config' | 'shop'>,
): Promise<Visit> {
  const visit: Visit = { tools: await driver.tools(), outputs: new Map(), withheld: [] };

  async function call(role: Role, tool: Tool, given: object): Promise<unknown> {
    const { name } = tool;
    if (mayOrder(tool)) return undefined;
    if (toolRefusal(tool, config.allow)) return void visit.withheld.push(name);
    const { template } = proposeInput(role, tool.inputSchema);
    const input = objectAt(fillIn(template, { with: given }));
    const result = await driver.call({ name, input, confirm: 'decline' }).catch(() => undefined);
    const fresh = (await driver.tools()).filter((one) => !visit.tools.some((known) => known.name === one.name));
    visit.tools.push(...fresh);
    if (result?.status !== 'completed' || reportsFailure(result.output)) return undefined;
    visit.outputs.set(name, result.output);
    return result.output ?? '';
  }

  const adder = (): Tool | undefined => toolsFor('add_to_cart', visit.tools)[0];
  const parameter = (): ReturnType<typeof proposeInput>['item'] =>
    proposeInput('add_to_cart', adder()?.inputSchema).item;

  async function search(): Promise<Product[]> {
    const words = (await driver.text()).match(/\p{L}{4,}(?=.*\n*.*\d)/gu)?.slice(0, MOST_TRIES) ?? [];
    for (const tool of toolsFor('search_products', visit.tools).slice(0, MOST_TRIES)) {
      const takesQuery = JSON.stringify(proposeInput('search_products', tool.inputSchema).template).includes('with.');
      for (const query of takesQuery ? [config.shop.query ?? [], QUERIES, words].flat() : ['']) {
        const products = productsIn(await call('search_products', tool, { query }), parameter()?.name ?? 'id');
        if (products.length === 0) continue;
        visit.query = query;
        return products;
      }
    }
    return [];
  }

  const found = await search();
  const known = config.shop.item ?? (found.length === 0 ? shop.item : undefined);
  const listed = suggested(parameter()?.schema).map((id) => ({ id: String(id) }));
  const products = known ? [{ id: known }] : [...found, ...listed];
  [visit.product] = products;
  const tool = adder();
  if (!tool) return visit;
  for (const product of products.slice(0, MOST_TRIES)) {
    const item = /integer|number/.test(stringAt(parameter()?.schema, 'type') ?? '') ? Number(product.id) : product.id;
    const counts = JSON.stringify(proposeInput('add_to_cart', tool.inputSchema).template).includes('with.quantity');
    const quantity = counts ? 2 : 1;
    if ((await call('add_to_cart', tool, { item, quantity })) === undefined) continue;
    const [cart] = toolsFor('view_cart', visit.tools);
    if (cart) await call('view_cart', cart, {});
    const shown = [...[...visit.outputs.values()].map(toolText), await driver.text()].join('\n');
    return { ...visit, product, added: { id: product.id, quantity, shown } };
  }
  return visit;
}

export function visitPage(target: Target, { browser, timeoutMs, catalogue }: DiscoverySettings): Promise<Visit> {
  return withTestbed({ target, timeoutMs, catalogue, ports: {} }, async (testbed) => {
    const driver = await openPageDriver(testbed, browser);
    return lookAround(driver, target).finally(() => driver.close(false));
  });
}
