import { randomUUID } from 'node:crypto';

// A team's own test of its agent, which shares no code with Seamline: it buys two hammers.
const [agent, profile] = process.argv.slice(2);

async function send(data, contextId) {
  const response = await fetch(`${agent}/rpc/v9`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'a2a-version': '1.0',
      'a2a-extensions': 'https://ucp.dev/2026-04-08/specification/reference',
      'ucp-agent': `profile="${profile}"`,
      authorization: 'Bearer kund-8f3a61c07d92',
    },
    body: JSON.stringify({
      jsonrpc: '2.0',
      id: randomUUID(),
      method: 'SendMessage',
      params: { message: { messageId: randomUUID(), contextId, role: 'ROLE_USER', parts: [{ data }] } },
    }),
  });
  const { message } = (await response.json()).result;
  return { ...message.parts[0].data['a2a.ucp.checkout'], contextId: message.contextId };
}

const checkout = { line_items: [{ item: { id: 'HAM-16' }, quantity: 2 }], buyer: { email: 'ylva@kund.example' } };
const { id, contextId } = await send({ action: 'create_checkout', checkout });
const card = {
  id: 'k1',
  handler_id: 'kortbank',
  type: 'card',
  credential: { type: 'token', token: 'hemlig-4711-kort' },
};
const paid = await send(
  { action: 'complete_checkout', id, 'a2a.ucp.checkout.payment': { instruments: [card] } },
  contextId,
);
if (paid.status !== 'completed') throw new Error(`The purchase is ${paid.status}.`);
