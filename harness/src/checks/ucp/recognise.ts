import type { HttpRequest } from '@seamline/protocols/http';
import { at, parseJson, stringAt } from '@seamline/protocols/json';
import { records } from '@seamline/protocols/records';
import { mcpCallIn } from '@seamline/protocols/ucp/mcp';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { restOperation } from '@seamline/protocols/ucp/rest';
import type { Recogniser } from '../../core/check/catalogue.ts';
import { profileNamedIn } from '../readings/http/documents.ts';

function isOrderWebhook({ method, headers, body }: HttpRequest): boolean {
  return method === 'POST' && ('webhook-id' in headers || at(parseJson(body), 'checkout_id') !== undefined);
}

function mcpOperation(rpc: unknown): string | undefined {
  return at(rpc, 'jsonrpc') === undefined ? undefined : (mcpCallIn(rpc)?.operation ?? stringAt(rpc, 'method'));
}

/** A platform's profile may lie at any URL, and is known by an earlier request that has named it. */
export function ucpRecogniser(): Recogniser {
  const platformProfiles = records<true>();
  return (request, to) => {
    const { method, url, body } = request;
    const { pathname } = new URL(url);
    const named = profileNamedIn(request);
    if (named) platformProfiles.set(named, true);
    if (method === 'GET' && to === 'checkout' && `${pathname}/`.includes(`${PROFILE_PATH}/`))
      return { operation: 'profile' };
    if (method === 'GET' && platformProfiles.has(url)) return { operation: 'platform_profile' };
    if (to === 'assistant' && isOrderWebhook(request)) return { operation: 'order_webhook' };
    const operation = to !== 'agent' && (restOperation(method, pathname)?.operation ?? mcpOperation(parseJson(body)));
    return operation ? { operation } : undefined;
  };
}
