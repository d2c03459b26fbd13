import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Question } from '../state.ts';
import { BasketTable } from './basket.tsx';

export function Approval({ question }: { question: Question }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { title, basket, byAgent, answer } = question;
  return (
    <dialog ref={dialog} aria-labelledby="question" onClose={() => answer(false)}>
      {byAgent && <span class="tag">Your agent asks</span>}
      <h2 id="question">{title}</h2>
      <BasketTable basket={basket} />
      <p class="choices">
        <button type="button" class="quiet" onClick={() => answer(false)}>
          Decline
        </button>
        <button type="button" onClick={() => answer(true)}>
          Approve
        </button>
      </p>
    </dialog>
  );
}
