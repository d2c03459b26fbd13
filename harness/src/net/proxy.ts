import { once } from 'node:events';
import { request } from 'node:http';
import { request as secureRequest } from 'node:https';
import { connect, type LookupFunction, type Socket } from 'node:net';
import { unescape as decodePercent } from 'node:querystring';
import { getProxyForUrl } from 'proxy-from-env';
import { messageOf } from '../core/errors.ts';
import { isLoopbackAddress, lookupOf, permittedAddresses, type Reach } from './address.ts';

/** How a host is reached: at the addresses that were checked, or through a proxy, which resolves the name itself. */
export type Way = { lookup: LookupFunction; proxy?: undefined } | { proxy: URL; lookup?: undefined };

/**
 * Applies the address guard, and then HTTPS_PROXY, HTTP_PROXY and NO_PROXY. To a proxy, loopback would mean its own
 * machine, so that is always reached directly.
 */
export async function wayTo(place: URL, reach: Reach): Promise<Way> {
  const named = getProxyForUrl(place.href);
  // Behind a proxy, outside names often do not resolve.
  const resolve: Reach['resolve'] = named ? (name) => reach.resolve(name).catch(() => []) : reach.resolve;
  const addresses = await permittedAddresses(place, { ...reach, resolve });
  if (!named || addresses.some(isLoopbackAddress)) return { lookup: lookupOf(addresses) };
  const proxy = URL.parse(named);
  if (proxy && /^https?:$/.test(proxy.protocol)) return { proxy };
  throw new Error('was not requested, because HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is not an http:// or https:// URL');
}

/** Names the proxy without its password. */
export function proxyFailure(proxy: URL, error: unknown): Error {
  const [reason] = messageOf(error).split('\n');
  return new Error(
    `failed through the proxy ${proxy.origin} (${reason}). Check HTTPS_PROXY and HTTP_PROXY, or list the host in NO_PROXY`,
  );
}

async function tunnel(proxy: URL, authority: string, signal: AbortSignal): Promise<Socket> {
  const login = proxy.username && Buffer.from(decodePercent(`${proxy.username}:${proxy.password}`)).toString('base64');
  const headers = { host: authority, ...(login && { 'proxy-authorization': `Basic ${login}` }) };
  const send = proxy.protocol === 'https:' ? secureRequest : request;
  const call = send(proxy.origin, { method: 'CONNECT', path: authority, headers, agent: false, signal }).end();
  const [{ statusCode }, socket, early] = await once(call, 'connect');
  if (statusCode === 200) {
    socket.unshift(early);
    return socket;
  }
  socket.destroy();
  throw new Error(`it answered CONNECT with ${statusCode}`);
}

/** A bare connection to the host of a URL. `signal` abandons the attempt. */
export async function connectTo(place: URL, reach: Reach, signal: AbortSignal): Promise<Socket> {
  const { proxy, lookup } = await wayTo(place, reach);
  const port = Number(place.port || (place.protocol === 'https:' ? 443 : 80));
  if (proxy) {
    return tunnel(proxy, `${place.hostname}:${port}`, signal).catch((error: unknown) => {
      throw proxyFailure(proxy, error);
    });
  }
  const host = place.hostname.replace(/^\[|\]$/g, '');
  const socket = connect({ host, port, autoSelectFamily: true, lookup, signal });
  await once(socket, 'connect');
  return socket;
}
