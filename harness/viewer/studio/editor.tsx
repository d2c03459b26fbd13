import type { JSX } from 'preact';

interface EditorProps {
  text: string;
  /** The line to mark, from 1. */
  wrongLine?: number;
  onInput(text: string): void;
}

/** A text area over an unseen copy of its lines, which wrap alike and so give it its height and its numbers. */
export function Editor({ text, wrongLine, onInput }: EditorProps): JSX.Element {
  return (
    <div class="editor">
      <ol aria-hidden="true">
        {text.split('\n').map((line, place) => (
          <li key={place} class={place + 1 === wrongLine ? 'bad' : undefined}>
            <span>{line}</span>
          </li>
        ))}
      </ol>
      <textarea
        aria-label="Your answer"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </div>
  );
}
