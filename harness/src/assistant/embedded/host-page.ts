export const HOST_DOCUMENT = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Host</title>
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; --accent: light-dark(#4740d4, #aaa6ff);
  --rule: light-dark(#d9dce3, #3a3f4b); --muted: light-dark(#565e70, #a6adbd); --card: light-dark(#fff, #1d2028) }
* { box-sizing: border-box }
body { display: flex; flex-direction: column; height: 100dvh; margin: 0; background: var(--card) }
header, aside:not(:empty) { padding: .6rem 1.25rem; overflow-wrap: anywhere }
header { border-bottom: 1px solid var(--rule); color: var(--accent); font-weight: 600 }
aside:not(:empty) { border-top: 1px solid var(--rule) }
iframe { flex: 1; width: 100%; min-height: 0; border: 0 }
dialog { width: min(92vw, 26rem); padding: 1.25rem; border: 1px solid var(--rule); border-top: .5rem solid var(--accent);
  border-radius: .9rem; background: var(--card) }
dialog::backdrop { background: #0007 }
h2 { margin: 0; font-size: 1.4rem; line-height: 1.2 }
dl { display: grid; grid-template-columns: auto 1fr; gap: .3rem 1.25rem; margin: 1rem 0; padding: .75rem 0;
  border-block: 1px solid var(--rule) }
dt { color: var(--muted) }
dd { margin: 0; overflow-wrap: anywhere }
form { display: flex; gap: .75rem }
button { flex: 1; padding: .5rem .9rem; border: 1px solid var(--accent); border-radius: .5rem; background: none;
  color: var(--accent); font: inherit; font-weight: 600; cursor: pointer }
button[value=yes] { background: var(--accent); color: var(--card) }
</style>
<header>Seamline assistant</header>
<iframe title="Checkout" sandbox="allow-scripts allow-forms allow-same-origin" credentialless></iframe>
<dialog aria-labelledby="question"><h2 id="question"></h2><dl></dl>
<form method="dialog"><button value="no">Cancel</button><button value="yes">Approve</button></form></dialog>
<aside aria-live="polite"></aside>
</html>`;

/** What the host's page calls for each message of the frame. It resolves to the answer's JSON, or to nothing. */
export type Relay = (body: string, overPort: boolean) => Promise<string>;

/** Runs in the host's page: loads the frame, and carries messages between it and `relay`. */
export function loadFrame({ url, relay }: { url: string; relay: string }): void {
  const frame = document.querySelector('iframe');
  const { origin } = new URL(url);

  async function receive({ data }: MessageEvent, port?: MessagePort): Promise<void> {
    const text: string = await Reflect.get(window, relay)(
      typeof data === 'string' ? data : JSON.stringify(data),
      !!port,
    );
    if (!text) return;
    const answer = JSON.parse(text);
    const transfer: MessagePort[] = [];
    if (answer.result?.upgrade) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (event) => receive(event, port1);
      answer.result.upgrade.port = port2;
      transfer.push(port2);
    }
    if (port) port.postMessage(answer, transfer);
    else frame?.contentWindow?.postMessage(answer, origin, transfer);
  }

  addEventListener('message', (event) => {
    if (event.source === frame?.contentWindow && event.origin === origin) receive(event);
  });
  frame?.setAttribute('src', url);
}

/** Runs in the host's page: tells the buyer something beside the frame. */
export function showInHost(text: string): void {
  document.querySelector('aside')?.replaceChildren(text);
}

/** Runs in the host's page. The frame gets a few turns first, so that the trace shows whatever else it posts. */
export async function removeFrame(): Promise<void> {
  for (let turn = 0; turn < 5; turn++) await new Promise((resolve) => setTimeout(resolve, 10));
  document.querySelector('iframe')?.remove();
}

export interface Sheet {
  question: string;
  /** What the buyer agrees to, by its label. */
  terms: Record<string, string>;
}

/** Runs in the host's page: its sheet for a payment or a choice. Resolves to whether the buyer approved. */
export function askBuyer({ question, terms }: Sheet): Promise<boolean> {
  return new Promise((resolve) => {
    const dialog = document.querySelector('dialog');
    const rows = Object.entries(terms).flatMap(([label, text]) => [
      Object.assign(document.createElement('dt'), { textContent: label }),
      Object.assign(document.createElement('dd'), { textContent: text }),
    ]);
    dialog?.querySelector('h2')?.replaceChildren(question);
    dialog?.querySelector('dl')?.replaceChildren(...rows);
    // Escape leaves the last answer in place.
    if (dialog) dialog.returnValue = '';
    dialog?.addEventListener('close', () => resolve(dialog.returnValue === 'yes'), { once: true });
    dialog?.showModal();
  });
}
