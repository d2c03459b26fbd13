import { asRequested, type HttpRequest, type HttpResponse } from '@seamline/protocols/http';
import { at, listAt, parseJson, stringAt, walk } from '@seamline/protocols/json';
import { records } from '@seamline/protocols/records';
import { rpcAnswerIn } from '@seamline/protocols/ucp/mcp';
import { BANK_ACTION, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { pathBelow } from '@seamline/protocols/ucp/permalink';
import { RELEASES } from '@seamline/protocols/ucp/releases/index';
import { strayUrlsIn } from '@seamline/protocols/ucp/scopes';
import { tokenizerOperation } from '@seamline/protocols/ucp/tokenization';

const QUERIES = RELEASES.flatMap(({ queries }) => Object.values(queries));
const BANK_ACTIONS: readonly unknown[] = Object.values(BANK_ACTION);

/** Knows the requests of UCP's optional parts that are no operation on a checkout, cart, catalog or order. */
export interface OptionalTraffic {
  learn(response?: HttpResponse): void;
  /** `marked` says that the request or its answer is known to be UCP's. */
  has(request: HttpRequest, marked: () => boolean): boolean;
}

export function optionalTraffic(): OptionalTraffic {
  const [permalinks, surfaces] = [records<true>(), records<true>()];
  return {
    learn(response) {
      if (!response || ![NEW_CAPABILITY.permalink, '"actions"'].some((name) => response.body.includes(name))) return;
      const document = rpcAnswerIn(response);
      for (const url of strayUrlsIn(at(document, 'result', 'structuredContent') ?? document))
        surfaces.set(asRequested(url), true);
      for (const entry of listAt(document, 'ucp', 'capabilities', NEW_CAPABILITY.permalink)) {
        const endpoint = stringAt(entry, 'config', 'endpoint');
        if (endpoint) permalinks.set(endpoint, true);
      }
      walk(document, (value, path) => {
        if (BANK_ACTIONS.includes(path.at(-2))) surfaces.set(asRequested(stringAt(value, 'config', 'url') ?? ''), true);
      });
    },
    has(request, marked) {
      const { method, url, body = '' } = request;
      if (surfaces.has(asRequested(url)) || tokenizerOperation(request)) return true;
      if (method === 'GET') return [...permalinks.keys()].some((endpoint) => pathBelow(endpoint, url) !== undefined);
      return QUERIES.some(({ path, operation }) =>
        body.includes(operation)
          ? at(parseJson(body), 'params', 'name') === operation
          : new URL(url).pathname.endsWith(path) && marked(),
      );
    },
  };
}
