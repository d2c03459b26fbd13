import { once } from 'node:events';
import { get } from 'node:http';
import { get as secureGet } from 'node:https';
import { connect } from 'node:net';
import { CARD_PATH } from '@seamline/protocols/a2a/names';
import { stringAt } from '@seamline/protocols/json';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { readAuthorities } from '../../core/config/keys.ts';
import type { WebServer } from '../../core/config/web-server.ts';
import { messageOf } from '../../core/errors.ts';

const REFUSED = 'refused the connection';

/** An API has nothing at its root, and is known by its documents. */
const BELOW_ROOT = ['/index.html', PROFILE_PATH, CARD_PATH];

export function placeOf({ url, port }: WebServer): string {
  return url ?? `port ${port}`;
}

function causeOf(error: unknown): string {
  const code = stringAt(error, 'code') ?? '';
  if (code === 'ECONNREFUSED') return REFUSED;
  if (code === 'ABORT_ERR') return 'gave no answer';
  if (/CERT|SIGNATURE/.test(code)) return `has a certificate that is not trusted. Set "ca" or "ignoreHTTPSErrors"`;
  return `failed (${code || messageOf(error)})`;
}

async function connectionProblem({ url, port }: WebServer, signal: AbortSignal): Promise<string | undefined> {
  const place = new URL(url ?? `http://localhost:${port}`);
  const host = place.hostname.replace(/^\[|\]$/g, '');
  const socket = connect({ host, port: Number(place.port || (place.protocol === 'https:' ? 443 : 80)) });
  return once(socket, 'connect', { signal })
    .then(() => undefined, causeOf)
    .finally(() => socket.destroy());
}

function statusAt(place: URL, { ca, ignoreHTTPSErrors }: WebServer, signal: AbortSignal): Promise<number> {
  const trust = { ca: ca && readAuthorities(ca), rejectUnauthorized: !ignoreHTTPSErrors };
  return new Promise((resolve, reject) => {
    const options = { ...trust, agent: false, signal, headers: { accept: '*/*' } };
    (place.protocol === 'https:' ? secureGet : get)(place, options, (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    }).on('error', reject);
  });
}

/** Why a server is not ready, to follow its place in a sentence. Undefined if it is. */
export async function whyNotReady(server: WebServer, signal: AbortSignal): Promise<string | undefined> {
  if (!server.url) return connectionProblem(server, signal);
  const place = new URL(server.url);
  try {
    const status = await statusAt(place, server, signal);
    if (status < 404) return undefined;
    if (status === 404 && place.pathname === '/')
      for (const path of BELOW_ROOT) if ((await statusAt(new URL(path, place), server, signal)) < 404) return undefined;
    return `answered ${status}`;
  } catch (error) {
    return causeOf(error);
  }
}

/** A server that is merely slow or busy is still there. */
export async function isGone(server: WebServer): Promise<boolean> {
  return (await connectionProblem(server, AbortSignal.timeout(1000))) === REFUSED;
}
