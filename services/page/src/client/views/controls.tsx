import type { ComponentChildren, JSX, Ref } from 'preact';
import { type Actor, byHand } from '../actor.ts';
import { visit } from '../navigation.ts';
import { state } from '../state.ts';
import { asResult } from '../tools.ts';
import { valuesIn } from './fields.tsx';

export function Link({ to, children }: { to: string; children: ComponentChildren }): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    visit(to);
  };
  return (
    <a href={to} onClick={follow}>
      {children}
    </a>
  );
}

/** A second click, while the first is under way, does nothing. */
export function press(action: (actor: Actor) => Promise<unknown>): void {
  if (!state.busy) byHand(action);
}

interface ButtonProps {
  /** Without one, it submits its form. */
  action?(actor: Actor): Promise<unknown>;
  class?: string;
  disabled?: boolean;
  'aria-label'?: string;
  children: ComponentChildren;
}

/** While the page is busy it is `aria-disabled`, since a `disabled` button would lose the focus. */
export function Button({ action, ...rest }: ButtonProps): JSX.Element {
  const onClick = action && ((): void => press(action));
  return <button {...rest} type={action ? 'button' : 'submit'} aria-disabled={state.busy} onClick={onClick} />;
}

declare global {
  interface SubmitEvent {
    agentInvoked?: boolean;
    respondWith?(result: Promise<unknown>): void;
  }
}

interface FormProps {
  /** Makes the form a declarative WebMCP tool. */
  tool?: { name: string; description: string };
  action(fields: Record<string, string>): Promise<object>;
  /** What follows for a person. An agent gets the result instead. */
  onDone?(form: HTMLFormElement): void;
  element?: Ref<HTMLFormElement>;
  class: string;
  children: ComponentChildren;
}

export function Form({ tool, action, onDone, element, ...rest }: FormProps): JSX.Element {
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = valuesIn(form);
    if (event.agentInvoked) event.respondWith?.(asResult(action(fields)));
    else press(() => action(fields).then(() => onDone?.(form)));
  };
  const declaration = tool && { toolname: tool.name, tooldescription: tool.description, toolautosubmit: '' };
  return <form {...rest} {...declaration} ref={element} onSubmit={submit} />;
}
