import type { HttpRequest } from '@seamline/protocols/http';
import {
  FORM_TYPE,
  OPENID_METADATA_PATH,
  RESOURCE_METADATA_PATH,
  SERVER_METADATA_PATH,
} from '@seamline/protocols/oauth/names';
import { parametersIn } from '@seamline/protocols/oauth/wire';
import type { Label, Party } from './trace.ts';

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

export function oauthLabel(request: HttpRequest, to: Party): Label | undefined {
  const url = new URL(request.url);
  const operation = operationOf(request, url) ?? (to === 'identity' ? `${request.method} ${url.pathname}` : undefined);
  return operation === undefined ? undefined : { protocol: 'oauth', operation };
}
