import { useEffect, useState } from 'preact/hooks';

/** What is in view, as it stands after the `#`. Every view therefore has a link. */
export type Address = Partial<
  Record<
    'run' | 'finding' | 'tab' | 'exchange' | 'side' | 'check' | 'q' | 'status' | 'handoff' | 'protocol',
    string | number
  >
>;

export function linkTo(address: Address): string {
  const given = Object.entries(address).filter(([, value]) => value !== undefined && value !== '');
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

function current(): Record<string, string | undefined> {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The address, and a way to change it that adds nothing to the history. */
export function useAddress(): [Record<string, string | undefined>, (address: Address) => void] {
  const [address, setAddress] = useState(current);
  useEffect(() => {
    const follow = (): void => setAddress(current());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  function replace(next: Address): void {
    history.replaceState(null, '', linkTo(next));
    setAddress(current());
  }
  return [address, replace];
}

export interface Navigation {
  address: Record<string, string | undefined>;
  replace(address: Address): void;
}
