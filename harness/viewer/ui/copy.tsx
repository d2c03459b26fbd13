import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome('Not allowed here');
    }
  }
  return (
    <button type="button" class="button small" aria-live="polite" onClick={copy} onBlur={() => setOutcome(undefined)}>
      {outcome ?? label}
    </button>
  );
}

export function Command({ text }: { text: string }): JSX.Element {
  return (
    <span class="command">
      <code>
        {text.split(/( )/).map((word, place) => (
          <span key={place} class={word === ' ' ? undefined : 'word'}>
            {word}
          </span>
        ))}
      </code>
      <CopyButton text={text} />
    </span>
  );
}
