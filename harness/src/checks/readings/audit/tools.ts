import { at, isObject, type JsonObject, parseJson, walk } from '@seamline/protocols/json';
import { moneyIn } from '@seamline/protocols/money/text';
import { holdsFailure, toolValue } from '@seamline/protocols/webmcp/tool';
import { locate, type Place } from '../../../core/trace/message.ts';
import { type ToolCall, type Trace, toolCalls, view } from '../../../core/trace/trace.ts';
import { type Claim, keyOf, keysOf, naming, type Product } from './claim.ts';
import { currencyIn, ID, identifiersIn, named, pricesIn, stockIn, TITLE } from './members.ts';
import { readLines } from './words.ts';

interface Answer {
  call: ToolCall;
  place: Place;
  objects: JsonObject[];
  /** The lines and list items of an answer in words. */
  lines: string[];
}

const answers = view((trace: Trace): Answer[] =>
  toolCalls(trace).flatMap((call) => {
    const output = call.response?.output;
    if (!call.request.tool.hints.readOnly || holdsFailure(output)) return [];
    const answer: Answer = { call, place: locate(call, 'response'), objects: [], lines: [] };
    function visit(value: unknown, path: readonly PropertyKey[]): void {
      if (isObject(value)) answer.objects.push(value);
      if (typeof value !== 'string' || (path.length > 0 && path.at(-1) !== 'text')) return;
      const wrapped = parseJson(value);
      if (typeof wrapped === 'object') walk(wrapped, visit);
      else answer.lines.push(...value.slice(0, 20_000).split(/\n|;\s/));
    }
    walk(toolValue(output), visit);
    return answer;
  }),
);

/** The products that the tools list, for a shop without a catalog. */
export function toolProducts(trace: Trace): Product[] {
  return answers(trace).flatMap((answer) =>
    answer.objects.flatMap((object) => {
      const [[title], ids] = [named(object, TITLE), named(object, ID)];
      const prices = pricesIn(object, answer.place, undefined).filter(({ sure }) => sure);
      if (typeof title !== 'string' || prices.length === 0) return [];
      const [link] = named(object, /^(url|link|href)$/i);
      const url = typeof link === 'string' ? URL.parse(link, answer.call.request.url)?.href : undefined;
      const [id, currency] = [ids[0]?.toString(), currencyIn(object)];
      const product = { title, id, url, currency, keys: keysOf(ids), names: keysOf([title]) };
      return Array.isArray(at(object, 'variants')) ? { ...product, range: [0, Number.POSITIVE_INFINITY] } : product;
    }),
  );
}

/** What follows each mention of a key in words, with the "Label: value" lines below it. */
function mentions(lines: readonly string[], keys: readonly string[]): string[][] {
  return lines.flatMap((line, index) =>
    keys.flatMap((key) => {
      const words = key.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll(' ', '\\s+');
      // A word before a title may be part of a longer one.
      const start = /\d/.test(key) && !key.includes(' ') ? '(?<![\\p{L}\\d-])' : '(?<![\\p{L}\\d-]|\\p{L} )';
      const found = new RegExp(`${start}${words}(?![\\p{L}\\d-])`, 'iu').exec(line);
      if (!found) return [];
      const rest = line.slice(found.index + found[0].length);
      const below = moneyIn(rest).length > 0 ? [] : lines.slice(index + 1, index + 6);
      const end = below.findIndex((one) => !/^\W*\p{L}+:/u.test(one) || TITLE.test(one.replace(/^\W*|:.*/g, '')));
      return [[rest, ...(end < 0 ? below : below.slice(0, end))]];
    }),
  );
}

function inWords({ lines, place }: Answer, product: Product): Omit<Claim, 'source' | 'speaker'>[] {
  const byKey = mentions(lines, product.keys);
  const exact = byKey.length > 0 || !product.range;
  // Anything more between a title and an amount may make it the title of another product.
  const linked = /^[^\p{L}\d]*(?:(?:for|für|zu|à|at|is|costs|kostet|price|preis|prix|precio)[^\p{L}\d]*)?$/iu;
  const leads = (words: string): boolean =>
    linked.test(product.names.reduce((rest, name) => rest.replace(name, ''), keyOf(words)));
  return (byKey.length > 0 ? byKey : mentions(lines, product.names)).map((about) => {
    const { prices, stock, net } = readLines(about, product, place, leads);
    const sure = prices.some((one) => one.sure);
    return { exact, prices, net, stock: stock && { ...stock, sure } };
  });
}

/** What the page's read-only tools say, in members of any name or in words. */
export function toolClaims(trace: Trace, product: Product): Claim[] {
  return answers(trace).flatMap((answer) => {
    const { found, exact } = naming(product, answer.objects, identifiersIn);
    const inMembers = found
      .map((object) => ({
        exact,
        prices: pricesIn(object, answer.place, product.currency),
        stock: stockIn(object, answer.place),
      }))
      .filter(({ prices, stock }) => prices.length > 0 || stock);
    const said = inMembers.length > 0 ? inMembers : inWords(answer, product);
    return said.map((one): Claim => ({ source: 'tools', speaker: `the tool ${answer.call.operation}`, ...one }));
  });
}
