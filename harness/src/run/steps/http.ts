import { spokenInterfaces } from '@seamline/protocols/a2a/interfaces';
import { A2A_VERSION } from '@seamline/protocols/a2a/names';
import type { HttpHeaders } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import { ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { restHeaders } from '@seamline/protocols/ucp/rest';
import * as z from 'zod';
import { withHeaders } from '../../assistant/channels/channel.ts';
import { deliberate, headers, type StepContext, type StepKind, status, stepKind } from './step.ts';

type Addressee = 'checkout' | 'agent';

/** A party's endpoint, with the headers that every request to it has. */
async function endpoint(
  to: Addressee,
  method: string,
  { assistant, testbed: { apiKey } }: StepContext,
): Promise<{ url: string; headers: HttpHeaders }> {
  if (to === 'agent') {
    const offered = spokenInterfaces(await assistant.discovery.card()).filter(({ binding }) => binding === 'JSONRPC');
    const chosen = offered.find(({ version }) => version === A2A_VERSION) ?? offered[0];
    const platform = ucpAgentHeader(assistant.profile.url);
    if (chosen) return { url: chosen.url, headers: { 'a2a-version': chosen.version, 'ucp-agent': platform } };
    throw new Error("The agent's card offers no JSON-RPC interface.");
  }
  const url = endpointOf(await assistant.discovery.profile(), 'rest');
  const key: HttpHeaders = apiKey ? { 'x-api-key': apiKey } : {};
  if (url) return { url, headers: { ...restHeaders(assistant.profile.url, method !== 'GET'), ...key } };
  throw new Error("The business's profile offers no REST endpoint.");
}

export const httpSend: StepKind = stepKind(
  {
    'http.send': z
      .enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'])
      .describe('Sends one HTTP request as written. The result is {status, headers, body, text}'),
    to: z.enum(['checkout', 'agent']).optional().describe('The party addressed; defaults to checkout'),
    path: z.string().optional().describe("Appended to the party's endpoint, whose usual headers are sent too"),
    url: z.string().optional().describe('A whole URL, in place of the endpoint and its headers'),
    headers,
    with: z.unknown().optional().describe('The body, as JSON'),
    text: z.string().optional().describe('The body, as it goes over the wire'),
    gate: z.array(z.string()).optional().describe("The scopes for which it needs a buyer's token"),
    status,
    deliberate,
  },
  async (step, context) => {
    const { 'http.send': method, to = 'checkout', path, url } = step;
    const base = url === undefined ? await endpoint(to, method, context) : { url, headers: {} };
    const buyer = url === undefined ? await context.assistant.accounts.headers() : {};
    const body = step.text ?? JSON.stringify(step.with);
    const own = { accept: 'application/json', ...(body !== undefined && { 'content-type': 'application/json' }) };
    const answer = await context.testbed.tap.send(
      { from: 'assistant', to, deliberate: step.deliberate, gate: step.gate },
      {
        method,
        url: path === undefined ? base.url : base.url.replace(/\/$/, '') + path,
        headers: withHeaders({ ...own, ...base.headers, ...buyer }, step),
        body,
      },
    );
    if ((step.status ?? answer.status) !== answer.status)
      throw new Error(`Expected HTTP ${step.status}, and got ${answer.status}.`);
    return { value: { ...answer, body: parseJson(answer.body), text: answer.body } };
  },
  ({ to = 'checkout', url }) => {
    if (url) return [to];
    return to === 'agent' ? [to, 'JSONRPC'] : [to, 'rest', 'profile'];
  },
);
