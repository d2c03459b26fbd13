import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Disclosure } from '../../disclosures.ts';

/** Set in a frame, which may open no window and asks its host to. */
export const LinkOpener = createContext<((url: string) => void) | undefined>(undefined);

export function Disclosures({ of = [] }: { of?: readonly Disclosure[] }): JSX.Element {
  const open = useContext(LinkOpener);
  const follow = (event: MouseEvent, url: string): void => {
    if (open) event.preventDefault();
    open?.(url);
  };
  return (
    <>
      {of.map(({ content, image_url, url }, index) => (
        <p key={index} class="notice disclosure">
          {image_url && <img src={image_url} alt="Label for this notice" referrerpolicy="no-referrer" />}
          <span>
            {content}{' '}
            {url && (
              <a href={url} target="_blank" rel="noreferrer" onClick={(event) => follow(event, url)}>
                Read more
              </a>
            )}
          </span>
        </p>
      ))}
    </>
  );
}
