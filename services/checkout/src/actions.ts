import type { JsonObject } from '@seamline/protocols/json';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Business, Caller } from './business.ts';
import type { CheckoutView } from './checkout-view.ts';
import type { Session } from './checkouts.ts';
import { problem } from './outcomes.ts';

/** Work for the platform, which holds up a checkout for as long as it is outstanding [overview > Actions]. */
export interface Action {
  id: string;
  type: string;
  /** The extension that declares the type. Only a caller who has negotiated it is shown the Action. */
  extension: string;
  /** What has to be done, in words for the buyer. */
  content: string;
  config: JsonObject;
}

/** Makes work outstanding. Its id is new, so to replace an Action is to withdraw it and raise another. */
export function raise(business: Business, session: Session, workFor: (id: string) => Omit<Action, 'id'>): void {
  const id = business.newId('act');
  session.actions.push({ id, ...workFor(id) });
}

/** Ends the Actions of a type, because they are done or no longer needed. */
export function withdraw(session: Session, type: string): void {
  session.actions = session.actions.filter((action) => action.type !== type);
}

function byType({ negotiated }: Caller, session: Session): [string, Action[]][] {
  const shown = session.actions.filter(({ extension }) => negotiated.has(extension));
  return [...new Set(shown.map(({ type }) => type))].map((type) => [type, shown.filter((one) => one.type === type)]);
}

/**
 * A checkout with its outstanding Actions, each with a message that selects it. The message is an error if the
 * Action has just `blocked` a completion [checkout > Actions].
 */
export function withActions(checkout: CheckoutView, caller: Caller, session: Session, blocked = false): CheckoutView {
  const types = byType(caller, session);
  if (types.length === 0) return checkout;
  const code = 'action_required';
  const messages = types.flatMap(([type, actions]) =>
    actions.map(({ content }, index): Message => {
      const path = `$.actions['${type}'][${index}]`;
      return blocked ? problem(code, content, path) : { type: 'info', code, content, path };
    }),
  );
  return {
    ...checkout,
    status: checkout.status === 'ready_for_complete' ? 'incomplete' : checkout.status,
    actions: Object.fromEntries(types.map(([type, all]) => [type, all.map(({ id, config }) => ({ id, config }))])),
    messages: [...messages, ...(checkout.messages ?? [])],
  };
}
