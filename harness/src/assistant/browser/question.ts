export interface Button {
  /** Its place among all the buttons of the last look. */
  index: number;
  label: string;
  /** What the markup calls it: its value, id, classes and the like. */
  names: string[];
  /** It sends a form that the other buttons are in too. */
  submits: boolean;
  /** The markup says that it closes the dialog or clears its form. */
  dismisses: boolean;
}

/** A dialog or a row of buttons on the screen, which may be a question. */
export interface Question {
  shown: string;
  isDialog: boolean;
  buttons: Button[];
}

declare global {
  interface Window {
    seamlineButtons?: HTMLElement[];
  }
}

/** All that may be a question. If that is still `last`, as JSON, it first waits a moment for a change. */
export async function questionsInPage(last?: string): Promise<Question[]> {
  const DIALOG = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], :popover-open';
  const BUTTON = 'button, [role=button], input:is([type=submit], [type=button], [type=reset])';
  const DISMISSES = '[type=reset], [formnovalidate], [command$=close], [popovertargetaction=hide], [data-bs-dismiss]';
  const elementsIn = (root: ParentNode): HTMLElement[] =>
    [...root.querySelectorAll<HTMLElement>('*')].flatMap((one) =>
      one.shadowRoot && !one.matches(BUTTON) ? [one, ...elementsIn(one.shadowRoot)] : one,
    );
  /** As it is rendered: through slots, and out of shadow roots. */
  function ancestorsOf(element: Element): HTMLElement[] {
    const parent = element.assignedSlot ?? element.parentNode;
    const next = parent instanceof ShadowRoot ? parent.host : parent;
    return next instanceof HTMLElement && next !== document.body ? [next, ...ancestorsOf(next)] : [];
  }
  const textOf = (element: HTMLElement): string =>
    [element, ...[...element.querySelectorAll('slot')].flatMap((slot) => slot.assignedNodes())]
      .map((node) => (node instanceof HTMLElement ? node.innerText : node.textContent))
      .join('\n');

  function describe(element: HTMLElement, group: HTMLElement[]): Omit<Button, 'index'> {
    const form = element.closest('form');
    const value = element.getAttribute('value') ?? '';
    const sends = form !== null && element.matches('[type=submit], button:not([type])');
    const onlyCloses = sends && element.matches('[formmethod=dialog]') && form.method !== 'dialog';
    // In a form whose method is "dialog", a bare button does no more than close the dialog.
    const bare = form?.method === 'dialog' && !value && !element.hasAttribute('type');
    return {
      label: (element.ariaLabel || textOf(element).trim() || value || element.title).replace(/\s+/g, ' '),
      names: [value, element.id, ...element.classList, ...Object.entries(element.dataset).flat()].map(String),
      submits: sends && !onlyCloses && !bare && group.filter((one) => form.contains(one)).length > 1,
      dismisses: onlyCloses || element.matches(DISMISSES),
    };
  }

  function look(): Question[] {
    const buttons = elementsIn(document).filter(
      (one) => one.matches(BUTTON) && !one.matches(':disabled') && one.checkVisibility({ visibilityProperty: true }),
    );
    Object.defineProperty(window, 'seamlineButtons', { value: buttons, configurable: true });
    const groups = new Map<HTMLElement, HTMLElement[]>();
    for (const button of buttons) {
      const ancestors = ancestorsOf(button);
      const row = ancestors.slice(0, 2).find((one) => one.querySelectorAll(BUTTON).length > 1);
      const holder = ancestors.find((one) => one.matches(DIALOG)) ?? row;
      if (holder) groups.set(holder, [...(groups.get(holder) ?? []), button]);
    }
    return [...groups].map(([holder, group]) => {
      const isDialog = holder.matches(DIALOG);
      const around = isDialog ? holder : holder.closest<HTMLElement>(':has(> :not(button)):not(body, html)');
      const described = group.map((one) => ({ index: buttons.indexOf(one), ...describe(one, group) }));
      return { shown: textOf(around ?? holder), isDialog, buttons: described };
    });
  }

  const now = look();
  if (JSON.stringify(now) !== last) return now;
  await new Promise<void>((resolve) => {
    const done = (): void => resolve(observer.disconnect());
    const observer = new MutationObserver(done);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    // A change in a shadow root is not reported.
    AbortSignal.timeout(100).addEventListener('abort', done);
  });
  return look();
}

/** Where to click a button of the last look. */
export async function pointInPage(index: number): Promise<{ x: number; y: number } | undefined> {
  const button = window.seamlineButtons?.[index];
  // A dialog that slides in is not yet where it will be clicked.
  const moving = document.getAnimations().filter(({ effect }) => Number(effect?.getComputedTiming().endTime) < 1000);
  await Promise.allSettled(moving.map(({ finished }) => finished));
  if (!button?.isConnected) return undefined;
  button.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = button.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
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
