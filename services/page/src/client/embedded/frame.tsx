import { type ComponentChildren, render } from 'preact';
import { LinkOpener } from '../views/disclosures.tsx';

export interface Status {
  /** What came of the last action. */
  notice?: string;
  busy?: boolean;
}

/** Renders the whole of the frame. It may open no window, so a link goes to the host or is spelt out. */
export function showFrame(
  heading: string,
  status: Status,
  contents?: ComponentChildren,
  hostOpens?: (url: string) => void,
): void {
  const { notice, busy = false } = status;
  const spell = (url: string): void => showFrame(heading, { busy, notice: `You can read this at ${url}` }, contents);
  document.title = heading;
  render(
    <LinkOpener.Provider value={hostOpens ?? spell}>
      {notice && (
        <div class="alert">
          <p role="alert">{notice}</p>
        </div>
      )}
      <main aria-busy={busy}>
        <h1>{heading}</h1>
        {contents}
      </main>
    </LinkOpener.Provider>,
    document.body,
  );
}
