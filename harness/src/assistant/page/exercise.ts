import { plainInputs, variedInputs } from '@seamline/protocols/webmcp/inputs';
import { createMemory, type Memory } from '@seamline/protocols/webmcp/known-values';
import { type Tool, toolValue } from '@seamline/protocols/webmcp/tool';
import { declaredSchema } from '../../checks/schemas/declared-schema.ts';
import { areRelated, sentWrites } from '../../checks/webmcp/reported.ts';
import { seemsToSucceed, successes } from '../../checks/webmcp/successes.ts';
import { answerTo } from '../../checks/webmcp/tools.ts';
import { writesIn } from '../../checks/webmcp/writes.ts';
import { type ToolCall, toolCalls, toolLists } from '../../core/trace/trace.ts';
import type { Parties, Traffic } from '../../testbed/parts.ts';
import { toolRefusal } from '../../testbed/target/permissions.ts';
import { mayApprove, type ToolRequest } from './call.ts';
import type { PageDriver } from './driver.ts';
import { duringOutage } from './outage.ts';

const MOST_TOOLS = 40;
const MOST_READERS = 3;
const MOST_INPUTS = { boundary: 4, invalid: 3 };

export interface Exercised {
  called: string[];
  /** The user has not permitted them. */
  withheld: string[];
  /** Past the limit, not on offer after a fresh load, or with a schema that no generated input meets. */
  skipped: string[];
  /** For each tool that was never seen to succeed, the call that had the best chance. */
  unproven: ToolCall[];
}

/** These only order the calls. */
const ADDS = /^(add|create)/i;
const REMOVES = /^(delete|remove|clear|empty|reset|cancel)/i;

/** Readers first, since their results hold the ids that the others take, and last what needs the others done. */
function rank({ name, hints, kind }: Tool): number {
  if (hints.readOnly) return 0;
  if (/(log|sign)_?out/i.test(name)) return 5;
  return hints.consequential ? 4 : REMOVES.test(name) ? 3 : kind === 'form' ? 2 : 1;
}

function memoryOf({ shop }: Parties): Memory {
  const { buyer, address, item, otherItem, query, discountCode } = shop;
  return createMemory({ ...buyer, ...address, query, q: query, code: discountCode }, [item, otherItem]);
}

/** Whether a call was turned down and did nothing, so that another input can safely be tried. */
function turnedDown(call: ToolCall): boolean {
  const { status = 'canceled', observed } = call.response ?? {};
  const wrote = writesIn(observed?.effects ?? [], call.request.url, 'likely').some(({ grade }) => grade !== 'unknown');
  return status !== 'canceled' && !seemsToSucceed(call) && !answerTo(call) && !wrote;
}

/** The call that shows best why a tool never succeeded. A question that the buyer could not read ends the attempts. */
function mostTelling(calls: readonly ToolCall[]): ToolCall | undefined {
  return (
    calls.find(({ request }) => request.confirm === 'approve') ??
    calls.find((call) => call.request.confirm === 'cancel' && !answerTo(call)) ??
    calls[0]
  );
}

