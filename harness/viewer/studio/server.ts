import { useEffect, useState } from 'preact/hooks';
import type { Action, Actions } from '../../src/features/studio/actions.ts';
import type { View } from '../../src/features/studio/view.ts';

const RETRY_MS = 2000;
const RESEAT_MS = 300;

export type Name = keyof Actions;
export type InputOf<One extends Name> = Actions[One] extends Action<infer Input, unknown> ? Input : never;
export type OutputOf<One extends Name> = Awaited<ReturnType<Actions[One]['perform']>>;

async function ask(path: string, input?: unknown): Promise<Response> {
  const posted = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(input) };
  const response = await fetch(`/api/${path}`, input === undefined ? undefined : posted).catch(() => undefined);
  if (response?.ok) return response;
  const message = (await response?.text()) ?? 'Seamline does not answer. Is "seamline up" still running?';
  throw new Error(message, { cause: response?.status });
}

/** Throws the reason if the action fails. */
export async function perform<One extends Name>(name: One, input: InputOf<One>): Promise<OutputOf<One>> {
  return (await ask(name, input)).json();
}

/** A document that the server never changes. */
export function useDocument<Document>(path: string): Document | undefined {
  const [document, setDocument] = useState<Document>();
  useEffect(() => {
    const load = (): unknown =>
      ask(path)
        .then((response) => response.json())
        .then(setDocument, () => setTimeout(load, RETRY_MS));
    load();
  }, [path]);
  return document;
}

interface Followed {
  view?: View;
  /** Why the view is out of date, if it is. */
  trouble?: string;
  /** The view is of a new seat, on which nothing has been done yet, because the last has expired. */
  reseated: boolean;
}

/** Follows the studio's state for as long as the page is open. After a break it takes a seat again. */
export function useView(): Followed {
  const [view, setView] = useState<View>();
  const [trouble, setTrouble] = useState<string>();
  const [expired, setExpired] = useState(false);
  useEffect(() => {
    async function follow(): Promise<void> {
      await ask('seat', {});
      for (let after = -1; ; ) {
        const response = await ask(`view?after=${after}`);
        if (response.status === 204) continue;
        const next: View = await response.json();
        after = next.version;
        setView(next);
        setTrouble(undefined);
      }
    }
    const keepFollowing = (): unknown =>
      follow().catch((error: Error) => {
        const unseated = error.cause === 401;
        if (unseated) setExpired(true);
        setTrouble(error.message);
        setTimeout(keepFollowing, unseated ? RESEAT_MS : RETRY_MS);
      });
    keepFollowing();
  }, []);
  return { view, trouble, reseated: expired && view?.version === 0 };
}
