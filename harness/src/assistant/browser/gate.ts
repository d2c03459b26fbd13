import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import type { Reach } from '../../net/address.ts';
import { connectTo } from '../../net/proxy.ts';

/** The messages of SOCKS 5 (RFC 1928) that a gate sends. */
const NO_AUTHENTICATION = Buffer.from([5, 0]);
const CONNECTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);

/** Carries one connection between the browser and the server of a host. */
export type Relay = (client: Socket, server: Socket, host: string) => Promise<void>;

export const plainRelay: Relay = (client, server) => pipeline(client, server, client);

export interface Gate {
  url: string;
  close(): void;
}

/** Chromium always sends the host as text, even where it is an address. */
function destinationIn(request: Buffer, { named }: Reach): URL {
  const end = 5 + request.readUInt8(4);
  const [host, port] = [request.toString('latin1', 5, end), request.readUInt16BE(end)];
  const authority = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const secure = new URL(`https://${authority}`);
  const plain = new URL(`http://${authority}`);
  // SOCKS does not give the scheme, which decides on the proxy.
  return named.has(secure.origin) || (port === 443 && !named.has(plain.origin)) ? secure : plain;
}

async function admit(client: Socket, reach: Reach, relay: Relay): Promise<void> {
  await once(client, 'data');
  client.write(NO_AUTHENTICATION);
  const [request] = await once(client, 'data');
  client.pause();
  const url = destinationIn(request, reach);
  const leaving = new AbortController();
  client.once('close', () => leaving.abort());
  const server = await connectTo(url, reach, leaving.signal);
  client.once('close', () => server.destroy());
  server.on('error', () => client.destroy());
  client.write(CONNECTED);
  await relay(client, server, url.hostname.replace(/^\[|\]$/g, ''));
}

/**
 * A proxy that holds a browser to a target's reach. Unlike request interception it also sees redirects, workers and
 * sockets, and it connects to the very address that it has checked, or through the proxy of the environment.
 */
export async function openGate(reach: Reach, relay = plainRelay): Promise<Gate> {
  const server = createServer((client) => {
    client.on('error', () => client.destroy());
    admit(client, reach, relay).catch(() => client.destroy());
  }).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  return { url: `socks5://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => void server.close() };
}
