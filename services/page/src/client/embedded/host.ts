import { at } from '@seamline/protocols/json';

/** The host that frames this page, as far as the embedded protocol lets the page talk to it. Methods go by their short names. */
export interface Host {
  /** The `result` with which it finished the handshake. */
  greeting?: unknown;
  /** Resolves to the `result`, which is absent if the host answered with a JSON-RPC error. */
  request(method: string, params: object): Promise<unknown>;
  notify(method: string, params: object): void;
}

export function succeeded(result: unknown): boolean {
  return at(result, 'ucp', 'status') === 'success';
}

/** Shakes hands with the parent window, and moves to its port if it offers one. Nothing, if the host refuses. */
export async function meetHost(prefix: string, delegate: readonly string[]): Promise<Host | undefined> {
  // The document's frame-ancestors has already decided who the parent may be.
  const origin = location.ancestorOrigins?.[0] ?? URL.parse(document.referrer)?.origin;
  if (window.parent === window || !origin) return undefined;
  const waiting = new Map<unknown, (result: unknown) => void>();
  const receive = ({ data }: MessageEvent): void => waiting.get(at(data, 'id'))?.(at(data, 'result'));
  let port: MessagePort | undefined;
  addEventListener('message', (event) => {
    if (!port && event.source === window.parent && event.origin === origin) receive(event);
  });

  function post(message: object): void {
    const rpc = { jsonrpc: '2.0', ...message };
    if (port) port.postMessage(rpc);
    else window.parent.postMessage(rpc, { targetOrigin: origin });
  }
  const host: Host = {
    notify: (method, params) => post({ method: prefix + method, params }),
    request: (method, params) =>
      new Promise((resolve) => {
        const id = `request_${waiting.size + 1}`;
        waiting.set(id, resolve);
        post({ id, method: prefix + method, params });
      }),
  };

  let result = await host.request('ready', { delegate });
  const offered = at(result, 'upgrade', 'port');
  if (offered instanceof MessagePort) {
    port = offered;
    port.onmessage = receive;
    result = await host.request('ready', { delegate });
  }
  return succeeded(result) ? { ...host, greeting: result } : undefined;
}
