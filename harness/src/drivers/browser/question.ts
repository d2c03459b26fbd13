/** A question on the screen, and where to click to answer it. */
export interface Question {
  shown: string;
  x: number;
  y: number;
  /** What was on the screen before the call, such as a cookie banner, and is no question of the tool's. */
  earlier: string[];
}

/** Finds a question with a button for that answer. Without `earlier`, it waits for one that is not there yet. */
export async function questionInPage(answer: 'approve' | 'decline', earlier?: string[]): Promise<Question | undefined> {
  const inDialog = {
    approve: /^\s*(approve|confirm|accept|allow|yes|ok|continue|proceed|place|pay|buy)/i,
    decline: /^\s*(decline|cancel|deny|reject|no\b|not now|back|close)/i,
  };
  // Outside a dialog, only a pair of these is a question: "Cancel order" beside "Buy again" is none.
  const inline = { approve: /^\s*(approve|confirm|yes)\b/i, decline: /^\s*(decline|cancel|deny|reject|no)\s*$/i };
  const buttonsIn = (root: ParentNode, label: RegExp): HTMLElement[] =>
    [...root.querySelectorAll<HTMLElement>('button, [role=button]')].filter(
      (one) => label.test(one.ariaLabel ?? one.textContent ?? '') && one.checkVisibility({ visibilityProperty: true }),
    );

  function onScreen(): { shown: string; button?: HTMLElement }[] {
    const dialogs = [...document.querySelectorAll<HTMLElement>('dialog[open], [role=dialog], [role=alertdialog]')];
    const rows = buttonsIn(document, inline.approve)
      .flatMap(({ parentElement }) => parentElement ?? [])
      .filter((row) => buttonsIn(row, inline.decline).length > 0 && !dialogs.some((dialog) => dialog.contains(row)));
    return [
      ...dialogs.map((dialog) => ({ shown: dialog.innerText, button: buttonsIn(dialog, inDialog[answer])[0] })),
      ...rows.map((row) => ({
        shown: (row.closest<HTMLElement>(':has(> :not(button)):not(body, html)') ?? row).innerText,
        button: buttonsIn(row, inline[answer])[0],
      })),
    ].filter(({ button }) => button);
  }

  const known = earlier ?? onScreen().map(({ shown }) => shown);
  for (;;) {
    const { shown = '', button } = onScreen().find((one) => !known.includes(one.shown)) ?? {};
    if (button) {
      // A dialog that slides in is not yet where it will be clicked.
      const moving = document
        .getAnimations()
        .filter(({ effect }) => Number(effect?.getComputedTiming().endTime) < 1000);
      await Promise.allSettled(moving.map(({ finished }) => finished));
      button.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      const { x, y, width, height } = button.getBoundingClientRect();
      return { shown, x: x + width / 2, y: y + height / 2, earlier: known };
    }
    if (earlier) return undefined;
    await new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  }
}

/** Waits until a call has filled in its form, and returns what the form then shows. */
export async function filledFormInPage(name: string): Promise<string> {
  const form = document.querySelector<HTMLFormElement>(`form[toolname="${name}"]`);
  await new Promise((resolve) => {
    // The browser tells the model context, and the polyfill the window.
    for (const target of [window, document.modelContext])
      if (target instanceof EventTarget) target.addEventListener('toolactivated', resolve, { once: true });
  });
  return form?.innerText ?? '';
}

/** The polyfill loses the result of a form that is submitted by a click. */
export function answerFormInPage(name: string, approve: boolean): void {
  const form = document.querySelector<HTMLFormElement>(`form[toolname="${name}"]`);
  if (approve && (form?.noValidate || form?.checkValidity())) form.requestSubmit();
  else form?.reset();
}
