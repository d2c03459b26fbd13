import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/errors.ts';
import { type InputOf, type Name, type OutputOf, perform } from './server.ts';

/** Gives nothing if the action failed. */
type Act = <One extends Name>(name: One, input: InputOf<One>) => Promise<OutputOf<One> | undefined>;

/** The server changes a session by one action at a time, and no click should be lost. */
let queue: Promise<unknown> = Promise.resolve();
/** A failure is shown until the next action begins, wherever that is taken. */
let clearFailure: (() => void) | undefined;

export function dismissFailure(): void {
  clearFailure?.();
}

export function Failure({ text }: { text: string }): JSX.Element {
  const shown = useRef<HTMLParagraphElement>(null);
  useEffect(() => shown.current?.scrollIntoView({ block: 'nearest' }), [text]);
  return (
    <p class="callout bad failure" role="alert" ref={shown}>
      {text}
    </p>
  );
}

/** For a control that acts on the session. `failure` goes beside it. */
export function useAction(): { act: Act; failure: JSX.Element | null; reason?: string } {
  const [text, setText] = useState<string>();
  const act: Act = (name, input) => {
    dismissFailure();
    const done = queue
      .then(() => perform(name, input))
      .catch((error: unknown) => {
        dismissFailure();
        clearFailure = () => setText(undefined);
        setText(messageOf(error));
        return undefined;
      });
    queue = done;
    return done;
  };
  return { act, reason: text, failure: text === undefined ? null : <Failure text={text} /> };
}
