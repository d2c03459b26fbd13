import { styleText } from 'node:util';
import { escaped, withoutCommands } from './ci-commands.ts';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
export type Paint = (style: Style, text: string) => string;

export const PLAIN: Paint = (_, text) => text;

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return stream.isTTY && stream.hasColors() ? (style, text) => styleText(style, text) : PLAIN;
}

/** Outside text as one line that cannot move the cursor, change colours, reverse the writing direction or command a CI runner. */
export function printable(text: string): string {
  const line = text.replace(/(?<!\s)[^\S\n\r\t]*[\n\r\t]\s*/g, ' ');
  return withoutCommands(line.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\ufffe\uffff]/gu, escaped));
}

/** Lines whose cells are aligned in columns. `paints` styles a column after it has been padded. */
export function columns(
  rows: readonly (readonly string[])[],
  paints: readonly (((text: string) => string) | undefined)[] = [],
): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells)
    for (const [index, cell] of row.slice(0, -1).entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  const styled = (cell: string, index: number, row: readonly string[]): string =>
    (paints[index] ?? String)(index === row.length - 1 ? cell : cell.padEnd(widths[index] ?? 0));
  return cells.map((row) => row.map(styled).join('  ').trimEnd());
}

export function indent(lines: readonly string[], by = 2): string[] {
  return lines.map((line) => (line ? ' '.repeat(by) + line : line));
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A text with an empty line between its sections. */
export function paragraphs(sections: readonly (readonly string[])[]): string {
  const filled = sections.filter(({ length }) => length > 0);
  return `${filled.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
