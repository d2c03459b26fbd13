/** How deep the JSON of any body may nest. Checks and reporters recurse over it. */
export const MAX_DEPTH = 128;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** Whether a text that holds JSON, or a stream of it, nests past the limit. It reads the text once, without parsing. */
export function nestsTooDeep(text: string): boolean {
  if (!/^\s*([[{:]|data:|event:|id:|retry:)/.test(text)) return false;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    // Bit 5 is all that tells a brace from a bracket.
    const bracket = code | 0x20;
    if (code === QUOTE) inString = !inString;
    else if (inString) index += code === BACKSLASH ? 1 : 0;
    else if (bracket === 0x7d) depth = Math.max(0, depth - 1);
    else if (bracket === 0x7b && ++depth > MAX_DEPTH) return true;
  }
  return false;
}
