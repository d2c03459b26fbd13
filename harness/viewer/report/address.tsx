import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';

/** `of` narrows the lists, `at` is the id of the element in view, and the last five say how many are shown. */
const SUMMARY_KEYS = ['list', 'q', 'status', 'of', 'at', 'rows', 'fixes', 'accepted', 'gaps', 'problems'] as const;

type Key = (typeof SUMMARY_KEYS)[number] | 'run' | 'finding' | 'tab' | 'exchange' | 'side' | 'part' | 'check';

/** All that the viewer remembers, as it stands after the `#`. That of a run includes the summary that it was opened from. */
export type Address = Partial<Record<Key, string>>;

export type Change = Partial<Record<Key, string | number>>;

export function linkTo(address: Change): string {
  const given = Object.entries(address).filter(([, value]) => value !== undefined && value !== '');
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

export function summaryIn(address: Address): Address {
  return Object.fromEntries(SUMMARY_KEYS.map((key) => [key, address[key]]));
}

function parsed(hash: string): Address {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

interface Navigation {
  address: Address;
  /** Counts the links followed and the moves through the history. The page scrolls only after one of those. */
  visit: number;
  /** Changes the address, and adds nothing to the history. */
  replace(address: Change): void;
}

const Context = createContext<Navigation>({ address: {}, visit: 0, replace() {} });

export function Router({ children }: { children: ComponentChildren }): JSX.Element {
  const [state, setState] = useState({ address: parsed(location.hash), visit: 0 });
  useLayoutEffect(() => {
    history.scrollRestoration = 'manual';
    addEventListener('hashchange', () =>
      setState(({ visit }) => ({ address: parsed(location.hash), visit: visit + 1 })),
    );
  }, []);
  function replace(next: Change): void {
    setState(({ visit }) => ({ address: parsed(linkTo(next)), visit }));
    history.replaceState(null, '', linkTo(next));
  }
  return <Context.Provider value={{ ...state, replace }}>{children}</Context.Provider>;
}

export function useNavigation(): Navigation {
  return useContext(Context);
}

/** The lists of the summary, narrowed in just this way. */
export function listOf(list: 'runs' | 'checks', of?: string, status?: string): Change {
  return { list, of, status, q: undefined, rows: undefined, at: 'browse' };
}

interface LinkProps {
  to: Change;
  /** The id of the element of the summary to come back to. */
  from?: string;
  id?: string;
  class?: string;
  children: ComponentChildren;
}

export function Link({ to, id, from = id, ...rest }: LinkProps): JSX.Element {
  const { address } = useNavigation();
  const here = { ...address, at: from ?? address.at };
  const href = linkTo({ ...summaryIn(here), at: here.at ?? 'top', ...to });
  return <a {...rest} id={id} href={href} onClick={() => history.replaceState(null, '', linkTo(here))} />;
}
