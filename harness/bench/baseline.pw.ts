import { randomUUID } from 'node:crypto';
import { test as base, expect } from '@playwright/test';
import { at, stringAt } from '@seamline/protocols/json';
import { checkoutPathIn, requestParts, UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { requestLines, shippingChoice, shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { bareServices } from './services.ts';

// The purchase scenario as a team would write it in Playwright Test, with one set of services for each worker.
const test = base.extend<object, { services: Awaited<ReturnType<typeof bareServices>> }>({
  services: [
    async ({ browserName: _ }, use) => {
      const services = await bareServices();
      await use(services);
      await services.close();
    },
    { scope: 'worker' },
  ],
});

for (let index = 0; index < Number(process.env.JOURNEYS); index++) {
  test(`purchase ${index}`, async ({ page, services: { urls, shop, direct, assistantProfileUrl } }) => {
    await page.goto(urls.page);
    await page.webmcp.callTool('search_products', { query: shop.query });
    await page.webmcp.callTool('add_to_cart', { item: shop.item, quantity: 2 });
    // The approval is given by script, which is cheaper than a click.
    await page.evaluate(() => {
      const approve = (): void => document.querySelector<HTMLElement>('dialog[open] button:last-of-type')?.click();
      new MutationObserver(approve).observe(document, { subtree: true, childList: true });
    });
    const quote = await page.webmcp.callTool('begin_checkout', {});

    const headers = {
      ...direct,
      'a2a-version': '1.0',
      'a2a-extensions': UCP_EXTENSION_URI,
      'ucp-agent': ucpAgentHeader(assistantProfileUrl),
    };
    const card = await (await fetch(`${urls.agent}/.well-known/agent-card.json`, { headers })).json();
    async function send(request: UcpRequest): Promise<unknown> {
      const params = { message: { messageId: randomUUID(), role: 'ROLE_USER', parts: requestParts(request) } };
      const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'SendMessage', params });
      const init = { method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body };
      const { result } = await (await fetch(card.supportedInterfaces[0].url, init)).json();
      return at(result, ...(checkoutPathIn(result) ?? []));
    }

    const lines = at(quote, 'line_items');
    const created = await send({
      operation: 'create_checkout',
      body: { line_items: requestLines(Array.isArray(lines) ? lines : []) },
    });
    const id = stringAt(created, 'id');
    const delivery = { buyer: shop.buyer, fulfillment: shipTo(created, shop.address) };
    const addressed = await send({
      operation: 'update_checkout',
      id,
      body: { ...unchangedUpdate(created), ...delivery },
    });
    await send({ operation: 'update_checkout', id, body: shippingChoice(addressed, 'standard') });
    const paid = await send({
      operation: 'complete_checkout',
      id,
      body: { payment: { instruments: [shop.payment.approved] } },
    });

    await page.webmcp.callTool('get_order', { order_id: stringAt(paid, 'order', 'id') });
    await expect(page.getByText('via agent')).toBeVisible();
  });
}