/** Tries the tools that the trace has seen on offer, and those that turn up meanwhile, as far as the user permits. */
export async function exercise(driver: PageDriver, testbed: Parties & Traffic, only?: string): Promise<Exercised> {
  const { target, urls } = testbed;
  const { known, learn } = memoryOf(testbed);
  const outcome: Exercised = { called: [], withheld: [], skipped: [], unproven: [] };
  const met = new Set<string>();
  const callsOf = (name: string): ToolCall[] =>
    toolCalls(testbed.trace()).filter(({ operation }) => operation === name);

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

  /** Undefined if the tool is not on offer, or does not answer. */
  async function call(
    { name, hints }: Tool,
    url: string,
    wanted: Omit<ToolRequest, 'name'>,
  ): Promise<ToolCall | undefined> {
    const isIt = (one: Tool): boolean => one.name === name && Boolean(one.hints.readOnly) === Boolean(hints.readOnly);
    if (!(await driver.tools()).some(isIt) && !(await driver.open(url)).some(isIt)) return undefined;
    const earlier = callsOf(name).length;
    const result = await driver.call({ name, ...wanted }).catch(() => undefined);
    const calls = callsOf(name).slice(earlier);
    // Of two calls at once, either may be the one that succeeds.
    for (const one of calls) if (!one.deliberate && seemsToSucceed(one)) learn(name, toolValue(one.response?.output));
    const made = result && calls[0];
    // The trace has the failure. Whatever holds up this call must not hold up the next tool.
    if (!made || (result.status === 'canceled' && !answerTo(made))) return driver.open(url).then(() => undefined);
    return made;
  }

  /** Repeats the reads that may show what a tool does, as far as they are on offer here. */
  async function readAround(tool: Tool): Promise<void> {
    const offered = tool.hints.readOnly ? [] : await driver.tools();
    for (const reader of offered.filter((one) => one.hints.readOnly && areRelated(one, tool)).slice(0, MOST_READERS)) {
      const { request } = successOf(reader.name) ?? {};
      if (request) await call(reader, request.url, { input: Object(request.input) });
    }
  }

  /** Repeats a call that wrote to the shop, while no write gets there. */
  async function repeatInOutage(made: ToolCall | undefined): Promise<void> {
    if (made?.request.tool.kind !== 'script' || !seemsToSucceed(made) || sentWrites(made).length === 0) return;
    const { tool, url, input, confirm } = made.request;
    if (confirm === 'approve') await refill();
    await duringOutage(driver, () => call(tool, url, { input: Object(input), confirm, deliberate: true }));
  }

  /** With `again`, nothing more is tried unless a plain input is now accepted. */
  async function tryTool(tool: Tool, url: string, again = false): Promise<void> {
    const { name, hints, kind, inputSchema } = tool;
    const schema = await declaredSchema(inputSchema ?? {});
    if ('flaw' in schema) return;
    const confirm = hints.readOnly ? undefined : 'decline';
    const plain = plainInputs(inputSchema, known, schema.matches);
    let [input = {}] = plain;
    let first: ToolCall | undefined;
    const sent = new Set(callsOf(name).map(({ request }) => JSON.stringify(request.input)));
    const valid = plain.filter((one) => schema.judge(one).valid);
    await readAround(tool);
    for (input of valid.filter((one, index) => index === 0 || !sent.has(JSON.stringify(one)))) {
      first = await call(tool, url, { input, confirm });
      if (!first) return;
      if (!turnedDown(first)) break;
    }
    if (again && (!first || turnedDown(first))) return;
    // What one tool has added under an id, another may take out by it.
    if (first && !hints.readOnly && seemsToSucceed(first)) learn(name, input);

    if (first && seemsToSucceed(first)) await readAround(tool);
    if (!hints.readOnly && !hints.consequential) await repeatInOutage(first);

    const asks = first && answerTo(first);
    const varied = variedInputs(inputSchema, input, known, schema.matches);
    // Whatever acts without asking is not tried at its limits, where it might order 99 of something.
    const edges = hints.readOnly || (asks && kind === 'script') ? varied.filter((one) => schema.judge(one).valid) : [];
    const invalid = kind === 'form' ? [] : varied.filter((one) => schema.judge(one).error);
    const requests: Omit<ToolRequest, 'name'>[] = [
      ...(first && hints.readOnly ? [{ input }] : []),
      ...edges.slice(0, MOST_INPUTS.boundary).map((edge) => ({ input: edge, confirm }) as const),
      ...invalid.slice(0, MOST_INPUTS.invalid).map((wrong) => ({ input: wrong, confirm, deliberate: true }) as const),
    ];
    if (asks && kind === 'script') requests.push({ input, confirm: 'cancel' });
    for (const wanted of requests) if (!(await call(tool, url, wanted))) return;
    if (!first || !(asks || hints.consequential) || !mayApprove(testbed)) return;
    // A question that outlived its withdrawn call has been approved, and that may have emptied the cart.
    const answers =
      callsOf(name)
        .at(-1)
        ?.response?.observed?.effects.filter(({ kind }) => kind === 'question') ?? [];
    if (answers.length > 1) await refill();
    await repeatInOutage(await call(tool, url, { input, confirm: 'approve', twice: kind === 'script' }));
  }

  const successOf = (name: string): ToolCall | undefined => successes(testbed.trace()).get(name)?.[0];

  /** Adds again what was added before, to a cart or a list that may be empty by now. */
  async function refill(): Promise<ToolCall | undefined> {
    const adding = outcome.called.filter((name) => ADDS.test(name)).map(successOf);
    const { request } = adding.find((one) => one && !answerTo(one) && !one.request.tool.hints.consequential) ?? {};
    return request && call(request.tool, request.url, { input: Object(request.input), confirm: 'decline' });
  }

  const refusesAll = ({ name }: Tool): boolean => callsOf(name).every((one) => one.deliberate || turnedDown(one));
  const tried: { tool: Tool; url: string }[] = [];

  /** A tool may need what a later one has returned or done. */
  async function retryRefused(): Promise<void> {
    const refusing = tried.length > 1 ? tried.filter(({ tool }) => refusesAll(tool)) : [];
    for (const { tool, url } of refusing) {
      await tryTool(tool, url, true);
      if (!refusesAll(tool) || tool.hints.readOnly) continue;
      if (await refill()) await tryTool(tool, url, true);
    }
    if (refusing.some(({ tool }) => !refusesAll(tool))) await retryRefused();
  }

  if (!toolLists(testbed.trace()).at(-1)?.response?.page) await driver.open(urls.page, { observe: true });
  // A call may bring other tools, also when it is made again.
  while (untried().length > 0) {
    for (const { tool, url } of inTurn()) {
      met.add(tool.name);
      const withheld = target?.page && toolRefusal(tool, target.config.allow);
      // An order ends the checkout that other tools work on.
      if (!withheld && tool.hints.consequential) await retryRefused();
      if (!withheld && outcome.called.length < MOST_TOOLS) await tryTool(tool, url);
      const called = callsOf(tool.name).length > 0;
      outcome[withheld ? 'withheld' : called ? 'called' : 'skipped'].push(tool.name);
      if (called && !withheld) tried.push({ tool, url });
    }
    await retryRefused();
  }
  outcome.unproven = outcome.called.flatMap((name) => (successOf(name) ? [] : (mostTelling(callsOf(name)) ?? [])));
  return outcome;
}
