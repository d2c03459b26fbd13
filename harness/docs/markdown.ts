/** Outside a code span, `<` would open a tag. */
function escaped(cell: string): string {
  return cell.replace(/`[^`]*`|</g, (part) => (part === '<' ? '\\<' : part)).replaceAll('|', '\\|');
}

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.map(escaped).join(' | ')} |`).join('\n');
}

/** A generated page. `source` says what to edit in its place. */
export function document(source: string, ...blocks: string[]): string {
  return `${[`<!-- Written by \`npm run docs\`. Edit ${source} instead. -->`, ...blocks].join('\n\n')}\n`;
}

export const code = (text: string): string => `\`${text}\``;

export function sentence(text = ''): string {
  return text && `${text.replace(/\.$/, '')}.`;
}
