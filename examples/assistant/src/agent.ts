import { randomUUID } from 'node:crypto';
import { AgentCard, SendMessageRequest } from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import type { Platform } from './platform.ts';
import { patientFetch } from './retry.ts';
import { Refusal, verifyCard } from './safeguards.ts';
import type { Channel } from './shapes.ts';

const CHECKOUT_KEY = 'a2a.ucp.checkout';

/** UCP's A2A binding, through the agent whose card is at a URL. */
export async function agentChannel(cardUrl: string, platform: Platform): Promise<Channel> {
  const published = await (await fetch(cardUrl, { headers: { 'A2A-Version': '1.0' } })).json();
  // The SDK's own form of a card lacks members that the signature covers.
  await verifyCard(published, cardUrl);
  const card = AgentCard.fromJSON(published);
  const extension = card.capabilities?.extensions.findLast(({ uri }) => uri.includes(platform.release))?.uri;
  if (!extension) throw new Refusal('The agent does not speak my release of UCP.');
  const transports = [new JsonRpcTransportFactory({ fetchImpl: patientFetch })];
  const client = await new ClientFactory({ transports }).createFromAgentCard(card);
  const serviceParameters = { 'A2A-Extensions': extension, 'UCP-Agent': platform.agentHeader };
  let taskId: string | undefined;

  async function send(...data: object[]): Promise<unknown> {
    const message = { messageId: randomUUID(), role: 'ROLE_USER', taskId, parts: data.map((one) => ({ data: one })) };
    const answer = await client.sendMessage(SendMessageRequest.fromJSON({ message }), { serviceParameters });
    if ('status' in answer) taskId = answer.id;
    const parts = 'status' in answer ? answer.status?.message?.parts : answer.parts;
    const checkout = parts?.flatMap(
      ({ content }) => (content?.$case === 'data' && content.value[CHECKOUT_KEY]) || [],
    )[0];
    if (!checkout) throw new Refusal('The agent sent no checkout.');
    return checkout;
  }

  return {
    create: (checkout) => send({ action: 'create_checkout', checkout }),
    update: (id, checkout) => send({ action: 'update_checkout', id, checkout }),
    complete: (id, payment) => send({ action: 'complete_checkout', id }, { [`${CHECKOUT_KEY}.payment`]: payment }),
  };
}
