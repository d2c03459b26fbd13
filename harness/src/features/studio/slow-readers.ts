import type { Server, ServerResponse } from 'node:http';

const MOST_UNSENT_BYTES = 32 * 1024 * 1024;

/** An answer stays in memory until it is read. Beyond a limit the oldest are cut off, and a viewer then asks again. */
export function dropSlowReaders(server: Server, mostBytes = MOST_UNSENT_BYTES): void {
  const open = new Set<ServerResponse>();
  server.prependListener('request', (_, response) => {
    let bytes = 0;
    for (const earlier of [...open].reverse()) {
      // The newest is spared however large it is, so that one slow viewer gets somewhere.
      if (bytes > 0 && earlier.writableLength > 0 && bytes + earlier.writableLength > mostBytes) earlier.destroy();
      else bytes += earlier.writableLength;
    }
    open.add(response.once('close', () => open.delete(response)));
  });
}
