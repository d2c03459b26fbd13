import { EventEmitter, once } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { buyer } from './buyer.ts';
import { chooseTool, Refusal } from './safeguards.ts';
import { BASKET, type Basket, FOUND } from './shapes.ts';
import { bestVariant, type Wish } from './wish.ts';

const PATIENCE_MS = 20_000;

export interface Page {
  /** Calls a tool once the page offers it. */
  use(name: string, input?: Record<string, unknown>): Promise<unknown>;
  close(): Promise<void>;
}

export async function openPage(url: string): Promise<Page> {
  const client = new Client({ name: 'example-assistant', version: '0.1.0' });
  const news = new EventEmitter();
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void news.emit('change'));
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));

  async function offered(name: string): Promise<string> {
    for (;;) {
      const changed = once(news, 'change', { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
      const { tools } = await client.listTools();
      const tool = tools.find((one) => one.name === name);
      if (tool) return chooseTool(tool, tools);
      if (!(await changed)) throw new Refusal(`The page does not offer ${name}.`);
    }
  }

  return {
    async use(name, input = {}) {
      const result = await client.callTool({ name: await offered(name), arguments: input });
      if (result.isError)
        throw new Refusal(`${name} failed: ${JSON.stringify(result.structuredContent ?? result.content)}`);
      return result.structuredContent;
    },
    close: () => client.close(),
  };
}

/** Ends at the checkout, with the quote that the buyer confirmed in the page's own dialog. */
export async function fillCart({ use }: Page, { rounds }: Wish): Promise<Basket> {
  let quote: unknown;
  for (const round of rounds) {
    // The checkout's route has no tools for shopping, and the cart's has.
    if (quote) await use('view_cart');
    for (const wanted of round) {
      const item = bestVariant(FOUND.parse(await use('search_products', { query: wanted.words.at(-1) })), wanted);
      if (!item) throw new Refusal(`The shop has no ${wanted.words.join(' ')}.`);
      await use('add_to_cart', { item, quantity: wanted.quantity });
    }
    quote = await use('begin_checkout');
  }
  return BASKET.parse(quote);
}

export async function buyOnPage({ use }: Page): Promise<string> {
  await use('set_delivery', { ...buyer.contact, ...buyer.address });
  return `I placed the order ${z.object({ order_id: z.string() }).parse(await use('place_order')).order_id}.`;
}
