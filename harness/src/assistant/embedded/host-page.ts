export const HOST_DOCUMENT = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Host</title>
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
body { display: flex; flex-direction: column; max-width: 45rem; height: 100dvh; margin: auto }
iframe { flex: 1; width: 100%; min-height: 0; border: 0 }
aside:not(:empty) { padding: .75rem 1.25rem; overflow-wrap: anywhere }
dialog { min-width: 16rem; padding: .25rem 1.25rem 1.25rem; border: 1px solid GrayText; border-radius: .9rem }
dialog::backdrop { background: #0007 }
button { margin-right: .5rem; padding: .4rem .9rem; font: inherit }
</style>
<iframe title="Checkout" sandbox="allow-scripts allow-forms allow-same-origin" credentialless></iframe>
<dialog><form method="dialog"><p></p><button value="no">Cancel</button><button value="yes">Approve</button></form></dialog>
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

/** Runs in the host's page: its sheet for a payment or a choice. Resolves to whether the buyer approved. */
export function askBuyer(question: string): Promise<boolean> {
  return new Promise((resolve) => {
    const dialog = document.querySelector('dialog');
    dialog?.querySelector('p')?.replaceChildren(question);
    dialog?.addEventListener('close', () => resolve(dialog.returnValue === 'yes'), { once: true });
    dialog?.showModal();
  });
}
