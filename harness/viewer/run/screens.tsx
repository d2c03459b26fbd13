import type { JSX } from 'preact';
import type { Screenshot } from '../../src/report/model/parts.ts';
import type { RunReport } from '../../src/report/model/report.ts';

export function Picture({ screenshot, run }: { screenshot: Screenshot; run: RunReport }): JSX.Element {
  const { moment, step, image } = screenshot;
  const caption = moment === 'confirmation' ? 'What the buyer was asked' : 'The page when the run failed';
  const title = step === undefined ? undefined : run.steps[step]?.title;
  return (
    <figure class="screen">
      {image ? (
        <img src={`data:image/jpeg;base64,${image}`} alt={caption} />
      ) : (
        <p class="empty">This screenshot is withheld, since it may show a secret.</p>
      )}
      <figcaption>
        <strong>{caption}</strong> <span class="muted">{title}</span>
      </figcaption>
    </figure>
  );
}
