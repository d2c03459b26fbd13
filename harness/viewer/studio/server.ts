import { useEffect, useState } from 'preact/hooks';
import type { Action, Actions } from '../../src/features/studio/actions.ts';
import type { View } from '../../src/features/studio/view.ts';

const RETRY_MS = 2000;

type InputOf<Name extends keyof Actions> = Actions[Name] extends Action<infer Input, unknown> ? Input : never;
export type OutputOf<Name extends keyof Actions> = Awaited<ReturnType<Actions[Name]['perform']>>;

/** Gives nothing if the action failed. */
export type Act = <Name extends keyof Actions>(name: Name, input: InputOf<Name>) => Promise<OutputOf<Name> | undefined>;

async function ask(path: string, input?: unknown): Promise<Response> {
  const posted = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(input) };
  const response = await fetch(`/api/${path}`, input === undefined ? undefined : posted).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error((await response?.text()) ?? 'Seamline does not answer. Is "seamline up" still running?');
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

/** Follows the studio's state for as long as the page is open. After a break it takes a seat again. */
export function useView(): { view?: View; trouble?: string } {
  const [view, setView] = useState<View>();
  const [trouble, setTrouble] = useState<string>();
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
        setTrouble(error.message);
        setTimeout(keepFollowing, RETRY_MS);
      });
    keepFollowing();
  }, []);
  return { view, trouble };
}

export function useActions(): { act: Act; busy: boolean; refusal?: string } {
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const [act] = useState<Act>(() => {
    let queue: Promise<unknown> = Promise.resolve();
    const perform: Act = async (name, input) => {
      setBusy(true);
      setRefusal(undefined);
      try {
        return await (await ask(name, input)).json();
      } catch (error) {
        setRefusal(error instanceof Error ? error.message : String(error));
        return undefined;
      } finally {
        setBusy(false);
      }
    };
    // The server does one thing at a time, and no click should be lost.
    const inTurn: Act = (name, input) => {
      const done = queue.then(() => perform(name, input));
      queue = done;
      return done;
    };
    return inTurn;
  });
  return { act, busy, refusal };
}
