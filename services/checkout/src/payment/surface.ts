import { BANK_ACTION } from '@seamline/protocols/ucp/names';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { html, raw } from 'hono/html';

export const SURFACE_HEADERS = { 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' };

/** The surface's half of [authentication > Ready Handshake]. It cannot know its host's origin, and tells it no secret. */
const SCRIPT = `
const { id, version, expired } = document.body.dataset;
const send = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
async function finish(decision) {
  await fetch(location.pathname + '/result', { method: 'POST', body: new URLSearchParams({ decision }) });
  send({ method: 'action.done', params: { id } });
}
function begin() {
  const messages = [{ type: 'error', code: 'action_expired', content: 'This step is over.', severity: 'recoverable' }];
  if (expired) return send({ method: 'action.error', params: { id, error: { ucp: { version, status: 'error' }, messages } } });
  const question = document.querySelector('main');
  if (!question) return finish('collected');
  question.hidden = false;
  for (const button of question.querySelectorAll('button')) button.onclick = () => finish(button.value);
}
addEventListener('message', ({ source, data }) => {
  if (source === parent && data?.id === 'ready' && data.result) begin();
});
send({ id: 'ready', method: 'action.ready', params: { id, version } });`;

const QUESTION = html`<main hidden><h1>Test bank</h1><p>Do you confirm this payment?</p>
<button value="confirm">Confirm</button> <button value="refuse">Refuse</button></main>`;

/** The page for an Action of this type, or without one, for an Action that is over. */
export function surfacePage(id: string, type: string | undefined): ReturnType<typeof html> {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Test bank</title>
<link rel="icon" href="data:,">
<body data-id="${id}" data-version="${AUGUST_25.version}" data-expired="${type ? '' : 'yes'}">
${type === BANK_ACTION.challenge ? QUESTION : ''}
<script>${raw(SCRIPT)}</script>
</body>
</html>`;
}
