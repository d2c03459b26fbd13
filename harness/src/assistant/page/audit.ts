import { at, listAt, objectAt } from '@seamline/protocols/json';
import { moneyIn } from '@seamline/protocols/money/text';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import { keyOf, type Product } from '../../checks/readings/audit/claim.ts';
import { pagesRead, sectionsAbout } from '../../checks/readings/audit/page.ts';
import { SAMPLE_SIZE, sampleOf } from '../../checks/readings/audit/sample.ts';
import { toolClaims } from '../../checks/readings/audit/tools.ts';
import { declaredSchema } from '../../checks/schemas/declared-schema.ts';
import type { Traffic } from '../../testbed/parts.ts';
import { routeKind } from './crawl.ts';
import type { PageDriver } from './driver.ts';

const MOST_CALLS = 24;
const TAKES_ID = /(id|sku|item|product|variant|nummer|nr|code)$/i;
/** Such a tool has nothing to say of a product that is not being bought. */
const ABOUT_A_PURCHASE = /order|bestell|cart|basket|warenkorb|checkout|kasse|account|konto/i;
const PRODUCT_PATH = /\/(products?|produ[kci]t[eos]*|items?|artikel|p|dp)\/./i;

/** The parameter by which a tool is told of a product, if it has one. */
function parameterOf({ inputSchema }: Tool): string | undefined {
  const properties = objectAt(inputSchema, 'properties');
  const names = [...listAt(inputSchema, 'required').map(String), ...Object.keys(properties)];
  return names.find((name) => at(properties, name, 'type') === 'string' && !at(properties, name, 'enum'));
}

/** Asks a shop's page about the sample, through its read-only tools and on the products' own pages. */
export async function auditPage(driver: PageDriver, { trace }: Traffic, start: string): Promise<void> {
  const readers = (tools: Tool[]): Tool[] =>
    tools.filter(({ name, hints, frame }) => hints.readOnly && !frame && !ABOUT_A_PURCHASE.test(name));
  const atHome = readers(await driver.open(start, { observe: true }));
  const home = driver.url();
  await driver.read();
  const links = await driver.links();
  const visited = new Set([home]);
  let calls = 0;

  async function call({ name, inputSchema }: Tool, input: object): Promise<void> {
    const schema = await declaredSchema(inputSchema ?? {});
    if ('flaw' in schema || !schema.judge(input).valid || calls++ >= MOST_CALLS) return;
    const isOffered = readers(await driver.tools()).some((tool) => tool.name === name);
    if (!isOffered) await driver.open(home);
    // The trace has a failure, and whatever holds up this call must not hold up the next.
    await driver.call({ name, input }).catch(() => driver.open(home));
  }

  /** A URL of the shop's choosing is opened only on the shop's own origin. */
  async function visit(url: string | undefined): Promise<void> {
    if (!url || visited.has(url) || visited.size > SAMPLE_SIZE) return;
    if (URL.parse(url)?.origin !== new URL(home).origin) return;
    visited.add(url);
    const tools = await driver.open(url).catch(() => undefined);
    if (!tools) return;
    await driver.read();
    for (const tool of readers(tools)) if (!atHome.some(({ name }) => name === tool.name)) await call(tool, {});
  }

  /** A link counts only if following it can change nothing. */
  const harmless = (urls: readonly (string | undefined)[]): string[] =>
    urls.flatMap((url) => (url && routeKind(url, new URL('/', home).href) !== undefined ? url : []));

  function linkTo(product: Product): string | undefined {
    const titled = pagesRead(trace()).flatMap((page) => sectionsAbout(product, page).map(({ link }) => link));
    const isIts = (url: string): boolean => product.keys.includes(keyOf(url.split('/').findLast(Boolean)));
    return harmless([...titled, ...links.filter(isIts)])[0];
  }

  // Without a catalog, the sample comes from what the tools list, or else from the pages that look like a product's.
  for (const tool of atHome) {
    const name = parameterOf(tool);
    const words =
      name && !TAKES_ID.test(name) ? [...listAt(tool.inputSchema, 'properties', name, 'examples'), 'e'] : [];
    for (const input of [{}, ...words.slice(-2).map((word) => ({ [String(name)]: word }))])
      if (!name || sampleOf(trace()).length === 0) await call(tool, input);
  }
  if (sampleOf(trace()).length === 0) {
    const sections = pagesRead(trace()).flatMap(({ response }) => response?.content?.sections ?? []);
    const priced = sections.filter(({ text }) => moneyIn(text).length > 0).map(({ link }) => link);
    for (const url of harmless([...priced, ...links.filter((link) => PRODUCT_PATH.test(link))])) await visit(url);
  }

  const sample = sampleOf(trace());
  for (const tool of atHome) {
    const name = parameterOf(tool);
    const tellsOf = (product: Product): boolean =>
      toolClaims(trace(), product).some(({ speaker }) => speaker.endsWith(` ${tool.name}`));
    for (const [index, product] of sample.entries()) {
      // A tool that knew neither of the first two products is about something else.
      if (!name || (index === 2 && !sample.some(tellsOf))) break;
      if (!tellsOf(product)) await call(tool, { [name]: TAKES_ID.test(name) ? product.id : product.title });
    }
  }
  for (const product of sample) {
    const isHere = URL.parse(product.url ?? '')?.origin === new URL(home).origin;
    await visit(isHere ? product.url : linkTo(product));
  }
}
