import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { lookupOf, permittedAddresses, type Reach } from '../../testbed/address.ts';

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
function destinationIn(request: Buffer, { named }: Reach): { url: URL; port: number } {
  const end = 5 + request.readUInt8(4);
  const [host, port] = [request.toString('latin1', 5, end), request.readUInt16BE(end)];
  const authority = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const secure = new URL(`https://${authority}`);
  return { url: named.has(secure.origin) ? secure : new URL(`http://${authority}`), port };
}

async function admit(client: Socket, reach: Reach, relay: Relay): Promise<void> {
  await once(client, 'data');
  client.write(NO_AUTHENTICATION);
  const [request] = await once(client, 'data');
  client.pause();
  const { url, port } = destinationIn(request, reach);
  const addresses = await permittedAddresses(url, reach);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const server = connect({ host, port, autoSelectFamily: true, lookup: lookupOf(addresses) });
  client.once('close', () => server.destroy());
  server.on('error', () => client.destroy());
  await once(server, 'connect');
  client.write(CONNECTED);
  await relay(client, server, host);
}

/**
 * A proxy that holds a browser to a target's reach. Unlike request interception it also sees redirects, workers and
 * sockets, and it connects to the very address that it has checked.
 */
export async function openGate(reach: Reach, relay = plainRelay): Promise<Gate> {
  const server = createServer((client) => {
    client.on('error', () => client.destroy());
    admit(client, reach, relay).catch(() => client.destroy());
  }).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  return { url: `socks5://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => void server.close() };
}
