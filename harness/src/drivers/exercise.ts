import { walk } from '@seamline/protocols/json';
import { inputsFor, type Known } from '@seamline/protocols/webmcp/inputs';
import { reportsFailure, type Tool, toolValue } from '@seamline/protocols/webmcp/tool';
import { declaredSchema } from '../checks/declared-schema.ts';
import { toolRefusal } from '../target/permissions.ts';
import type { Testbed } from '../testbed/testbed.ts';
import { type ToolResult, toolLists } from '../trace/trace.ts';
import { mayApprove, type ToolErrand } from './page-call.ts';
import type { PageDriver } from './page-driver.ts';

const MOST_TOOLS = 40;
const MOST_INPUTS = { boundary: 4, invalid: 3 };

export interface Exercised {
  called: string[];
  /** The user has not permitted them. */
  withheld: string[];
  /** Past the limit, not on offer after a fresh load, or with a schema that no generated input meets. */
  skipped: string[];
}

/** Readers first, since their results hold the ids that the others take, and last what needs the others done. */
function rank({ hints, kind }: Tool): number {
  return hints.readOnly ? 0 : hints.consequential ? 3 : kind === 'form' ? 2 : 1;
}

/** Values by a parameter's name: from the config's shop, or else from what the page's tools have returned. */
function memoryOf({ shop }: Testbed): { known: Known; learn(output: unknown): void } {
  const plain = (name: PropertyKey = ''): string =>
    String(name)
      .toLowerCase()
      .replace(/[^a-z]/g, '');
  const { buyer, address, item, query } = shop;
  const configured = { ...buyer, ...address, item, sku: item, query, q: query, code: shop.discountCode };
  const values = new Map<string, unknown>(Object.entries(configured).map(([name, value]) => [plain(name), value]));
  return {
    known: (name) => values.get(plain(name)) ?? (/(id|item|sku)$/.test(plain(name)) ? values.get('id') : undefined),
    learn: (output) =>
      walk(toolValue(output), (value, path) => {
        const [name, owner] = path.filter((key) => typeof key === 'string').reverse();
        if (typeof value !== 'string' || value === '' || value.length > 200) return;
        const owned = plain(owner).replace(/s$/, '');
        for (const key of [plain(name), owned + plain(name), ...(name === 'id' ? [owned] : [])])
          if (!values.get(key)) values.set(key, value);
      }),
  };
}

/** Tries the tools that the trace has seen on offer, and those that turn up meanwhile, as far as the user permits. */
export async function exercise(driver: PageDriver, testbed: Testbed, only?: string): Promise<Exercised> {
  const { target, urls } = testbed;
  const { known, learn } = memoryOf(testbed);
  const outcome: Exercised = { called: [], withheld: [], skipped: [] };
  const met = new Set<string>();

  /** The tools left to try, first with where each was last on offer. A tool of another origin's frame is not the page's. */
  function untried(): { tool: Tool; url: string }[] {
    return toolLists(testbed.trace())
      .toReversed()
      .flatMap(({ request: { url }, response }) => (response?.tools ?? []).map((tool) => ({ tool, url })))
      .filter(({ tool }) => !met.has(tool.name) && (only ?? tool.name) === tool.name)
      .filter(({ tool: { frame }, url }) => !frame?.startsWith('http') || new URL(frame).origin === new URL(url).origin)
      .sort((a, b) => rank(a.tool) - rank(b.tool));
  }

  /** Whatever happens on the page may bring other tools. */
  function* inTurn(): Iterable<{ tool: Tool; url: string }> {
    const { exchanges } = testbed.tap;
    for (let queue = untried(); queue.length > 0; queue = untried()) {
      const latest = exchanges.at(-1);
      for (const due of queue) if (exchanges.at(-1) === latest && !met.has(due.tool.name)) yield due;
    }
  }

  async function tryTool(tool: Tool, url: string): Promise<boolean> {
    const { name, hints, kind, inputSchema } = tool;
    let [called, stuck] = [false, false];
    async function call(errand: Omit<ToolErrand, 'name'>): Promise<ToolResult | undefined> {
      const isIt = (one: Tool): boolean => one.name === name && Boolean(one.hints.readOnly) === Boolean(hints.readOnly);
      stuck ||= !(await driver.tools()).some(isIt) && !(await driver.open(url)).some(isIt);
      if (stuck) return undefined;
      called = true;
      const result = await driver.call({ name, ...errand }).catch(() => undefined);
      // The trace has the failure. Whatever holds up this call must not hold up the next tool.
      stuck = !result;
      if (stuck) await driver.open(url);
      else if (!reportsFailure(result?.output)) learn(result?.output);
      return result;
    }

    const schema = await declaredSchema(inputSchema ?? {});
    if ('flaw' in schema) return false;
    const inputs = inputsFor(inputSchema, known);
    const [input, ...edges] = inputs.filter((one) => schema.judge(one).valid);
    const invalid = kind === 'form' ? [] : inputs.filter((one) => schema.judge(one).error);
    const confirm = hints.readOnly ? undefined : 'decline';

    const first = input && (await call({ input, confirm }));
    const asks = first?.observed?.effects.some((effect) => effect.kind === 'question');
    if (input && hints.readOnly) await call({ input });
    // Whatever acts without asking is not tried at its limits, where it might order 99 of something.
    const bold = hints.readOnly || (asks && kind === 'script');
    for (const edge of bold ? edges.slice(0, MOST_INPUTS.boundary) : []) await call({ input: edge, confirm });
    for (const wrong of invalid.slice(0, MOST_INPUTS.invalid)) await call({ input: wrong, confirm, deliberate: true });
    if (input && asks && kind === 'script') await call({ input, confirm: 'cancel' });
    if (input && (asks || hints.consequential) && mayApprove(testbed))
      await call({ input, confirm: 'approve', twice: kind === 'script' });
    return called;
  }

  if (!toolLists(testbed.trace()).at(-1)?.response?.page) await driver.open(urls.page, { observe: true });
  for (const { tool, url } of inTurn()) {
    met.add(tool.name);
    if (target?.page && toolRefusal(tool, target.config.allow)) outcome.withheld.push(tool.name);
    else if (outcome.called.length < MOST_TOOLS && (await tryTool(tool, url))) outcome.called.push(tool.name);
    else outcome.skipped.push(tool.name);
  }
  return outcome;
}
