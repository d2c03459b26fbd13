import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { View } from '../../src/features/studio/view.ts';

/** The shop as the assistant's browser shows it, or in a frame to use by hand. These are two visitors. */
export function Shop({ view: { urls, framed, picture, script } }: { view: View }): JSX.Element {
  const [chosen, choose] = useState<boolean>();
  const byHand = urls !== undefined && (chosen ?? (framed && !picture && !script));
  return (
    <section class="shop framed" aria-label="The shop">
      <div class="row">
        <h2 class="eyebrow">The shop</h2>
        {urls &&
          [false, true].map((mine) => (
            <button
              key={String(mine)}
              type="button"
              class="button small"
              aria-pressed={mine === byHand}
              onClick={() => choose(mine)}
            >
              {mine ? 'By hand' : "Assistant's tab"}
            </button>
          ))}
        {urls && (
          <a href={urls.page} target="_blank" rel="noreferrer">
            New tab
          </a>
        )}
      </div>
      {byHand && framed && <iframe title="The shop, to use by hand" src={urls.page} />}
      {byHand && !framed && <p class="empty">This shop cannot be shown in a frame. Open it in a new tab.</p>}
      {!byHand && picture && <img alt="The shop in the assistant's tab" src={`data:image/jpeg;base64,${picture}`} />}
      {!byHand && !picture && <p class="empty">The shop appears here once the assistant opens it.</p>}
    </section>
  );
}
