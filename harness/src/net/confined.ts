import type { Transport } from '@seamline/protocols/http';

/** A network on which there is nothing but the testbed's own parties. No other name is even resolved. */
export function confined(isOurs: (origin: string) => boolean, network: Transport): Transport {
  return async (request, reader) => {
    if (isOurs(new URL(request.url).origin)) return network(request, reader);
    throw new Error(`${request.method} ${request.url} was not requested, because it lies outside this testbed`);
  };
}
