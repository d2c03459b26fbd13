import { Agent, createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';

// The baseline of the row `tap`: a reverse proxy that only pipes. With a number it also holds each answer back for so many
// milliseconds, as a distant server's would be.

const { hostname, port } = new URL(process.argv[2] ?? '');
const delayMs = Number(process.argv[3] ?? 0);
const agent = new Agent({ keepAlive: true });
const server = createServer((incoming, outgoing) => {
  const { method, url: path, headers } = incoming;
  const call = request({ hostname, port, method, path, headers, agent }, (response) => {
    const pass = (): unknown => response.pipe(outgoing.writeHead(response.statusCode ?? 502, response.headers));
    if (delayMs > 0) setTimeout(pass, delayMs);
    else pass();
  });
  incoming.pipe(call.on('error', () => outgoing.destroy()));
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
