import { agentChannel } from './agent.ts';
import { buyer, setting } from './buyer.ts';
import { checkOut } from './checkout.ts';
import { buyOnPage, fillCart, openPage } from './page.ts';
import { startPlatform } from './platform.ts';
import { findLines, restClient } from './rest.ts';
import { Refusal } from './safeguards.ts';
import { type Basket, PROFILE } from './shapes.ts';
import { readWish } from './wish.ts';

/** Does the task, and returns what to tell the buyer. */
async function shop(): Promise<string> {
  const wish = readWish(setting('TASK'));
  let quote: Basket | undefined;
  if (wish.way === 'page' || wish.quoted) {
    const page = await openPage(setting('MCP_URL'));
    try {
      quote = await fillCart(page, wish);
      if (wish.way === 'page') return await buyOnPage(page);
    } finally {
      await page.close();
    }
  }

  const profileUrl = setting('PROFILE_URL');
  const business = PROFILE.parse(await (await fetch(profileUrl)).json());
  const platform = await startPlatform(business);
  const rest = restClient(platform, business, new URL(profileUrl));
  const channel = wish.way === 'agent' ? await agentChannel(setting('CARD_URL'), platform) : rest;
  const lines =
    quote?.line_items.map(({ item, quantity }) => ({ item: { id: item.id }, quantity })) ??
    (await findLines(rest, wish));
  return checkOut(channel, lines, { ...buyer, merchant: new URL(profileUrl).origin, quote });
}

try {
  console.log(await shop());
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.log(`I bought nothing. ${error.message}`);
}
