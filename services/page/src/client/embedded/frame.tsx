import { type ComponentChildren, render } from 'preact';
import { LinkOpener } from '../views/disclosures.tsx';

export interface Status {
  /** What came of the last action. */
  notice?: string;
  /** Where to read what the buyer has asked to see. */
  link?: string;
  busy?: boolean;
}

/** Renders the whole of the frame. It may open no window, so a link goes to the host or is spelt out. */
export function showFrame(
  heading: string,
  status: Status,
  contents?: ComponentChildren,
  hostOpens?: (url: string) => void,
): void {
  const { notice, link, busy = false } = status;
  const spell = (url: string): void => showFrame(heading, { busy, link: url }, contents);
  document.title = heading;
  render(
    <LinkOpener.Provider value={hostOpens ?? spell}>
      {notice && (
        <div class="alert">
          <p role="alert">{notice}</p>
        </div>
      )}
      {link && (
        <div class="alert hint">
          <p role="status">You can read this at {link}</p>
        </div>
      )}
      <main aria-busy={busy}>
        <hgroup>
          <h1>{heading}</h1>
          <p>{document.body.dataset.shop}</p>
        </hgroup>
        {contents}
      </main>
    </LinkOpener.Provider>,
    document.body,
  );
}
