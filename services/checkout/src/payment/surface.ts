import { stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { type Html, smallPage } from '@seamline/protocols/small-page';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import { BANK_ACTION } from '@seamline/protocols/ucp/names';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { html, raw } from 'hono/html';
import type { Action } from '../actions.ts';
import type { Session } from '../checkouts.ts';
import type { Shop } from '../shop.ts';

export const SURFACE_HEADERS = { 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' };

const OVER = 'This step is over.';

/** The surface's half of [authentication > Ready Handshake]. It cannot know its host's origin, and tells it no secret. */
const SCRIPT = `
const { id, version, expired } = document.currentScript.dataset;
const [note, choices] = document.querySelectorAll('[role=status], #choices');
const send = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
function show(text, asks) {
  note.textContent = text;
  if (choices) choices.hidden = !asks;
}
async function finish(decision) {
  show('One moment…');
  const body = new URLSearchParams({ decision });
  const answer = await fetch(location.pathname + '/result', { method: 'POST', body }).catch(() => undefined);
  if (!answer?.ok) return show('The bank did not answer. Try again.', true);
  show(choices ? 'The bank has your answer.' : 'The bank has checked your device.');
  send({ method: 'action.done', params: { id } });
}
function begin() {
  const messages = [{ type: 'error', code: 'action_expired', content: '${OVER}', severity: 'recoverable' }];
  if (expired) return send({ method: 'action.error', params: { id, error: { ucp: { version, status: 'error' }, messages } } });
  if (!choices) return finish('collected');
  show('Do you confirm this payment?', true);
  for (const button of choices.children) button.onclick = () => finish(button.value);
}
addEventListener('message', ({ source, data }) => {
  if (source === parent && data?.id === 'ready' && data.result) begin();
});
send({ id: 'ready', method: 'action.ready', params: { id, version } });`;

const CHOICES = html`<div id="choices" hidden>
<button value="confirm">Confirm</button> <button value="refuse">Refuse</button></div>`;

function paymentOf({ name, currency }: Shop, { processing, instrument }: Session): Html {
  const digits = stringAt(instrument, 'display', 'last_digits');
  return html`<p><strong>${formatMoney(amountIn(processing?.view) ?? 0, currency)}</strong> to
<strong>${name}</strong>${digits && `, from the card ending\u00a0${digits}`}.</p>`;
}

/** The page for a session's Action, or without one, for an Action that is over. */
export function surfacePage(shop: Shop, id: string, session?: Session, action?: Action): Html {
  const asks = session && action?.type === BANK_ACTION.challenge;
  return smallPage(
    'Test Bank',
    html`${asks && paymentOf(shop, session)}<p role="status">${action ? 'One moment…' : OVER}</p>${asks && CHOICES}
<script data-id="${id}" data-version="${AUGUST_25.version}" data-expired="${action ? '' : 'yes'}">${raw(SCRIPT)}</script>`,
  );
}
