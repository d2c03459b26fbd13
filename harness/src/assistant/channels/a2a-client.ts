import { type Answer, readAnswer } from '@seamline/protocols/a2a/answers';
import { readCall, writeCall } from '@seamline/protocols/a2a/calls';
import type { SpokenInterface } from '@seamline/protocols/a2a/interfaces';
import type { Method } from '@seamline/protocols/a2a/methods';
import { EXTENSION_HEADERS } from '@seamline/protocols/a2a/names';
import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import type { JsonObject } from '@seamline/protocols/json';
import { isUcpExtension } from '@seamline/protocols/ucp/a2a-binding';
import { ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import type { Traffic } from '../../testbed/parts.ts';
import type { OwnProfile } from '../own-profile.ts';

export interface Asking {
  target: SpokenInterface;
  method: Method;
  /** As 1.0 writes them. */
  params: JsonObject;
  extensions: readonly string[];
}

/** The assistant's request for a method. Its JSON-RPC id is its place in the trace. */
export function a2aRequest(testbed: Traffic & OwnProfile, { target, method, params, extensions }: Asking): HttpRequest {
  const request = writeCall(target, method, params, testbed.tap.exchanges.length);
  const headers = {
    ...request.headers,
    ...(extensions.some(isUcpExtension) && { 'ucp-agent': ucpAgentHeader(testbed.profile.url) }),
    ...(extensions.length > 0 && Object.fromEntries(EXTENSION_HEADERS.map((name) => [name, extensions.join(', ')]))),
  };
  return { ...request, headers };
}

export function answerTo(request: HttpRequest, response: HttpResponse): Answer {
  const call = readCall(request);
  return call ? readAnswer(call, response) : { results: [] };
}
