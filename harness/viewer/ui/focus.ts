import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Moves among the buttons of a group with two arrow keys, Home and End, and presses the one that it comes to. */
export function moveFocus(event: KeyboardEvent & { currentTarget: Element }, back: string, forth: string): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const buttons = [...event.currentTarget.querySelectorAll('button')];
  const here = buttons.findIndex((button) => button.contains(document.activeElement));
  const places: Record<string, number> = { [back]: here - 1, [forth]: here + 1, Home: 0, End: buttons.length - 1 };
  const next = buttons[places[event.key] ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}

/** Scrolls a pane, and not the page around it, so that an element in it can be seen. */
function reveal(element: Element | null | undefined): void {
  const pane = element?.closest('.pane');
  if (!element || !pane) return;
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (inner.top < outer.top + 40 || inner.bottom > outer.bottom)
    pane.scrollTop += inner.top - outer.top - outer.height / 3;
  if (inner.right > outer.right) pane.scrollLeft += inner.right - outer.right + 8;
}

/** Keeps in sight what the selector finds in an element: at first, when `subject` changes, and when its pane's size does. */
export function useRevealed<Holder extends Element = HTMLDivElement>(
  selector: string,
  subject?: string,
): RefObject<Holder> {
  const holder = useRef<Holder>(null);
  useLayoutEffect(() => {
    const show = (): void => reveal(holder.current?.querySelector(selector));
    const pane = holder.current?.querySelector(selector)?.closest('.pane');
    const observer = new ResizeObserver(show);
    show();
    if (pane) observer.observe(pane);
    return () => observer.disconnect();
  }, [selector, subject]);
  return holder;
}
