import { createHash } from 'node:crypto';
import { type HttpHeaders, isSuccess } from '@seamline/protocols/http';
import { at, type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { records } from '@seamline/protocols/records';
import { CHECKOUT_KEY, requestIn } from '@seamline/protocols/ucp/a2a-binding';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { businessClient, type UcpAnswer } from '@seamline/protocols/ucp/client';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import type { AgentOptions } from './options.ts';

/** One message from a platform, as wire JSON. */
export interface Turn {
  message: unknown;
  contextId: string;
  headers: HttpHeaders;
  ucpActive: boolean;
}

export type Reply = ({ text: string } | { data: JsonObject })[];

const HELP =
  'I take UCP checkout requests. Activate the UCP extension, send UCP-Agent, and put {"action": "create_checkout", ' +
  '"checkout": {"line_items": [{"item": {"id": "…"}, "quantity": 1}]}} in a data part.';

/** `messageId` is the binding's idempotency key, and REST wants a UUID. */
function idempotencyKey(messageId: string): string {
  const hex = createHash('sha256').update(messageId).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

function replyTo({ status, body }: UcpAnswer): Reply {
  if (!isSuccess(status)) {
    const text = stringAt(body, 'content') ?? `The shop answered ${status}.`;
    return [{ text }, { data: { error: { status, ...objectAt(body) } } }];
  }
  const text = stringAt(body, 'messages', 0, 'content') ?? `The checkout is ${stringAt(body, 'status')}.`;
  return [{ text }, { data: { [CHECKOUT_KEY]: body } }];
}

/** Turns messages into calls on the business. It remembers only which checkout each conversation is about. */
export function createClerk({ businessProfileUrl, transport, apiKey }: AgentOptions): (turn: Turn) => Promise<Reply> {
  const business = businessClient(businessProfileUrl, transport);
  const subjects = records<string>();

  return async ({ message, contextId, headers, ucpActive }) => {
    const platform = profileUrlIn(headers['ucp-agent']);
    if (!ucpActive || !platform) return [{ text: HELP }];
    const conversation = `${platform} ${contextId}`;
    const known = subjects.get(conversation);

    const call = (request: UcpRequest): Promise<UcpAnswer> =>
      business.call(request, platform, {
        'idempotency-key': idempotencyKey(stringAt(message, 'messageId') ?? ''),
        ...(apiKey && { 'x-api-key': apiKey }),
        ...(headers.authorization && { authorization: headers.authorization }),
      });

    /** The one structured request, besides completion, that the binding gives as an example. */
    async function addition(): Promise<UcpRequest | undefined> {
      const part = listAt(message, 'parts').find((one) => at(one, 'data', 'action') === 'add_to_checkout');
      if (!part) return undefined;
      const line = { item: { id: at(part, 'data', 'product_id') }, quantity: at(part, 'data', 'quantity') ?? 1 };
      const open = known && (await call({ operation: 'get_checkout', id: known })).body;
      if (!at(open, 'continue_url')) return { operation: 'create_checkout', body: { line_items: [line] } };
      const body = unchangedUpdate(open);
      return { operation: 'update_checkout', body: { ...body, line_items: [...listAt(body, 'line_items'), line] } };
    }

    const request = requestIn(message) ?? (await addition());
    if (!request) return [{ text: HELP }];
    const id = request.id ?? known;
    if (!id && request.operation !== 'create_checkout')
      return [{ text: 'There is no checkout yet. Create one first.' }];
    const answer = await call({ ...request, id });
    const subject = stringAt(answer.body, 'id');
    if (subject) subjects.set(conversation, subject);
    return replyTo(answer);
  };
}
