import type { HttpRequest } from '@seamline/protocols/http';
import { isSuccess } from '@seamline/protocols/http';
import {
  FORM_TYPE,
  OPENID_METADATA_PATH,
  RESOURCE_METADATA_PATH,
  SERVER_METADATA_PATH,
} from '@seamline/protocols/oauth/names';
import { parametersIn } from '@seamline/protocols/oauth/wire';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import type { Attempt } from '../../../core/check/attempt.ts';
import { saying, turnedAway } from '../../../core/check/attempt.ts';
import type { Protocol } from '../../../core/check/catalogue.ts';
import { bodyOf } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { httpExchanges } from '../../../core/trace/trace.ts';

/** Endpoints lie where a server likes, so a request is known by its parameters. */
function operationOf({ method, headers, body }: HttpRequest, { pathname, searchParams }: URL): string | undefined {
  if (method === 'GET') {
    if (pathname.includes(SERVER_METADATA_PATH) || pathname.endsWith(OPENID_METADATA_PATH)) return 'server_metadata';
    if (pathname.includes(RESOURCE_METADATA_PATH)) return 'resource_metadata';
    return searchParams.has('response_type') && searchParams.has('client_id') ? 'authorize' : undefined;
  }
  const form = headers['content-type']?.startsWith(FORM_TYPE) ? parametersIn(body) : {};
  if (form.grant_type !== undefined) return 'token';
  if (form.token === undefined) return undefined;
  if (/revo[kc]/i.test(pathname)) return 'revoke';
  return /introspect/i.test(pathname) ? 'introspect' : undefined;
}

const ADVICE: Record<string, string> = {
  // OAuth has a server redirect with every other error.
  'authorize 400': 'Give an id and a redirectUri that it has registered under "client" in the config.',
  'server_metadata 404':
    'Seamline needs that metadata to sign a buyer in. If you have no authorization server, give each of "buyers" a token.',
};

/** A server may keep its metadata in either of two places, and a buyer's browser is sent on by a redirect. */
function* identityAttempts(trace: Trace): Iterable<Attempt> {
  for (const exchange of httpExchanges(trace)) {
    const { operation, response, deliberate, from } = exchange;
    if (from !== 'assistant' || deliberate || !/^(server_metadata|authorize|token|revoke)$/.test(operation)) continue;
    const words = explanationIn(bodyOf(exchange, 'response'));
    const about = { party: 'identity', operation } as const;
    const status = response?.status ?? 0;
    if (isSuccess(status) || (status >= 300 && status < 400)) yield { ...about, outcome: 'served' };
    else {
      const advice = ADVICE[`${operation} ${status}`];
      const said = `HTTP ${status}${saying(words)}`;
      yield { ...about, outcome: 'refused', said, ...(advice && { advice }), ...turnedAway(exchange, words) };
    }
  }
}

/** The rules on OAuth are UCP's, and are among its checks. */
export const OAUTH: Protocol = {
  id: 'oauth',
  title: 'OAuth',
  recogniser: () => (request, to) => {
    const url = new URL(request.url);
    const operation = operationOf(request, url) ?? (to === 'identity' && `${request.method} ${url.pathname}`);
    return operation ? { operation } : undefined;
  },
  attempts: identityAttempts,
  checks: [],
};
