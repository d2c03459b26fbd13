import { type JsonPath, parseJson, walk } from '../json.ts';

/** Values that may suit a parameter: those that went under its name, and other ids if it takes one. */
export type Known = (name: string) => { named: unknown[]; ids: unknown[] };

export interface Memory {
  known: Known;
  /** Takes note of what a tool returned or accepted. */
  learn(tool: string, value: unknown): void;
}

const MOST_A_NAME = 20;
const LONGEST_TEXT = 20_000;
const TAKES_ID = /(id|item|sku|product|variant|slug|handle|ref|artikel|nummer|nr|number)s?$/;
const IS_ID = /(id|sku|slug|handle|nummer|nr)$/;
/** As in `ID: 17` and `sku=mug-blue`. */
const LABELLED =
  /(?<![\p{L}_])([\p{L}_]{1,30})\.?(?:\s?[:=#]\s?|(?<=\b(?:id|sku|nr\.?)) )["'`]?([a-z\d][\w-]{0,63})/giu;
/** A word in brackets or after "#", or one that prose has no use for, such as `mug-blue` or `A17`. */
const ID_LIKE =
  /(?<=[[(`])[\w-]{1,64}(?=[\])`])|(?<=#)[\w-]{1,64}|(?<![\p{L}\d_-])(?:[A-Za-z\d]{1,32}(?:[-_][A-Za-z\d]{1,32}){1,6}|[A-Za-z]{1,8}\d\w{0,32})(?![\p{L}\d_-])/gu;

function plain(name: PropertyKey = ''): string {
  return String(name)
    .toLowerCase()
    .replace(/[^\p{L}]/gu, '');
}

const singular = (name?: PropertyKey): string => plain(name).replace(/s$/, '');

/** The JSON that a text is, or holds between words. */
function jsonIn(text: string): unknown {
  const end = Math.max(text.lastIndexOf('}'), text.lastIndexOf(']'));
  const parsed = parseJson(text.slice(text.search(/[{[]/), end + 1));
  return typeof parsed === 'object' ? parsed : undefined;
}

/** Each value with a name that it may go under. The name of an id of unknown kind is empty. */
function valuesIn(root: unknown, subjects: readonly string[]): [string, unknown][] {
  const found: [string, unknown][] = [];
  function note(path: JsonPath, value: unknown): void {
    const [name, owner] = path.filter((key) => typeof key === 'string').reverse();
    const owners = [singular(owner), ...subjects];
    const names = plain(name) === 'id' ? owners.flatMap((one) => [`${one}id`, one]) : [singular(owner) + plain(name)];
    for (const key of [plain(name), ...names].filter(Boolean)) found.push([key, value]);
    if (IS_ID.test(plain(name))) found.push(['', value]);
  }
  walk(root, (value, path) => {
    if (typeof value === 'number' && IS_ID.test(plain(path.at(-1)))) note(path, value);
    if (typeof value !== 'string' || value === '') return;
    const wrapped = jsonIn(value);
    if (wrapped) found.push(...valuesIn(wrapped, subjects).slice(0, 1000));
    else if (value.length <= 200) note(path, value);
    if (wrapped || !/\s/.test(value) || (path.length > 0 && !/^(text|message)$/.test(String(path.at(-1))))) return;
    const text = value.slice(0, LONGEST_TEXT);
    for (const [, label = '', id] of text.matchAll(LABELLED)) if (IS_ID.test(plain(label))) note([label], id);
    for (const id of text.match(ID_LIKE) ?? []) found.push(['', id]);
  });
  return found;
}

/** `given` holds values by name, which go before any that are learnt. `items` are ids from a catalog. */
export function createMemory(given: Record<string, unknown>, items: readonly unknown[]): Memory {
  const configured = new Map(Object.entries(given).map(([name, value]) => [plain(name), value]));
  const learnt = new Map<string, unknown[]>();
  const distinct = (values: unknown[]): unknown[] =>
    [...new Set(values)].filter((value) => value !== undefined).slice(0, MOST_A_NAME);
  return {
    known(name) {
      const key = plain(name);
      const isItem = /^(item|product|variant|sku)(id)?s?$/.test(key);
      // `option` may take one of the `shipping_options`.
      const alike = [...learnt].flatMap(([one, values]) => (key.length > 4 && one.endsWith(key) ? values : []));
      const named = [
        configured.get(key),
        ...(isItem ? items : []),
        ...(learnt.get(key) ?? learnt.get(singular(key)) ?? []),
      ];
      return {
        named: distinct([...named, ...alike]),
        ids: TAKES_ID.test(key) ? distinct([...(learnt.get('') ?? []), ...items]) : [],
      };
    },
    learn(tool, value) {
      const fresh = new Map<string, unknown[]>();
      const subjects = tool.split(/[_.-]|(?=[A-Z])/).map(singular);
      for (const [name, one] of valuesIn(value, subjects)) fresh.set(name, distinct([...(fresh.get(name) ?? []), one]));
      // What has a name is best when it is new. Of other ids the first are, which come from the tools that list.
      for (const [name, values] of fresh) {
        const older = learnt.get(name) ?? [];
        learnt.set(name, distinct(name === '' || name === 'id' ? [...older, ...values] : [...values, ...older]));
      }
    },
  };
}
