import { extname } from 'node:path';
import { at, isObject } from '@seamline/protocols/json';
import Papa from 'papaparse';
import { UsageError } from '../../core/errors.ts';
import { readJsonFile, readUserFile, shownPath } from '../../core/files/user-file.ts';
import { columnsIn, REQUIRED_COLUMNS } from './row.ts';
import { amendmentsFor } from './shop-exports.ts';

const LIMIT_BYTES = 32 * 1024 * 1024;
const SEPARATORS = [',', ';', '\t', '|'];
/** A spreadsheet may have a title and notes above its headings. */
const MOST_ROWS_ABOVE = 20;

/** A row as it was written, by the names of `ROW`. */
export interface Entry {
  /** Such as `products.csv:7`. */
  place: string;
  cells: Record<string, unknown>;
  /** Why its cells cannot be trusted. */
  flaw?: string;
}

function entryOf(place: string, columns: ReadonlyMap<string, number[]>, values: readonly unknown[]): Entry {
  const entry: Entry = { place, cells: {} };
  for (const [column, places] of columns) {
    const given = places.map((one) => values[one]).map((value) => (typeof value === 'string' ? value.trim() : value));
    const [value, ...others] = given.filter((one) => one !== '' && one !== null && one !== undefined);
    if (others.some((other) => other !== value)) entry.flaw = `Two columns are called ${column}, and they differ.`;
    entry.cells[column] = value;
  }
  return entry;
}

/** Products from JSON or from code. `name` is what messages call the list, and `lines` is where each begins. */
export function listedEntries(products: readonly unknown[], name: string, lines: readonly number[] = []): Entry[] {
  const known = new Map<string, Map<string, number[]>>();
  return products.map((product, index) => {
    const place = `${name}${lines.length === products.length ? `:${lines[index]}` : ''}, product ${index + 1}`;
    if (!isObject(product)) return { place, cells: {}, flaw: 'A product is an object with id, title and price.' };
    const keys = Object.keys(product);
    const columns = known.get(keys.join()) ?? columnsIn(keys);
    known.set(keys.join(), columns);
    return entryOf(place, columns, Object.values(product));
  });
}

/** The line on which each object in the list of products begins, in a text that is valid JSON. */
function linesOfProducts(text: string): number[] {
  const lines: number[] = [];
  let [line, open, key] = [1, '', ''];
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}\n]/g)) {
    if (token === '\n') line++;
    else if (token === ']' || token === '}') open = open.slice(0, -1);
    else if (token.length > 1) key = open === '{' ? token : key;
    else open += token;
    if (token === '{' && (open === '[{' || (open === '{[{' && key === '"products"'))) lines.push(line);
  }
  return lines;
}

/** The row, and the separator, that give the most of the columns that a feed needs. */
function headingsIn(text: string, name: string): { delimiter: string; row: number; headings: string[] } {
  const candidates = SEPARATORS.flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: MOST_ROWS_ABOVE, fastMode: false }).data.map(
      (headings, row) => {
        const columns = columnsIn(headings);
        return { delimiter, row, headings, missing: REQUIRED_COLUMNS.filter((one) => !columns.has(one)) };
      },
    ),
  );
  const [best] = candidates.sort((a, b) => a.missing.length - b.missing.length);
  if (best?.missing.length === 0) return best;
  const { row = 0, missing = REQUIRED_COLUMNS } = best ?? {};
  const advice = 'A feed is CSV, TSV or JSON, and its headings include id, title and price.';
  throw new UsageError(`${name}:${row + 1}: There is no column called ${missing.join(' or ')}. ${advice}`);
}

function tableEntries(written: string, name: string): Entry[] {
  const text = written.replace(/\r\n?/g, '\n');
  if (!text.trim()) return [];
  const { delimiter, row, headings } = headingsIn(text, name);
  const rows: { line: number; values: string[]; misquoted: boolean }[] = [];
  let [line, start] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      rows.push({ line, values: data, misquoted: errors.length > 0 });
      line += text.slice(start, meta.cursor).split('\n').length - 1;
      start = meta.cursor;
    },
  });
  const filled = rows.slice(row + 1).filter(({ values }) => values.some((value) => value.trim()));
  const columns = columnsIn(headings);
  // A separator at the end of every row adds an empty cell to each. One more in some rows has moved their cells.
  const named = headings.findLastIndex((heading) => heading.trim()) + 1;
  const width = Math.max(
    headings.length,
    filled.reduce((least, one) => Math.min(least, one.values.length), Infinity),
  );
  const amendments = amendmentsFor(
    headings,
    filled.map(({ values }) => values),
  );
  return filled.flatMap(({ line: number, values, misquoted }, index) => {
    const entry = entryOf(`${name}:${number}`, columns, values);
    if (misquoted) entry.flaw = 'A quotation mark is not closed. Inside a quoted cell, write it twice: "".';
    else if (values.length > width || values.slice(headings.length).some((value) => value.trim()))
      entry.flaw = `It has ${values.length} cells under ${named} headings. Put a cell that holds ${JSON.stringify(delimiter)} in quotation marks.`;
    Object.assign(entry.cells, amendments[index]);
    return amendments[index] || entry.flaw ? entry : [];
  });
}

/** The rows of a product feed: a table with any usual separator, or JSON. */
export function feedEntries(path: string): Entry[] {
  const [name, extension] = [shownPath(path), extname(path).toLowerCase()];
  if (/^\.(xlsx?|ods|numbers|xml)$/.test(extension))
    throw new UsageError(`${name}: Seamline reads no ${extension} file. Export it as CSV in UTF-8.`);
  if (extension !== '.json') return tableEntries(readUserFile(path, LIMIT_BYTES), name);
  const document = readJsonFile(path, LIMIT_BYTES);
  const products = at(document, 'products') ?? document;
  if (Array.isArray(products)) return listedEntries(products, name, linesOfProducts(readUserFile(path, LIMIT_BYTES)));
  throw new UsageError(`${name}: A feed in JSON is a list of products, or an object with that list in "products".`);
}
