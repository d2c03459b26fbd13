import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { cannotListen } from '../../net/listener.ts';
import { createStudioApp } from './app.ts';
import { type Bench, type BenchOptions, openBench } from './bench.ts';
import { createLastingPool } from './lasting-pool.ts';
import { createSeats } from './seats.ts';
import { dropSlowReaders } from './slow-readers.ts';

const LOOPBACK = '127.0.0.1';

interface ServeOptions extends Omit<BenchOptions, 'browser'> {
  port: number;
  /** The address on which to serve a class. */
  host?: string;
}

export interface Studio {
  /** One for each address at which it is served, the likeliest first. */
  urls: string[];
  /** The one whose parties outside clients can call. */
  bench: Bench;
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
  const bench = await openBench({ testbed, browser, onFinding });
  const server = createServer().listen(given.port, host ?? LOOPBACK);
  await once(server, 'listening').catch(async (error: unknown) => {
    await bench.close();
    throw cannotListen(given.port, error, host ? '--host or --port' : '--port');
  });
  const { port } = server.address() as AddressInfo;
  const forLearner = { ...testbed, ports: undefined, confined: true };
  const seats = host ? createSeats(() => openBench({ testbed: forLearner, browser })) : undefined;
  const addresses = addressesOf(host ?? LOOPBACK);
  const hostnames = [...addresses, 'localhost', ...(host ? [hostname(), `${hostname()}.local`] : [])];
  dropSlowReaders(server);
  server.on('request', getRequestListener(createStudioApp({ port, hostnames, bench, seats }).fetch));
  return {
    urls: addresses.map((address) => `http://${address}:${port}`),
    bench,
    async close() {
      server.close().closeAllConnections();
      await Promise.all([bench.close(), seats?.close()]);
      await browser.close();
    },
  };
}
