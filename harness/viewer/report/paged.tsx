import { Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../ui/words.ts';

interface PagedProps<Item> {
  items: readonly Item[];
  size: number;
  noun: string;
  /** The items are the rows of a list. */
  listed?: boolean;
  children(item: Item): JSX.Element;
}

/** Draws the first of many items, and more on request. */
export function Paged<Item>({ items, size, noun, listed, children }: PagedProps<Item>): JSX.Element {
  const [most, setMost] = useState(size);
  const shown = items.slice(0, most).map((item, place) => <Fragment key={place}>{children(item)}</Fragment>);
  return (
    <>
      {listed && shown.length > 0 ? <ul class="list">{shown}</ul> : shown}
      {listed && shown.length === 0 && <p class="empty">No {noun} matches.</p>}
      {items.length > most && (
        <button type="button" class="button more" onClick={() => setMost(most * 5)}>
          Show more ({plural(items.length - most, noun)} left)
        </button>
      )}
    </>
  );
}
