import { type ComponentChildren, render } from 'preact';

export interface Status {
  /** What came of the last action. */
  notice?: string;
  busy?: boolean;
}

/** Renders the whole of the frame. */
export function showFrame(heading: string, { notice, busy = false }: Status, contents?: ComponentChildren): void {
  document.title = heading;
  render(
    <>
      {notice && (
        <div class="alert">
          <p role="alert">{notice}</p>
        </div>
      )}
      <main aria-busy={busy}>
        <h1>{heading}</h1>
        {contents}
      </main>
    </>,
    document.body,
  );
}
