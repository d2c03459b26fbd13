import { pointer } from '@seamline/protocols/json';

export interface JsonLine {
  depth: number;
  /** Of the value that the line holds, opens or closes. */
  pointer: string;
  key?: string;
  value: string;
  comma?: boolean;
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],]|[^\s{}[\],:"]+/g;

/** Lays out valid JSON from its text, since parsing would hide `2.0`, a repeated member, or the end of a long number. */
export function jsonLines(text: string): JsonLine[] {
  const lines: JsonLine[] = [];
  const open: { pointer: string; index?: number }[] = [];
  let key: string | undefined;
  for (const [token] of text.matchAll(TOKEN)) {
    const [parent, last] = [open.at(-1), lines.at(-1)];
    if (token === ',') {
      if (last) last.comma = true;
    } else if (token === '}' || token === ']') {
      open.pop();
      lines.push({ depth: open.length, pointer: parent?.pointer ?? '', value: token });
    } else if (parent && parent.index === undefined && key === undefined) key = token;
    else {
      const name = parent?.index === undefined ? JSON.parse(key ?? '""') : parent.index++;
      const here = parent ? parent.pointer + pointer([name]) : '';
      lines.push({ depth: open.length, pointer: here, key, value: token });
      key = undefined;
      if (token === '{' || token === '[') open.push({ pointer: here, index: token === '[' ? 0 : undefined });
    }
  }
  return lines;
}

export function isWithin(inner: string, outer: string): boolean {
  return inner === outer || inner.startsWith(`${outer}/`);
}

/** The line on which a pointer's value starts, or else that of the nearest value around it. */
export function lineOf(lines: readonly JsonLine[], wanted: string): JsonLine | undefined {
  const line = lines.find((one) => one.pointer === wanted);
  return line || wanted === '' ? line : lineOf(lines, wanted.slice(0, Math.max(0, wanted.lastIndexOf('/'))));
}
