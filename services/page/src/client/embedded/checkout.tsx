import { listAt } from '@seamline/protocols/json';
import { DELEGATION } from '@seamline/protocols/ucp/embedded';
import type { EmbeddedAction } from '../../embedded/actions.ts';
import type { FramedCheckout } from '../../embedded/routes.ts';
import type { Details } from '../../fields.ts';
import { type Status, showFrame } from './frame.tsx';
import { succeeded } from './host.ts';
import { announce, type Session } from './session.ts';
import { EmbeddedCheckout, headingOf, type Intents } from './view.tsx';

/** Totals come last [embedded-checkout > ec.totals.change]. */
const ANNOUNCED = ['line_items', 'buyer', 'fulfillment', 'payment', 'messages', 'totals'] as const;
const LOOK_AGAIN_MS = 1000;

const instrumentsIn = (result: unknown): unknown[] => listAt(result, 'checkout', 'payment', 'instruments');

/** What the buyer does in the frame goes to the shop, by way of the host wherever that was agreed. */
export async function runCheckout(session: Session<FramedCheckout>): Promise<void> {
  const { host, delegate, send } = session;
  const offered = delegate.includes(DELEGATION.instruments) ? instrumentsIn(host.greeting) : [];
  const greeted = offered.length > 0 ? await send({ action: 'instruments', instruments: offered }) : {};
  if (!greeted) return;
  let framed = greeted.now ?? session.first;
  let edits: Details = {};

  async function act(action: EmbeddedAction): Promise<void> {
    show({ busy: true });
    const answer = await send(action);
    if (!answer) return;
    const before = framed.checkout;
    framed = answer.now ?? framed;
    const { checkout } = framed;
    if (action.action === 'details' && !answer.error) edits = {};
    show({ notice: checkout.order ? undefined : (answer.error ?? framed.shown.obstacle) });
    announce(session, ANNOUNCED, before, checkout);
    if (checkout.status === 'completed') host.notify('complete', { checkout });
    else follow();
  }

  function follow(): void {
    if (framed.checkout.status === 'complete_in_progress') setTimeout(() => act({ action: 'read' }), LOOK_AGAIN_MS);
  }

  async function viaHost(
    delegation: string,
    refused: string,
    then: (result: unknown) => EmbeddedAction,
  ): Promise<void> {
    show({ busy: true });
    const result = await host.request(`${delegation}_request`, { checkout: framed.checkout });
    return succeeded(result) ? act(then(result)) : show({ notice: refused });
  }

  const intents: Intents = {
    act,
    edit(fields) {
      edits = { ...edits, ...fields };
      show();
    },
    hostPays: delegate.includes(DELEGATION.credential),
    pay: (approval) =>
      intents.hostPays
        ? viaHost(DELEGATION.credential, 'Nothing was paid.', (result) => ({
            action: 'pay',
            approval,
            instruments: instrumentsIn(result),
          }))
        : act({ action: 'pay', approval }),
  };
  if (delegate.includes(DELEGATION.instruments))
    intents.pickCard = () =>
      viaHost(DELEGATION.instruments, 'The card is unchanged.', (result) => ({
        action: 'instruments',
        instruments: instrumentsIn(result),
      }));
  if (delegate.includes(DELEGATION.address))
    intents.pickAddress = () =>
      viaHost(DELEGATION.address, 'The address is unchanged.', (result) => ({
        action: 'methods',
        methods: listAt(result, 'checkout', 'fulfillment', 'methods'),
      }));

  function show(status: Status = {}): void {
    const open = (url: string): void => void host.request(`${DELEGATION.link}_request`, { url });
    const view = <EmbeddedCheckout {...framed} edits={edits} busy={status.busy} intents={intents} />;
    showFrame(headingOf(framed.shown), status, view, delegate.includes(DELEGATION.link) ? open : undefined);
  }

  show();
  host.notify('start', { checkout: framed.checkout });
  follow();
}
