import { listAt } from '@seamline/protocols/json';
import { delegationsAskedIn, delegationsOf, PAYMENT_CREDENTIAL } from '@seamline/protocols/ucp/embedded';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import { render } from 'preact';
import type { EmbeddedAction } from '../../embedded/routes.ts';
import { type Host, meetHost, succeeded } from './host.ts';
import { EmbeddedCheckout } from './view.tsx';

/** Totals come last [embedded-checkout > ec.totals.change]. */
const ANNOUNCED = ['line_items', 'buyer', 'fulfillment', 'payment', 'messages', 'totals'] as const;
const query = new URLSearchParams(location.search);

async function send(action: EmbeddedAction): Promise<{ checkout?: Checkout; error?: string }> {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(action) };
  return fetch(location.href, init)
    .then((response) => response.json())
    .catch(() => ({ error: 'The shop did not answer.' }));
}

function announce(host: Host, before: Checkout, checkout: Checkout): void {
  for (const member of ANNOUNCED) {
    if (JSON.stringify(before[member]) !== JSON.stringify(checkout[member]))
      host.notify(`ec.${member}.change`, { checkout });
  }
  if (checkout.status === 'completed') host.notify('ec.complete', { checkout });
}

function show(host: Host, delegate: readonly string[], checkout: Checkout, problem?: string, busy = false): void {
  async function act(action: EmbeddedAction): Promise<void> {
    show(host, delegate, checkout, undefined, true);
    if (action.action === 'pay' && delegate.includes(PAYMENT_CREDENTIAL)) {
      const result = await host.request(`ec.${PAYMENT_CREDENTIAL}_request`, { checkout });
      if (!succeeded(result)) return show(host, delegate, checkout, 'Nothing was paid.');
      action.instruments = listAt(result, 'checkout', 'payment', 'instruments');
    }
    const { checkout: next = checkout, error } = await send(action);
    show(host, delegate, next, error);
    announce(host, checkout, next);
  }
  render(<EmbeddedCheckout checkout={checkout} problem={problem} busy={busy} act={act} />, document.body);
}

async function start(): Promise<void> {
  document.documentElement.style.colorScheme = query.get('ec_color_scheme')?.match(/^(light|dark)$/)?.[0] ?? '';
  const { checkout, error } = await send({ action: 'read' });
  const delegate = delegationsAskedIn(location.href).filter((name) => delegationsOf(checkout)?.includes(name));
  const host = await meetHost(delegate);
  if (host && checkout) {
    show(host, delegate, checkout);
    host.notify('ec.start', { checkout });
    return;
  }
  const content = error ?? 'This checkout needs a host that frames it.';
  document.body.textContent = content;
  const messages = [{ type: 'error', code: 'invalid_state_error', content, severity: 'unrecoverable' }];
  host?.notify('ec.error', { ucp: { version: query.get('ec_version'), status: 'error' }, messages });
}

start();
