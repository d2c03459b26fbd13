import { Fragment, type JSX } from 'preact';
import { plural } from '../ui/words.ts';
import { type Address, useNavigation } from './address.tsx';

interface PagedProps<Item> {
  items: readonly Item[];
  size: number;
  noun: string;
  /** The part of the address that says how many are shown. */
  name: keyof Address;
  /** The items are the rows of a list. */
  listed?: boolean;
  idOf(item: Item): string;
  children(item: Item, id: string): JSX.Element;
}

/** Draws the first of many items, and more on request. */
export function Paged<Item>({ items, size, noun, name, listed, idOf, children }: PagedProps<Item>): JSX.Element {
  const { address, replace } = useNavigation();
  const most = Math.max(size, Number(address[name]) || 0);
  const shown = items.slice(0, most).map((item) => <Fragment key={idOf(item)}>{children(item, idOf(item))}</Fragment>);
  const next = items[most];
  return (
    <>
      {listed && shown.length > 0 ? <ul class="list">{shown}</ul> : shown}
      {listed && shown.length === 0 && <p class="empty">No {noun} matches.</p>}
      {next !== undefined && (
        <button
          type="button"
          class="button more"
          onClick={() => replace({ ...address, [name]: most * 5, at: idOf(next) })}
        >
          Show more ({plural(items.length - most, noun)} left)
        </button>
      )}
    </>
  );
}
