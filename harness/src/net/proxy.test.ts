import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { throwawayCertificates } from './certificates.ts';
import { createHosts } from './hosts.ts';
import { openNetwork } from './network.ts';
import { connectTo, wayTo } from './proxy.ts';

const NAMES = { 'shop.test': '203.0.113.7', 'intranet.test': '10.0.0.7', 'dev.test': '127.0.0.1' };
const resolve = async (name) => (NAMES[name] ? [{ address: NAMES[name], family: 4 }] : Promise.reject(new Error('no')));
const reach = { named: new Map([['http://dev.test', 'loopback']]), zone: 'public', resolve };

function setProxy(url, exceptions = '') {
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, url);
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, exceptions);
}

beforeEach(() => () => vi.unstubAllEnvs());

/** A proxy that answers in each host's place, and so connects nowhere. */
async function behindProxy(onConnect, config = {}) {
  const server = createServer((asked, out) => out.end(`${asked.url} ${asked.headers['proxy-authorization']}`));
  await once(server.on('connect', onConnect).listen(0, '127.0.0.1'), 'listening');
  setProxy(`http://name:p%40ss@127.0.0.1:${server.address().port}`);
  const network = openNetwork(() => false, 10_000, { reach, config, hosts: createHosts() });
  onTestFinished(() => {
    server.close().closeAllConnections();
    return network.close();
  });
  return (url, headers = {}) => network.send({ method: 'GET', url, headers });
}

test('the guard comes before the proxy, which is not used for loopback or what NO_PROXY lists', async () => {
  setProxy('http://proxy.test:3128', 'shop.test:8443');
  const proxyFor = async (url) => (await wayTo(new URL(url), reach)).proxy?.host;
  expect(await proxyFor('https://shop.test')).toBe('proxy.test:3128');
  expect(await proxyFor('https://unresolved.test')).toBe('proxy.test:3128');
  expect(await proxyFor('https://shop.test:8443')).toBeUndefined();
  expect(await proxyFor('http://dev.test')).toBeUndefined();
  await expect(proxyFor('https://intranet.test')).rejects.toThrow('is a private address');
  await expect(proxyFor('http://10.0.0.7')).rejects.toThrow('is a private address');
  setProxy('socks5://proxy.test');
  await expect(proxyFor('https://shop.test')).rejects.toThrow('is not an http:// or https:// URL');
});

test('plain HTTP goes to the proxy with its credentials and the URL that was checked', async () => {
  const get = await behindProxy(() => undefined);
  const { body } = await get('http://unresolved.test/a?b', { host: 'intranet.test' });
  expect(body).toBe(`http://unresolved.test/a?b Basic ${btoa('name:p@ss')}`);
});

test("HTTPS is tunnelled, and the host's certificate is verified against the config's authorities", async () => {
  const { ca, cert, key } = await throwawayCertificates();
  const folder = mkdtempSync(join(tmpdir(), 'proxy-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'ca.pem'), ca);
  const host = createSecureServer({ cert, key }, (asked, out) => out.end(`${asked.headers['proxy-authorization']}`));
  const tunnel = (_, socket) => socket.write('HTTP/1.1 200 OK\r\n\r\n', () => host.emit('connection', socket));
  const trusting = await behindProxy(tunnel, { ca: join(folder, 'ca.pem') });
  expect(await trusting('https://localhost/')).toMatchObject({ body: 'undefined', tls: 'TLSv1.3' });
  await expect((await behindProxy(tunnel))('https://localhost/')).rejects.toThrow('certificate that is not trusted');
});

test("a proxy's refusal is not taken for the host's answer, and shows no password", async () => {
  const get = await behindProxy((_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  const refusal = /failed through the proxy http:\/\/127.0.0.1:\d+ \(it answered CONNECT with 403\)/;
  await expect(get('https://shop.invalid/')).rejects.toThrow(refusal);
  await expect(connectTo(new URL('https://shop.invalid'), reach, new AbortController().signal)).rejects.toThrow(
    refusal,
  );
});

test("a bare connection, such as the browser's, is tunnelled", async () => {
  await behindProxy(({ url, headers }, socket) =>
    socket.end(`HTTP/1.1 200 OK\r\n\r\n${url} ${headers['proxy-authorization']}`),
  );
  const socket = await connectTo(new URL('https://shop.invalid'), reach, new AbortController().signal);
  expect(await text(socket)).toBe(`shop.invalid:443 Basic ${btoa('name:p@ss')}`);
});
