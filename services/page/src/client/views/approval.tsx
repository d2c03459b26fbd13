import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Question } from '../state.ts';
import { BasketTable, TermsList } from './basket.tsx';

export function Approval({ question }: { question: Question }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing gives the focus back, which removing does not.
    return () => element?.close();
  }, []);
  const { title, basket, terms, fromBank, byAgent, answer } = question;
  // The second click of a double click was meant for whatever lay here before.
  const approve = ({ detail }: MouseEvent): void => void (detail < 2 && answer(true));
  return (
    <dialog ref={dialog} class={fromBank ? 'bank' : ''} aria-labelledby="question" onClose={() => answer(false)}>
      {byAgent && <span class="tag">Your assistant asks</span>}
      <h2 id="question">{title}</h2>
      {fromBank && <p class="muted">Test Bank charges this card only if you approve this payment.</p>}
      <BasketTable
        basket={fromBank ? { ...basket, messages: basket.messages.filter((text) => !text.startsWith(title)) } : basket}
      />
      {terms && <TermsList terms={terms} />}
      <p class="choices">
        <button type="button" class="quiet" onClick={() => answer(false)}>
          Decline
        </button>
        <button type="button" onClick={approve}>
          Approve
        </button>
      </p>
    </dialog>
  );
}
