import { MAX_BODY_BYTES } from '@seamline/protocols/http';

/** How deep the JSON of any body may nest. Checks and reporters recurse over it. */
const MAX_DEPTH = 128;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

function countOf(text: string, character: string): number {
  let count = 0;
  for (let index = text.indexOf(character); index >= 0; index = text.indexOf(character, index + 1)) count++;
  return count;
}

/** Whether a text that holds JSON, or a stream of it, nests past the limit. It does not parse the text. */
function nestsTooDeep(text: string): boolean {
  if (!/^\s*([[{:]|data:|event:|id:|retry:)/.test(text)) return false;
  if (countOf(text, '{') + countOf(text, '[') <= MAX_DEPTH) return false;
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

function textOf(answer: object): string {
  if ('body' in answer && typeof answer.body === 'string') return answer.body;
  try {
    return JSON.stringify(answer);
  } catch {
    // Only a value that is too deep for the stack fails here.
    return '['.repeat(MAX_DEPTH + 1);
  }
}

/** Passes on an answer, over HTTP or from a page, unless it is past a limit. */
export function withinLimits<Answer extends object>(answer: Answer): Answer {
  const text = textOf(answer);
  if (text.length > MAX_BODY_BYTES) throw new Error(`sent more than the limit of ${MAX_BODY_BYTES} bytes`);
  if (nestsTooDeep(text)) throw new Error(`sent JSON nested deeper than the limit of ${MAX_DEPTH} levels`);
  return answer;
}
