import { listAt } from '@seamline/protocols/json';
import { DELEGATION } from '@seamline/protocols/ucp/embedded';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import { render } from 'preact';
import type { EmbeddedAction } from '../../embedded/actions.ts';
import { succeeded } from './host.ts';
import { announce, type Session } from './session.ts';
import { EmbeddedCheckout, type Intents } from './view.tsx';

/** Totals come last [embedded-checkout > ec.totals.change]. */
const ANNOUNCED = ['line_items', 'buyer', 'fulfillment', 'payment', 'messages', 'totals'] as const;
const LOOK_AGAIN_MS = 1000;

const instrumentsIn = (result: unknown): unknown[] => listAt(result, 'checkout', 'payment', 'instruments');

/** What the buyer does in the frame goes to the shop, by way of the host wherever that was agreed. */
export async function runCheckout(session: Session, first: Checkout): Promise<void> {
  const { host, delegate, send } = session;
  const offered = delegate.includes(DELEGATION.instruments) ? instrumentsIn(host.greeting) : [];
  const greeted = offered.length > 0 ? await send({ action: 'instruments', instruments: offered }) : {};
  if (!greeted) return;
  let checkout = greeted.checkout ?? first;

  async function act(action: EmbeddedAction): Promise<void> {
    show(undefined, true);
    const answer = await send(action);
    if (!answer) return;
    const before = checkout;
    checkout = answer.checkout ?? before;
    show(answer.error);
    announce(session, ANNOUNCED, before, checkout);
    if (checkout.status === 'completed') host.notify('complete', { checkout });
    else follow();
  }

  function follow(): void {
    if (checkout.status === 'complete_in_progress') setTimeout(() => act({ action: 'read' }), LOOK_AGAIN_MS);
  }

  async function viaHost(
    delegation: string,
    refused: string,
    then: (result: unknown) => EmbeddedAction,
  ): Promise<void> {
    show(undefined, true);
    const result = await host.request(`${delegation}_request`, { checkout });
    return succeeded(result) ? act(then(result)) : show(refused);
  }

  const intents: Intents = {
    act,
    pay: (total) =>
      delegate.includes(DELEGATION.credential)
        ? viaHost(DELEGATION.credential, 'Nothing was paid.', (result) => ({
            action: 'pay',
            total,
            instruments: instrumentsIn(result),
          }))
        : act({ action: 'pay', total }),
    async open(url) {
      if (!delegate.includes(DELEGATION.link)) return show(`You can read this at ${url}`);
      await host.request(`${DELEGATION.link}_request`, { url });
    },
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

  function show(notice?: string, busy = false): void {
    render(<EmbeddedCheckout checkout={checkout} notice={notice} busy={busy} intents={intents} />, document.body);
  }

  show();
  host.notify('start', { checkout });
  follow();
}
