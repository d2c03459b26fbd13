import { randomInt } from 'node:crypto';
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

/** A free port from below those that the system hands out, so that no other test's server or connection is given it. */
export async function freePort() {
  const port = randomInt(20_000, 32_000);
  const server = createServer().listen(port, '127.0.0.1');
  const isFree = await once(server, 'listening').then(Boolean, () => false);
  await once(server.close(), 'close');
  return isFree ? port : freePort();
}

export function json(body) {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}
