import { once } from 'node:events';
import { isIP } from 'node:net';
import { connect, createSecureContext, TLSSocket } from 'node:tls';
import { readAuthorities } from '../../core/config/keys.ts';
import { plainRelay, type Relay } from './gate.ts';

/** The first byte that a TLS client sends [RFC 8446, 5.1]. */
const HANDSHAKE = 22;

/**
 * Chromium takes no further authority from its caller. So the gate makes each TLS connection itself, verified against
 * the usual authorities and those of a file, and speaks TLS anew to the browser. No byte reaches a server that fails.
 */
export async function verifyingRelay(authorities: string): Promise<Relay> {
  const { throwawayCertificates } = await import('../../net/certificates.ts');
  const { cert, key } = await throwawayCertificates();
  const inward = createSecureContext({ cert, key });
  const outward = createSecureContext({ ca: readAuthorities(authorities) });
  return async (client, server, host) => {
    await once(client, 'readable');
    const opening: Buffer | null = client.read();
    if (!opening) return void client.destroy();
    client.unshift(opening);
    if (opening[0] !== HANDSHAKE) return plainRelay(client, server, host);
    const servername = isIP(host) ? undefined : host;
    const verified = connect({ socket: server, host, servername, secureContext: outward, rejectUnauthorized: true });
    await once(verified, 'secureConnect');
    return plainRelay(new TLSSocket(client, { isServer: true, secureContext: inward }), verified, host);
  };
}
