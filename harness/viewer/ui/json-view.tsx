import { parseJson } from '@seamline/protocols/json';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Tone } from './badge.tsx';
import { isWithin, type JsonLine, jsonLines, lineOf } from './json-lines.ts';

export interface Mark {
  pointer: string;
  tone: Tone;
  note: ComponentChildren;
}

const WINDOW = 600;

function kindOf(value: string): string {
  if (value.startsWith('"')) return 'string';
  return /^[[\]{}]/.test(value) ? 'bracket' : 'literal';
}

/** JSON allows raw characters that would reorder the text around them. */
function unhidden(text: string): string {
  return text.replace(/\p{Bidi_Control}/gu, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function Line({ line, marks }: { line: JsonLine; marks: readonly (Mark & { line?: JsonLine })[] }): JSX.Element {
  const { depth, key, value, comma, pointer } = line;
  const covering = marks.find((mark) => mark.line === line || (mark.pointer && isWithin(pointer, mark.pointer)));
  const notes = marks.filter((mark) => mark.line === line);
  return (
    <div class={covering ? `line marked ${covering.tone}` : 'line'} style={{ '--depth': Math.min(depth, 16) }}>
      {key && <span class="key">{unhidden(key)}: </span>}
      <span class={kindOf(value)}>{unhidden(value)}</span>
      {comma && ','}
      {notes.map((mark) => (
        <div key={marks.indexOf(mark)} class={mark === marks[0] ? 'note first' : 'note'}>
          {mark.pointer !== pointer && <div>Nothing is at {mark.pointer}.</div>}
          {mark.note}
        </div>
      ))}
    </div>
  );
}

/** JSON laid out as it was written, with notes at some places. Any other text is shown as it is. */
export function JsonView({ text, marks = [] }: { text: string; marks?: readonly Mark[] }): JSX.Element {
  const lines = useMemo(() => (parseJson(text) === undefined ? [] : jsonLines(text)), [text]);
  const [reach, setReach] = useState(WINDOW);
  if (lines.length === 0) return <pre class="code">{text}</pre>;
  const placed = marks.map((mark) => ({ ...mark, line: lineOf(lines, mark.pointer) }));
  const centre = placed[0]?.line ? lines.indexOf(placed[0].line) : 0;
  const [first, end] = [Math.max(0, centre - reach), centre + reach];
  const more = (count: number): JSX.Element | false =>
    count > 0 && (
      <button type="button" class="button small" onClick={() => setReach(reach * 4)}>
        {count.toLocaleString('en')} more lines
      </button>
    );
  return (
    <div class="json">
      {more(first)}
      {lines.slice(first, end).map((line, place) => (
        <Line key={first + place} line={line} marks={placed} />
      ))}
      {more(lines.length - end)}
    </div>
  );
}
