import { randomUUID } from 'node:crypto';
import { Message, SendMessageRequest, verifyAgentCardSignature } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import { UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { shippingChoice } from '@seamline/protocols/ucp/request-form';
import { expect, test } from 'vitest';
import { CHECKS } from '../src/checks/catalogue.ts';
import { judge } from '../src/checks/judge.ts';
import { amounts, bed, lines } from './bed.ts';

test("the official SDK's verifier accepts our card as wire JSON, and not an edited one", async () => {
  const { testbed } = await bed();
  const card = await (await fetch(`${testbed.urls.agent}/.well-known/agent-card.json`)).json();
  const verify = verifyAgentCardSignature(async (kid, jku) =>
    (await (await fetch(jku)).json()).keys.find((key) => key.kid === kid),
  );
  await expect(verify(card)).resolves.toBeUndefined();
  await expect(verify({ ...card, name: 'Another shop' })).rejects.toThrow();
});

test("the official SDK's client buys from the agent", async () => {
  const { testbed } = await bed();
  const { shop, urls, assistantProfileUrl } = testbed;
  const client = await new ClientFactory().createFromUrl(urls.agent);
  const serviceParameters = { 'A2A-Extensions': UCP_EXTENSION_URI, 'UCP-Agent': `profile="${assistantProfileUrl}"` };
  let contextId: string | undefined;

  async function send(...data) {
    const message = {
      messageId: randomUUID(),
      role: 'ROLE_USER',
      contextId,
      parts: data.map((one) => ({ data: one })),
    };
    const reply = await client.sendMessage(SendMessageRequest.fromJSON({ message }), { serviceParameters });
    contextId = reply.contextId;
    const { parts } = Message.toJSON(reply.status?.message ?? reply);
    return parts.find((part) => part.data).data['a2a.ucp.checkout'];
  }

  const fulfillment = { methods: [{ type: 'shipping', destinations: [shop.address] }] };
  const created = await send({
    action: 'create_checkout',
    checkout: { ...lines({ 'mug-blue': 1 }), buyer: shop.buyer, fulfillment },
  });
  await send({ action: 'add_to_checkout', product_id: 'assam', quantity: 2 });
  const grown = await send({ action: 'get_checkout' });
  await send({ action: 'update_checkout', checkout: shippingChoice(grown, 'standard') });
  const paid = await send(
    { action: 'complete_checkout' },
    { 'a2a.ucp.checkout.payment': { instruments: [shop.payment.approved] } },
  );

  expect([paid.id, paid.status, amounts(paid).total]).toEqual([created.id, 'completed', 3745]);
  expect(paid.order.permalink_url).toBe(`${urls.page}/orders/${paid.order.id}`);
  const { findings } = await judge({ ...testbed.trace(), decisions: undefined }, CHECKS);
  expect(findings.filter(({ culprit }) => culprit !== 'assistant')).toEqual([]);
});
