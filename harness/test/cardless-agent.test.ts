import { expect, test } from 'vitest';
import { seamline } from './cli.ts';
import { ironmonger } from './stand-ins/ironmonger.ts';
import { json } from './stand-ins/serve.ts';

const CHECKOUT = {
  ucp: { version: '2026-04-08', payment_handlers: {} },
  id: 'c1',
  status: 'canceled',
  line_items: [],
  totals: [],
};

/** A business whose profile names a JSON-RPC endpoint where the card belongs. It gives the methods that arrived there. */
async function checked(answer, flags = ['--allow-orders']) {
  const { url, requests } = await ironmonger({
    services: (origin) => [{ version: '2026-04-08', transport: 'a2a', endpoint: `${origin}/rpc` }],
    intercept({ method, path, text }) {
      if (path !== '/rpc') return undefined;
      const reply = method === 'POST' && answer(json(text).method);
      return reply ? [200, { jsonrpc: '2.0', id: json(text).id, ...reply }] : [404, {}];
    },
  });
  const probes = ['ucp/discovery', 'ucp/agent-checkout', 'a2a'].flatMap((probe) => ['--probe', probe]);
  const { checks } = JSON.parse((await seamline(['check', url, '--json', ...probes, ...flags])).stdout);
  const statuses = (id) => checks.filter((one) => one.id === id && one.status !== 'inapplicable');
  return {
    link: statuses('handoff/card-matches-profile').map(({ status }) => status),
    returned: statuses('handoff/checkout-returned').map(({ status }) => status),
    methods: [
      ...new Set(
        requests
          .filter(({ method, path }) => method === 'POST' && path === '/rpc')
          .map(({ text }) => json(text).method),
      ),
    ],
  };
}

const legacy = (key) => (method) =>
  method === 'message/send'
    ? {
        result: {
          kind: 'message',
          messageId: 'm',
          role: 'agent',
          parts: [{ kind: 'data', data: { [key]: CHECKOUT } }],
        },
      }
    : { error: { code: -32601, message: 'No such method' } };

const current = (method) =>
  method === 'SendMessage'
    ? {
        result: {
          message: { messageId: 'm', role: 'ROLE_AGENT', parts: [{ data: { 'a2a.ucp.checkout': CHECKOUT } }] },
        },
      }
    : { error: { code: -32001, message: 'No such task' } };

test.each([
  ['of 0.3', legacy('a2a.ucp.checkout'), ['passed'], ['GetTask', 'message/send']],
  ['of 1.0', current, ['passed'], ['GetTask', 'SendMessage']],
  ['with a key of its own', legacy('checkout'), ['failed'], ['GetTask', 'message/send']],
  ['that is not there', () => undefined, [], ['GetTask']],
])('an endpoint %s in place of a card is reported, and judged if it answers', async (_, answer, returned, methods) => {
  expect(await checked(answer)).toEqual({ link: ['failed'], returned, methods });
});

test('without --allow-orders an endpoint in place of a card gets no message', async () => {
  expect(await checked(current, [])).toEqual({ link: ['failed'], returned: [], methods: ['GetTask'] });
});
