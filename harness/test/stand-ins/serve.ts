import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server on loopback for one test. `answer` returns `[status, body, headers]`, or nothing if it writes by itself. */
export async function serve(answer, tls?) {
  const requests = [];
  const server = (tls ? createSecureServer(tls) : createServer()).on('request', async (incoming, outgoing) => {
    const request = {
      method: incoming.method,
      path: incoming.url,
      headers: incoming.headers,
      text: await text(incoming),
    };
    requests.push(request);
    const reply = await answer(request, outgoing);
    if (!reply) return;
    const [status, body, headers] = reply;
    const type = typeof body === 'string' ? 'text/html' : 'application/json';
    outgoing
      .writeHead(status, { 'content-type': type, ...headers })
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  const { port } = server.address();
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`, port, requests, close };
}

/** A port that was free a moment ago. */
export async function freePort() {
  const { port, close } = await serve(() => undefined);
  close();
  return port;
}

export function json(body) {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}
