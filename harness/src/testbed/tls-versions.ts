import { TLSSocket } from 'node:tls';
import { buildConnector } from 'undici';

/** Connects as undici would, and notes the version of TLS that each host agreed to. */
export function notingTls(
  versions: Map<string, string>,
  options: buildConnector.BuildOptions,
): buildConnector.connector {
  const connect = buildConnector(options);
  return (place, done) =>
    connect(place, (...result) => {
      const [, socket] = result;
      const version = socket instanceof TLSSocket && socket.getProtocol();
      if (version) versions.set(place.host ?? place.hostname, version);
      done(...result);
    });
}
