import { setTimeout as delay } from 'node:timers/promises';
import type { Dialog } from 'playwright-core';
import type { Answer } from '../../core/trace/page.ts';
import type { Choice } from './answer-words.ts';
import { buttonFor, type Labels } from './answers.ts';
import { evaluate } from './evaluate.ts';
import { answerFormInPage, filledFormInPage, pointInPage, type Question, questionsInPage } from './question.ts';
import type { Tab } from './tab.ts';

export interface Attendance {
  answer: Answer;
  /** The tool is a form that waits for the buyer to submit it. */
  form?: string;
  /** The buyer answers so once, and declines any further question. */
  once?: boolean;
  /** What the buyer answers if the question stays on the screen after the call is withdrawn. */
  leftOver?: 'approve' | 'decline';
  labels?: Labels;
  /** Called with what is new on the screen, whenever the buyer finds no answer in it. */
  onDoubt?(questions: Question[]): void;
  /** Waits until the page has done what it has begun. */
  atRest?(): Promise<void>;
  /** Called before an answer takes effect. */
  onAnswer(shown: string, answer: Answer): void;
}

const LOOK_AGAIN_MS = 100;

/** A question on the screen, and where to click to answer it. */
interface Found {
  shown: string;
  x: number;
  y: number;
}

/** Plays the buyer while a tool runs: reads the page's dialog, or `window.confirm`, and answers with a real click. */
export async function attend<Result>(
  { page, cdp, onQuestion }: Tab,
  { answer, form, once, leftOver, labels, atRest, onAnswer, onDoubt }: Attendance,
  call: (withdrawn: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const withdrawal = new AbortController();
  let [waiting, answered] = [true, false];
  let withdrawn = false;
  /** What was on the screen before the call, such as a cookie banner, is no question of the tool's. */
  let earlier: Question[] = [];
  let latest: Question[] = [];

  function give(shown: string, given: Answer): void {
    answered = true;
    onAnswer(shown, given);
    if (given === 'cancel') withdrawal.abort();
  }

  async function click(question: Found | undefined, given: Answer): Promise<void> {
    if (!question) return;
    const { shown, x, y } = question;
    give(shown, given);
    const press = (type: 'mousePressed' | 'mouseReleased'): Promise<unknown> =>
      cdp.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
    if (given === 'cancel') withdrawn = true;
    else await Promise.all([press('mousePressed'), press('mouseReleased')]);
  }

  async function find(choice: Choice, patient = false): Promise<Found | undefined> {
    latest = await evaluate(cdp, questionsInPage, patient ? JSON.stringify(latest) : '');
    const fresh = latest.filter(({ shown }) => !earlier.some((one) => one.shown === shown));
    for (const question of fresh.toSorted((a, b) => Number(b.isDialog) - Number(a.isDialog))) {
      const button = buttonFor(choice, question, labels);
      const point = button && (await evaluate(cdp, pointInPage, button.index));
      if (point) return { shown: question.shown, ...point };
    }
    if (!answered) onDoubt?.(fresh);
    return undefined;
  }

  async function answerDialogs(): Promise<void> {
    const choice = answer === 'decline' ? answer : 'approve';
    earlier = await evaluate(cdp, questionsInPage);
    latest = earlier;
    let first: Found | undefined;
    while (waiting && !first) first = await find(choice, true);
    if (once && waiting) {
      // The buyer is slower than the page, so both calls get as far as they can first.
      await atRest?.();
      first = await find(choice);
    }
    if (waiting && first) await onQuestion?.();
    if (waiting) await click(first, answer);
    while (once && waiting) {
      await delay(LOOK_AGAIN_MS);
      const further = await find('decline');
      if (waiting) await click(further, 'decline');
    }
  }

  async function answerForm(name: string): Promise<void> {
    const shown = await evaluate(cdp, filledFormInPage, name);
    if (!waiting) return;
    give(shown, answer);
    if (answer !== 'cancel') await evaluate(cdp, answerFormInPage, name, answer === 'approve');
  }

  function confirm(dialog: Dialog): Promise<void> {
    // The page stands still while it shows such a dialog, so a call cannot be withdrawn meanwhile.
    const given = answer === 'approve' && !(once && answered) ? answer : 'decline';
    if (dialog.type() !== 'alert') give(dialog.message(), given);
    return (given === 'approve' ? dialog.accept() : dialog.dismiss()).catch(() => undefined);
  }

  page.on('dialog', confirm);
  // If the page goes away first there is no one to answer, and the call itself says what happened.
  (form ? answerForm(form) : answerDialogs()).catch(() => undefined);
  try {
    const result = await call(withdrawal.signal);
    if (withdrawn && leftOver) {
      await atRest?.();
      await click(await find(leftOver), leftOver);
    }
    return result;
  } finally {
    waiting = false;
    page.off('dialog', confirm);
  }
}
