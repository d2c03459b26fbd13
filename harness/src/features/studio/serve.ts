import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { cannotListen } from '../../net/listener.ts';
import { createStudioApp } from './app.ts';
import { createLastingPool } from './lasting-pool.ts';
import { createSeats, type SeatLimits } from './seats.ts';
import { dropSlowReaders } from './slow-readers.ts';
import { openStudioState, type StudioState, type StudioStateOptions } from './state.ts';

const LOOPBACK = '127.0.0.1';

interface ServeOptions extends Omit<StudioStateOptions, 'browser'> {
  port: number;
  /** The address on which to serve a class. */
  host?: string;
  seatLimits?: SeatLimits;
  /** By which seats expire. */
  clock?(): number;
}

export interface Studio {
  /** One for each address at which it is served, the likeliest first. */
  urls: string[];
  /** The one whose parties outside clients can call. */
  state: StudioState;
  close(): Promise<void>;
}

function addressesOf(host: string): string[] {
  if (host !== '0.0.0.0' && host !== '::') return [isIPv6(host) ? `[${host}]` : host];
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return [
    ...all.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address),
    LOOPBACK,
  ];
}

export async function serveStudio({ host, testbed, onFinding, ...given }: ServeOptions): Promise<Studio> {
  const browser = createLastingPool();
  const state = await openStudioState({ testbed, browser, onFinding });
  const server = createServer().listen(given.port, host ?? LOOPBACK);
  await once(server, 'listening').catch(async (error: unknown) => {
    await state.close();
    throw cannotListen(given.port, error, host ? '--host or --port' : '--port');
  });
  const { port } = server.address() as AddressInfo;
  // The team's parties, and the credentials for them, are not for whoever takes a seat.
  const forLearner = { ...testbed, ports: undefined, target: undefined, confined: true };
  const played = host ? forLearner : testbed;
  const seats = host
    ? createSeats(() => openStudioState({ testbed: forLearner, browser }), given.seatLimits, given.clock)
    : undefined;
  const addresses = addressesOf(host ?? LOOPBACK);
  const hostnames = [...addresses, 'localhost', ...(host ? [hostname(), `${hostname()}.local`] : [])];
  dropSlowReaders(server);
  server.on('request', getRequestListener(createStudioApp({ port, hostnames, state, seats, played }).fetch));
  return {
    urls: addresses.map((address) => `http://${address}:${port}`),
    state,
    async close() {
      server.close().closeAllConnections();
      await Promise.all([state.close(), seats?.close()]);
      await browser.close();
    },
  };
}
