import type { Dialog } from 'playwright-core';
import { evaluate } from './evaluate.ts';
import type { Tab } from './tab.ts';

const LABELS = {
  approve: '^\\s*(approve|confirm|accept|allow|yes|ok|continue|proceed|place|pay|buy)',
  decline: '^\\s*(decline|cancel|deny|reject|no\\b|not now|back|close)',
};

interface Prompt {
  shown: string;
  x: number;
  y: number;
}

/** Waits for a visible dialog that has a button with such a label, and says where to click. */
async function promptInPage(label: string): Promise<Prompt> {
  for (;;) {
    for (const dialog of document.querySelectorAll<HTMLElement>('dialog[open], [role=dialog], [role=alertdialog]')) {
      const button = [...dialog.querySelectorAll<HTMLElement>('button, [role=button]')].find(
        (one) => one.checkVisibility() && new RegExp(label, 'i').test(one.ariaLabel ?? one.innerText),
      );
      if (!button) continue;
      button.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      const { x, y, width, height } = button.getBoundingClientRect();
      return { shown: dialog.innerText, x: x + width / 2, y: y + height / 2 };
    }
    await new Promise<void>((resolve) => {
      new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(document, {
        subtree: true,
        childList: true,
        attributes: true,
      });
    });
  }
}

/**
 * Plays the buyer while a tool runs: reads the page's dialog, or `window.confirm`, and answers with a real click.
 * `onAnswer` is called before the answer takes effect.
 */
export async function attend<Result>(
  { page, cdp }: Tab,
  answer: keyof typeof LABELS,
  call: () => Promise<Result>,
  onAnswer: (shown: string) => void,
): Promise<Result> {
  let waiting = true;

  async function click(): Promise<void> {
    const { shown, x, y } = await evaluate(cdp, promptInPage, LABELS[answer]);
    if (!waiting) return;
    onAnswer(shown);
    const press = (type: 'mousePressed' | 'mouseReleased'): Promise<unknown> =>
      cdp.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
    await Promise.all([press('mousePressed'), press('mouseReleased')]);
  }

  function confirm(dialog: Dialog): Promise<void> {
    onAnswer(dialog.message());
    return answer === 'approve' ? dialog.accept() : dialog.dismiss();
  }

  page.on('dialog', confirm);
  // If the page goes away first there is no one to answer, and the call itself says what happened.
  click().catch(() => undefined);
  try {
    return await call();
  } finally {
    waiting = false;
    page.off('dialog', confirm);
  }
}
