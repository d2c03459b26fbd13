import type { ComponentChildren, JSX } from 'preact';
import { byHand, visit } from '../actions.ts';
import { asResult } from '../tools.ts';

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

declare global {
  interface SubmitEvent {
    agentInvoked?: boolean;
    respondWith?(result: Promise<unknown>): void;
  }
}

interface FormProps {
  /** Makes the form a declarative WebMCP tool. */
  tool?: { name: string; description: string };
  action(fields: object): Promise<object>;
  class: string;
  children: ComponentChildren;
}

export function Form({ tool, action, ...rest }: FormProps): JSX.Element {
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const outcome = action(Object.fromEntries(new FormData(event.currentTarget)));
    if (event.agentInvoked) event.respondWith?.(asResult(outcome));
    else byHand(() => outcome);
  };
  const declaration = tool && { toolname: tool.name, tooldescription: tool.description, toolautosubmit: '' };
  return <form {...rest} {...declaration} onSubmit={submit} />;
}
